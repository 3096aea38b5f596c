// The companion for a game on paper.

import assert from "node:assert/strict";

import { PHONE } from "./support/browser.js";
import { button, click, heading, openTable, testAcross, testBoth } from "./support/table.js";

/** The page's clock is the test's to move, and goes on by itself too. */
async function openPaper(t) {
  const { page, host } = await openTable(t, { device: PHONE });
  await page.clock.install();
  await page.getByRole("link", { name: "Paper" }).click();
  const says = (text) => page.locator(".words").getByText(text).waitFor();
  const tap = async (text) => {
    await page.clock.fastForward(600);
    await page.locator(".anywhere").click();
    if (text) await says(text);
  };
  const clockOf = async (name) => {
    const [minutes, seconds] = (await page.locator(".edge", { hasText: name }).getByRole("timer").innerText()).split(
      ":",
    );
    return minutes * 60 + Number(seconds);
  };
  const fall = async (name) => {
    await button(page, "Fallen…").click();
    await page.getByRole("dialog").getByRole("button", { name }).click();
  };
  return { page, host, says, tap, clockOf, fall };
}

testAcross("taps play a timed game on paper to its end, through an undo, a reload and a locked phone", async (t) => {
  const { page, host, says, tap, clockOf, fall } = await openPaper(t);
  await page.locator("[name=players][value='4']").check();
  await page.locator("[name=name-s]").fill("<b>Ana</b>");
  await page.locator("[name=timed]").check();
  await button(page, "Start the game").click();
  await says("Tap to start the clock for <b>Ana</b>.");
  await tap("<b>Ana</b>, it is your move.");
  await page.clock.fastForward("02:00");
  await tap("West, it is your move.");
  const left = await clockOf("Ana");
  assert.ok(left > 1000 && left <= 1085, `${left} s`);
  await fall("North");
  await says("North has fallen.");
  await tap("East, it is your move.");
  await tap("Cthulhu lands on");
  const square = await page.locator(".landing .square").textContent();
  await page.locator(`.landing [data-site=${square}][data-piece="@"]`).waitFor();
  await button(page, "Undo").click();
  await says("East, it is your move.");
  await page.reload();
  await tap(`Cthulhu lands on ${square}.`);
  await tap("Round 2");

  await page.clock.fastForward("08:00:00");
  await says("that time was not counted");
  assert.ok((await clockOf("Ana")) > 900);
  await tap("<b>Ana</b>, it is your move.");
  await fall("West");
  await fall("Ana");
  await says("East wins");
  assert.deepEqual((await host.get("/api/game")).actions, []);

  await page.getByRole("link", { name: "Leave" }).click();
  assert.equal(await page.locator("[name=name-s]").inputValue(), "<b>Ana</b>");
  await page.locator("[name=keeps][value=moves]").check();
  await button(page, "Start the game").click();
  await click(page, "h2", "h4");
  await heading(page, "West to move");
});

testBoth("the companion takes the table's dice, says the landing, and shows how each piece moves", async (t) => {
  const { page, says, tap } = await openPaper(t);
  await page.evaluate(() => (speechSynthesis.speak = ({ text }) => (globalThis.spoken = text)));
  await page.locator("[name=mode][value=table]").check();
  await button(page, "Start the game").click();
  await button(page, "Voice: off").click();
  await tap("North, it is your move.");
  await tap("Throw two dice");
  await tap();
  await page.getByRole("dialog").locator("input").first().waitFor();
  await page.keyboard.type("1166\n");
  await says("Cthulhu lands on m3.");
  assert.equal(await page.evaluate("spoken"), "Cthulhu lands on m3.");

  await button(page, "Pieces…").click();
  const reaches = {
    castigator: "e8",
    mage: "k9",
    destroyer: "g11",
    sectarian: "h8",
    king: "g8",
    pawn: "h8",
    rook: "g1",
  };
  for (const [name, square] of Object.entries(reaches)) {
    await button(page, name).click();
    await page.getByRole("button", { name, pressed: true }).waitFor();
    assert.match(await page.locator(`dialog [data-site=${square}]`).getAttribute("data-light"), /move|capture/, name);
  }
});
