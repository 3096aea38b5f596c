import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, square } from "./support/browser.js";
import { until } from "./support/host.js";
import {
  button,
  click,
  heading,
  openTable,
  playRound,
  position,
  shows,
  testAcross,
  testBoth,
  testIn,
} from "./support/table.js";

const KINGS = { h1: "sK", h15: "nK", c10: "@" };

testIn(
  "",
  "one file",
  "Firefox",
  "one file, Firefox",
)("four armies play a round by click and by drag, and Cthulhu lands", async (t) => {
  const { host, page } = await openTable(t, { serve: [] });
  await click(page, "h2");
  await shows(page, "h4", "light", "move");
  assert.equal(await page.locator('[data-light="move"]').count(), 2);
  await click(page, "h4");
  await heading(page, "West to move");
  await square(page, "b8").dragTo(square(page, "d8"));
  await click(page, "h14", "h12");
  await square(page, "n8").dragTo(square(page, "l8"));
  await button(page, "Roll").click();
  await page.getByText(host.url.startsWith("file:") ? "Rolled electronically." : "Rolled from a fixed seed.").waitFor();
  const { roll } = await host.get("/api/live");
  await shows(page, roll.square, "piece", "@");
  await host.expectActions(["h2h4", "b8d8", "h14h12", "n8l8", `@${roll.square}`]);
  await heading(page, "South to move");
  assert.deepEqual(await page.locator(".move").allTextContents(), [
    "Sh2-h4",
    "Sb8-d8",
    "Sh14-h12",
    "Sn8-l8",
    `@${roll.square}`,
  ]);
});

testBoth("a phone plays in Spanish by touch, with typed dice, from North's seat", async (t) => {
  const { host, page } = await openTable(t, { device: { ...PHONE, locale: "es-ES" } });
  await button(page, "Vista: Sur").tap();
  await button(page, "Vista: Oeste").tap();
  assert.equal(await page.locator(".cell").first().getAttribute("data-site"), "o1");
  for (const site of ["h2", "h7"]) await square(page, site).tap();
  await page.getByText("Eso no es legal: la pieza de h2 no llega a h7: el sectariano da un paso").waitFor();
  await shows(page, "h2", "piece", "sS");
  for (const site of ["h2", "h4", "h14", "h12"]) await square(page, site).tap();
  await button(page, "Teclear dados").tap();
  await page.keyboard.type("2361\n");
  await host.expectActions(["h2h4", "h14h12", "@h6"]);
  await button(page, "English").tap();
  await page.reload();
  await heading(page, "South to move");
});

testBoth("a round is played by the keyboard alone", async (t) => {
  const { host, page } = await openTable(t);
  const keys = async (text) => {
    for (const key of text.split(" ")) await page.keyboard.press(key);
  };
  await keys("Tab Tab Tab Tab Tab Tab Tab Tab Tab Tab");
  assert.equal(await page.locator(":focus").getAttribute("aria-label"), "h2, South’s sectarian");
  await keys("Enter");
  await shows(page, "h3", "light", "move");
  await keys("Escape");
  await shows(page, "h3", "light", "");
  await keys("Enter ArrowUp Space PageUp ArrowDown Enter ArrowDown Enter r");
  await until(async () => (await host.get("/api/game")).actions.length === 3, "the landing");
  assert.deepEqual((await host.get("/api/game")).actions.slice(0, 2), ["h2h3", "h14h13"]);
  assert.equal(await page.locator(":focus").getAttribute("data-site"), "h13");
});

testAcross("a drop captures, and a pawn asks what it becomes", async (t) => {
  const { host, page } = await openTable(t, { serve: position({ ...KINGS, d14: "sP", e15: "nR", m14: "nP" }) });
  await click(page, "m14");
  await page.getByText("It is South’s turn.").waitFor();
  await click(page, "d14");
  await shows(page, "e15", "light", "capture");
  await click(page, "e15");
  await button(page, "Close").click();
  await shows(page, "e15", "piece", "nR");
  await square(page, "d14").dragTo(square(page, "e15"));
  await button(page, "mage").click();
  await host.expectActions(["d14e15m"]);
  await shows(page, "e15", "piece", "sM");
});

