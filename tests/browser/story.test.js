// House rules, the editor, the review's notes and the library, as a player meets them.

import assert from "node:assert/strict";

import { square } from "./support/browser.js";
import { until } from "./support/host.js";
import {
  MIDDLE_GAME,
  button,
  click,
  heading,
  openTable,
  playRound,
  position,
  shows,
  testBoth,
} from "./support/table.js";

const SMALL_PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
const PHONE_ON_ITS_SIDE = { viewport: { width: 844, height: 390 }, hasTouch: true, isMobile: true };

/** @type {(page: import("playwright-core").Page, text: string | RegExp) => Promise<void>} */
const sees = (page, text) => page.getByText(text).first().waitFor();

testBoth(
  "a short game of teams is two taps, outlives a change of language, and names the side that wins",
  async (t) => {
    const { host, page } = await openTable(t, { serve: [] });
    await page.getByRole("link", { name: "New game" }).click();
    assert.ok(await page.getByRole("checkbox", { name: /^Truce/ }).isChecked());
    await page.getByRole("button", { name: /^Two against two/ }).click();
    await page.getByRole("checkbox", { name: /^Round limit/ }).check();
    await page.getByRole("spinbutton", { name: "Rounds" }).fill("1");
    await page.locator('[name="name-w"]').fill("Bea");
    await button(page, "Español").click();
    await button(page, "English").click();
    await button(page, "Start the game").click();
    await sees(page, "Round 1 · the last round · Truce, Teams");
    assert.equal((await host.get("/api/game")).rules, "truce,teams,rounds=1");
    await host.atRest();
    await click(page, "h2", "h4", "b8", "d8", "h14", "h12", "n8", "l8");
    await heading(page, "Cthulhu stirs");
    await host.post("/api/roll", { dice: [5, 6, 3, 4] });
    await heading(page, "Bea and East win");
    await sees(page, "side: 96 points");
    await sees(page, "Cthulhu devours North’s sectarian on h12.");
  },
);

testBoth("three can play, and the form remembers them and their clocks", async (t) => {
  const { host, page } = await openTable(t);
  await page.getByRole("link", { name: "New game" }).click();
  await page.getByRole("radio", { name: /^Three armies/ }).check();
  await page.getByRole("checkbox", { name: "Play with clocks" }).check();
  await page.getByLabel("Give each seat its own time").check();
  await page.locator('[name="minutes-w"]').fill("7");
  await button(page, "Start the game").click();
  await heading(page, "South to move");
  const { armies, rules } = await host.get("/api/game");
  assert.deepEqual([armies, rules], ["swn", "truce"]);
  await page.getByRole("link", { name: "New game" }).click();
  assert.ok(await page.getByRole("radio", { name: /^Three armies/ }).isChecked());
  assert.equal(await page.locator('[name="minutes-w"]').inputValue(), "7");
});

testBoth("the editor shows an error beside its cause, and starts a game", async (t) => {
  const { host, page } = await openTable(t);
  await page.getByRole("link", { name: "New game" }).click();
  await page.getByRole("radio", { name: /^From a position/ }).check();
  await button(page, "Edit on a board…").click();
  await button(page, "Empty").click();
  for (const [piece, site] of [
    ["South’s king", "h1"],
    ["North’s king", "h15"],
    ["South’s rook", "f6"],
  ]) {
    await page.getByRole("radio", { name: piece }).check();
    await click(page, site);
  }
  await page.locator('[data-part="pieces"]', { hasText: "f6 is a pillar" }).waitFor();
  await click(page, "f6", "m1");
  await page.getByRole("radio", { name: "Unmoved" }).check();
  await click(page, "m1");
  await page.getByRole("checkbox", { name: /^Teams/ }).check();
  await page.locator('[data-part="rules"]', { hasText: "needs all four" }).waitFor();
  await page.getByRole("checkbox", { name: /^Teams/ }).uncheck();
  await page.getByRole("checkbox", { name: /^Cleared/ }).check();
  await button(page, "Play from this position").click();
  await button(page, "Start the game").click();
  await heading(page, "South to move");
  assert.match((await host.get("/api/game")).position, /7,sK,4,sR,2 s sn m1 - 0 1 cleared$/);
});

testBoth("typed dice can be corrected after the landing, and a move by pointing or in Spanish letters", async (t) => {
  const { host, page } = await openTable(t);
  await playRound(page);
  await host.post("/api/roll", { dice: [1, 1, 1, 1] });
  await sees(page, "Cthulhu landed on c3");
  await button(page, "Correct the dice").click();
  await page.getByRole("textbox", { name: "File, die 2" }).fill("6");
  await button(page, "Use these dice").click();
  await host.expectActions(["h2h4", "h14h12", "@h3"]);
  assert.deepEqual((await host.get("/api/game")).moves[2].dice, [1, 1, 1, 6]);

  await host.atRest();
  await click(page, "c2", "c4");
  await heading(page, "North to move");
  await button(page, "Correct…").click();
  for (const site of ["k1", "j3"]) await page.locator(`dialog [data-site="${site}"]`).click();
  await until(async () => (await page.locator('[name="action"]').inputValue()) === "Nk1-j3", "the move to be named");
  await button(page, "Correct").click();
  await host.expectActions(["h2h4", "h14h12", "@h3", "k1j3"]);
  await host.atRest();
  await button(page, "Español").click();
  await sees(page, "Ck1-j3");
  await button(page, "Corregir…").click();
  await page.locator('[name="action"]').fill("Dd4");
  await button(page, "Corregir").click();
  await host.expectActions(["h2h4", "h14h12", "@h3", "g1d4"]);
});

