// The review's engine, its explanations and its tree of lines.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";

import { until } from "./support/host.js";
import { button, click, openTable, position, shows, testAcross, testBoth } from "./support/table.js";

const QUEENS = position({
  h1: "sK",
  d2: "sQ",
  c2: "sP",
  h2: "sP",
  i2: "sP",
  g1: "sB",
  i1: "sB",
  g2: "sP",
  h15: "nK",
  l13: "nQ",
  m14: "nP",
  h8: "@",
})[1];
const sees = (page, text) => page.getByText(text).first().waitFor();

async function review(t, text) {
  const { host, page } = await openTable(t);
  const [id] = (await host.post("/api/games/import", text)).ids;
  await page.goto(`${host.url}#/review/${id}`);
  const moves = async () => {
    const pgn = await (await host.fetch(`/api/games/${id}/export/pgn`)).text();
    return pgn.split("\n\n")[1].replaceAll(".. ", "").replace(/\s+/g, " ");
  };
  return { host, page, id, exports: (part) => until(async () => (await moves()).includes(part), part) };
}

testAcross("the engine follows the reader, a mistake is explained, and it can be tried again", async (t) => {
  const { page } = await review(t, `position ${QUEENS}\nd2d13 l13d13 @d13`);
  await sees(page, "Bad luck for North, and no bad move: the dice give d13 once in 648 rolls.");
  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowRight");
  await page.locator('.arrow[data-action="l13d13"]').waitFor();
  assert.equal(await page.locator(".arrow").count(), 3);
  await page.getByLabel("Threats").check();
  await sees(page, /^South threatens [QR]/);
  await page.getByLabel("Cthulhu’s odds").check();
  await page.locator(".trail .chance", { hasText: "0.2%" }).first().waitFor();
  await button(page, "What follows: Qd2-d13 Ql13xd13").click();
  await sees(page, "Back to the game");
  await page.keyboard.press("ArrowRight");
  await shows(page, "d13", "piece", "nQ");

  await button(page, "Try again: South (1)").click();
  await sees(page, "South played Qd2-d13. Find a better move.");
  assert.equal(await page.locator(".arrow").count(), 0);
  await click(page, "d2", "l10");
  await sees(page, "Qd2-l10 is not good enough.");
  await click(page, "c2", "c3");
  await sees(page, "Yes, c2-c3 is a good move.");
  await button(page, "Español").click();
  await sees(page, "Dd2-d13 le cuesta a Sur una dama, que captura Norte.");
});

testBoth("the engine is not offered on the game that is being played", async (t) => {
  const { host, page, id } = await review(t, `position ${QUEENS}\nd2d3`);
  await page.locator(".arrow.best").waitFor();
  await host.post(`/api/games/${id}/resume`);
  await page.reload();
  await page.locator(".chart-key").first().waitFor();
  await page.locator(".ranked, .quiet:has-text('No single move'), button:has-text('Analyse the game')").waitFor();
  assert.equal(await page.getByLabel("Best moves").isVisible(), false);
});

testBoth("lines grow inside lines and after the end, and are promoted and removed", async (t) => {
  const tags = '[Players "2"] [Event "Liga"] [Site "Cádiz"] {A friendly.}';
  const { page, exports } = await review(t, `${tags} h2h4 ({Safer is} g2g4 c14c13) {North replies} h14h12`);
  for (const text of ["Event: Liga", "Site: Cádiz", "A friendly.", "Safer is", "North replies"]) await sees(page, text);
  await button(page, "Try another line").click();
  await sees(page, "Tap where Cthulhu lands.");
  await click(page, "e5");
  await button(page, "Keep this line").click();
  await exports("Sh14-h12 (1. Sh14-h12 @e5)");

  await button(page, "1.\u00a0Sg2-g4").click();
  await shows(page, "g4", "piece", "sS");
  await click(page, "m14", "m13");
  await button(page, "Keep this line").click();
  await button(page, "A good move").click();
  await exports("({Safer is} 1. Sg2-g4 c14-c13 (1. m14-m13!)) {North replies}");
  await page.locator(".variations [aria-current]", { hasText: "m14-m13!" }).waitFor();
  await button(page, "Promote this line").click();
  await exports("Sg2-g4 m14-m13! (1. c14-c13))");
  await button(page, "1.\u00a0c14-c13").waitFor();
  await button(page, "Remove this line").first().click();
  await page.locator("dialog .primary").click();
  await exports("Sg2-g4 m14-m13!) {North replies}");
});

testBoth("the editor saves a picture in the page's language", async (t) => {
  const { host, page } = await openTable(t);
  await page.goto(`${host.url}#/edit/${encodeURIComponent(QUEENS)}`);
  await button(page, "Español").click();
  await button(page, "Guardar una imagen").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: /^SVG/ }).click(),
  ]);
  assert.match(download.suggestedFilename(), /^rlyeh-posici[oó]n\.svg$/);
  assert.ok((await readFile(await download.path(), "utf8")).includes("Ronda 1 · Mueve Sur"));
});
