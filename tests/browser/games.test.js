import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";

import { MIDDLE_GAME, button, click, heading, openTable, shows, testAcross, testBoth } from "./support/table.js";

const NAME = '<script>"]';
const ACTIONS = MIDDLE_GAME.trim().split("\n");
const tab = (page, name) => page.getByRole("link", { name, exact: true }).click();

testBoth("a new game takes its names, dice, hints and clocks from the form, and a name stays text", async (t) => {
  const { host, page } = await openTable(t, { serve: [] });
  await tab(page, "New game");
  await page.getByLabel("Two armies").check();
  const south = page.getByRole("group", { name: "South" });
  await south.getByLabel("Name").fill(NAME);
  await south.getByLabel("Hints").selectOption("coach");
  await page.getByLabel("Play with clocks").check();
  await page.getByLabel("Give each seat its own time").check();
  await south.getByLabel("Minutes").fill("3");
  await page.getByLabel("Automatic").check();
  await button(page, "Start the game").click();
  await heading(page, `${NAME} to move`);
  await page
    .getByRole("timer")
    .filter({ hasText: /^2:5\d$/ })
    .waitFor();
  const game = await host.get("/api/game");
  assert.deepEqual([game.armies, game.dice, game.hints[0]], ["sn", "automatic", "coach"]);
  assert.deepEqual(
    game.time_controls.map((control) => control?.base_seconds),
    [180, undefined, 1200, undefined],
  );
  await host.atRest();
  await click(page, "h2", "h4", "h14", "h12");
  await page.locator(".move", { hasText: "@" }).waitFor();

  await tab(page, "Library");
  await page.getByRole("listitem").filter({ hasText: NAME }).getByRole("link", { name: "Review" }).click();
  await page.locator(".chart-key", { hasText: NAME }).first().waitFor();
  assert.equal(await page.locator("main script").count(), 0);
  await button(page, "Download").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: /^JSON/ }).click(),
  ]);
  assert.ok((await readFile(await download.path(), "utf8")).includes(JSON.stringify(NAME)));
});

testAcross("the library imports, searches, deletes, restores and resumes", async (t) => {
  const { host, page } = await openTable(t);
  const games = page.locator(".game");
  const upload = (text) =>
    page
      .locator("input[type=file]")
      .setInputFiles({ name: "game.txt", mimeType: "text/plain", buffer: Buffer.from(text) });
  await tab(page, "Library");
  await upload("h2h9\n");
  await page.getByText(/That cannot be used: .*h9/).waitFor();
  await upload(MIDDLE_GAME);
  await page.getByText("Games: 1").waitFor();
  await page.getByRole("searchbox").fill("ÉAST unfinished");
  assert.equal(await games.count(), 1);
  await button(page, "Delete").click();
  await page.getByText("No games here.").waitFor();
  await button(page, "Undo").click();
  await button(page, "Delete").click();
  await page.getByText("No games here.").waitFor();
  await page.getByLabel("Deleted games").check();
  await button(page, "Restore").click();
  await page.getByText("No games here.").waitFor();
  await page.getByLabel("Deleted games").uncheck();
  await button(page, "Resume").click();
  await heading(page, "South to move");
  await host.expectActions(ACTIONS);
  await host.atRest();
});

testBoth("the review steps by key, and shows material, Cthulhu's path and the analysis", async (t) => {
  const { host, page } = await openTable(t);
  const {
    ids: [id],
  } = await host.post("/api/games/import", MIDDLE_GAME);
  const { moves, states } = await host.get(`/api/games/${id}`);
  await page.goto(`${host.url}#/review/${id}`);
  await page.getByLabel("Show his path").check();
  assert.equal(await page.locator(".trail circle").count(), ACTIONS.filter((action) => action[0] === "@").length);
  assert.deepEqual(
    await page.locator(".first .chart-key b").allTextContents(),
    states.at(-1).material.map((pawns) => pawns.toFixed(0)),
  );
  await page.keyboard.press("Home");
  await shows(page, moves[0].to, "piece", "");
  await page.keyboard.press("ArrowRight");
  await shows(page, moves[0].to, "piece", states[0].pieces[moves[0].from]);
  assert.equal(await page.locator(".sheet [aria-current]").textContent(), moves[0].text);
  const meal = moves.find(({ by, events }) => by === "@" && events.some(({ kind }) => kind === "removed"));
  await page
    .getByRole("button", { name: /Cthulhu devours/ })
    .first()
    .click();
  await shows(page, meal.to, "piece", "@");

  const blunder = await host.post(
    "/api/games/import",
    await readFile(new URL("games/lost-queen.txt", import.meta.url), "utf8"),
  );
  await page.goto(`${host.url}#/review/${blunder.ids[0]}`);
  await page.getByText("He has eaten nothing.").waitFor();
  await page.getByRole("button", { name: /costs South a queen/ }).click();
  await shows(page, "d13", "piece", "sQ");
  await page.goto(`${host.url}#/review/0`);
  await page.getByRole("main").getByText("There is no such game.").waitFor();
});