testAcross("a move is corrected, and an undo past a roll is confirmed first", async (t) => {
  const { host, page } = await openTable(t);
  await playRound(page);
  await button(page, "Correct…").click();
  await page.getByRole("dialog").getByRole("combobox").selectOption("0");
  await page.getByLabel("What was really played").fill("h2h9");
  await button(page, "Correct").click();
  await page.getByRole("dialog").getByText("That is not legal").waitFor();
  await page.getByLabel("What was really played").fill("h2h3");
  await button(page, "Correct").click();
  await host.expectActions(["h2h3", "h14h12"]);
  await host.atRest();
  await button(page, "Roll").click();
  await page.locator(".move", { hasText: "@" }).waitFor();
  await button(page, "Undo").click();
  await button(page, "Cancel").click();
  assert.equal((await host.get("/api/game")).actions.length, 3);
  await button(page, "Undo").click();
  await button(page, "Go back past the roll").click();
  await heading(page, "North to move");
  await host.atRest();
  await host.expectActions(["h2h3"]);
});

testBoth("the page settles which piece was captured unseen", async (t) => {
  const { host, page } = await openTable(t, {
    serve: position({ ...KINGS, e5: "sN", d7: "nP", f7: "nP", m14: "nP" }),
  });
  for (const [square, closed] of [
    ["e5", false],
    ["m14", false],
    ["m13", true],
  ]) {
    await host.post("/api/virtual/switch", { square, closed });
    const isSeen = async () => (await host.get("/api/live")).board.closed.includes(square) === closed;
    await until(isSeen, `the board to see ${square}`);
  }
  await shows(page, "d7", "light", "doubt");
  await button(page, "The one on f7").click();
  await host.expectActions(["e5f7", "m14m13"]);
});

testAcross("corner buttons pause and resign, and the ending can be undone", async (t) => {
  const { page } = await openTable(t);
  await page.getByRole("gridcell", { name: "South’s PAUSE button" }).click();
  await heading(page, "Paused");
  await button(page, "Resume").click();
  await heading(page, "South to move");
  await page.getByRole("gridcell", { name: "South’s FLAG button" }).press("Shift+Enter");
  await heading(page, "North wins");
  await button(page, "Undo").click();
  await heading(page, "South to move");
  await button(page, "Resign, draw…").click();
  await button(page, "All agree to a draw").click();
  await heading(page, "Draw");
});

testAcross("a computer suggests a move, takes a seat in mid-game, and is undone with the person's move", async (t) => {
  const { host, page } = await openTable(t);
  await button(page, "Suggest").click();
  await page.getByText("It is suggested to move").waitFor();
  await page.locator('[data-light="advice"]').waitFor();
  await click(page, "h2", "h4");
  await heading(page, "North to move");
  await button(page, "Players…").click();
  await page.getByRole("group", { name: "North" }).getByLabel("Played by").selectOption("beginner");
  await button(page, "Save").click();
  await heading(page, "Cthulhu stirs");
  await button(page, "Undo").click();
  await host.expectActions([]);
});

test("real dice: a first throw is shown, a bad photo refused, and a roll corrected", async (t) => {
  const { host, page } = await openTable(t);
  await playRound(page);
  await host.atRest();
  // Once a script has set a switch, no hands land him, so the dice stay open to correction as at a real board.
  await host.post("/api/virtual/switch", { square: "e7", closed: false });
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "dice.jpg", mimeType: "image/jpeg", buffer: Buffer.from("not a photo") });
  await page.getByText("That cannot be used").waitFor();
  await host.post("/api/dice/throw", { dice: [2, 3] });
  await page.getByRole("img", { name: "Rank : 2 + 3" }).waitFor();
  await button(page, "Type dice").click();
  await page.keyboard.type("11\n");
  await page.getByText("Cthulhu lands on c6").waitFor();
  await button(page, "Correct the dice").click();
  await page.keyboard.type("6611\n");
  await shows(page, "c13", "light", "landing");
  await page.getByText("Cthulhu’s odds").click();
  await page.getByRole("gridcell", { name: /^h8, Cthulhu.*2\.8%$/ }).waitFor();
  assert.match(await page.getByRole("table", { name: "Risk if he landed now" }).innerText(), /South\s+0\.9%\s+0\.0%/);
});