testBoth(
  "a tapped piece says how it moves, a pause puts it back, and the last computers roll for themselves",
  async (t) => {
    const { host, page } = await openTable(t, { serve: ["--players", "3"] });
    await click(page, "a7");
    await sees(page, "Repeats one knight’s leap");
    await click(page, "h2");
    await shows(page, "h3", "light", "move");
    await button(page, "Pause").click();
    await heading(page, "Paused");
    assert.equal((await host.get("/api/live")).hand.held, null);
    await button(page, "Resume").click();
    await host.post("/api/game/settings", { computers: [null, "beginner", "beginner", null] });
    await host.post("/api/game/declare", { action: "resign-s" });
    await until(async () => (await host.get("/api/game")).state.round > 1, "the computers to roll");
  },
);

testBoth("a review keeps a comment, a mark, another line and its analysis", async (t) => {
  const { host, page } = await openTable(t);
  const start = position({ h1: "sK", d2: "sQ", c1: "sR", h15: "nK", l13: "nQ", m15: "nR", h8: "@" })[1];
  const { ids } = await host.post("/api/games/import", `position ${start}\nd2d13 l13d13`);
  await page.goto(`${host.url}#/review/${ids[0]}`);
  await button(page, "Back").click();
  await button(page, "A blunder").click();
  await sees(page, "1. South: Qd2-d13??");
  await button(page, "Comment…").click();
  await page.getByRole("textbox", { name: "Comment" }).fill("<b>Oops</b>");
  await button(page, "Save").click();
  await sees(page, "<b>Oops</b>");
  await button(page, "Back").click();
  await button(page, "Try another line").click();
  await sees(page, "South to move");
  await click(page, "c1", "c5");
  await sees(page, "North to move");
  await click(page, "m15", "m14");
  await button(page, "Keep this line").click();
  await page.locator(".variations [aria-current]", { hasText: "Rm15-m14" }).waitFor();
  const pgn = await (await host.fetch(`/api/games/${ids[0]}/export/pgn`)).text();
  assert.ok(pgn.includes("Qd2-d13?? {<b>Oops</b>} (1. Rc1-c5 .. Rm15-m14)"), pgn);

  const moment = /^1\. Qd2-d13\?\? costs South a queen, which North takes\. [KQR]\S+ was better\. South: from \d+% to/;
  await sees(page, moment);
  await page.reload();
  await sees(page, moment);
  await button(page, "Download").click();
  await sees(page, "Action list");
  assert.equal(await page.getByText("Sensor trace").count(), 0);
});

testBoth("the library searches what its rows show, by date, and is as it was on coming back", async (t) => {
  const { host, page } = await openTable(t, { device: SMALL_PHONE });
  const game = (date, north, rest) => `[Players "2"] [Date "${date}"] [South "Marta"] [North "${north}"] ${rest} *\n`;
  const games = [game("2026.03.01", "Ana", "h4 resign-n"), game("31/10/2026", "Luis", "h4 resign-s")];
  await host.post("/api/games/import", games.join("") + game("2025.01.01", "x".repeat(300), '[Result "Adjourned"] h4'));
  await page.getByRole("link", { name: "Library" }).click();
  await sees(page, "Games: 3");
  const rows = page.locator(".game small");
  assert.deepEqual(
    (await rows.allTextContents()).map((row) => row.split(" · ").at(-1)),
    ["Luis wins", "Marta wins", "Adjourned"],
  );
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 360));
  await page.getByRole("searchbox").fill("marta wins");
  await sees(page, "Games: 1");
  await page.getByRole("link", { name: "Review" }).click();
  await heading(page, "Marta wins");
  await page.goBack();
  await sees(page, "Games: 1");
  assert.equal(await page.getByRole("searchbox").inputValue(), "marta wins");
});

for (const device of [SMALL_PHONE, PHONE_ON_ITS_SIDE]) {
  const { width, height } = device.viewport;
  testBoth(
    `at ${width}×${height} the board, the status and four clocks are in view, and the rule book fits`,
    async (t) => {
      const { host, page } = await openTable(t, { device });
      const clock = { base_seconds: 1200, increment_seconds: 5 };
      await host.post("/api/games", { rules: "truce,rounds=40", time_controls: Array(4).fill(clock) });
      await page.getByRole("timer").nth(3).waitFor();
      // All at once, since a running clock is drawn anew each second.
      const boxes = () =>
        [...document.querySelectorAll(".board, .status, .clock")].map((part) => part.getBoundingClientRect().toJSON());
      for (const box of await page.evaluate(boxes)) {
        assert.ok(box.y >= 0 && box.y + box.height <= height && box.x + box.width <= width, JSON.stringify(box));
      }
      const { ids } = await host.post("/api/games/import", MIDDLE_GAME);
      await page.goto(`${host.url}#/review/${ids[0]}`);
      await page.locator(".move").first().click();
      for (const site of ["h1", "h15"]) {
        const box = await square(page, site).boundingBox();
        assert.ok(box.y >= 0 && box.y + box.height <= height, `${site} is at ${box.y}`);
      }
      await button(page, "Español").click();
      await page.getByRole("link", { name: "Reglas", exact: true }).click();
      await page.getByRole("link", { name: "Reglas de la casa" }).click();
      const overflows = (tables) => tables.some((table) => table.scrollWidth > table.parentElement.clientWidth);
      assert.equal(await page.locator("table").evaluateAll(overflows), false);
    },
  );
}
