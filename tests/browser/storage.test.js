// The games that a browser keeps.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { ROOT } from "./support/daemon.js";
import { until } from "./support/host.js";
import { ONE_FILE, OneFile, serveOneFile } from "./support/one-file.js";
import {
  MIDDLE_GAME,
  button,
  click,
  heading,
  openOneFile,
  openProfile,
  openTable,
  shows,
  testBoth,
  testIn,
} from "./support/table.js";

const testEach = testIn("", "Firefox");
const sample = (name) => JSON.parse(readFileSync(join(ROOT, "tests/samples", name), "utf8"));

/** Counts what is put in the database, and refuses it while `failure` names an error. */
function watchWrites() {
  const put = IDBObjectStore.prototype.put;
  globalThis.written = [];
  IDBObjectStore.prototype.put = function (text, key) {
    if (globalThis.failure) throw new DOMException("", globalThis.failure);
    globalThis.database = this.transaction.db;
    globalThis.written.push([key, text]);
    return put.call(this, text, key);
  };
}
const openWatched = (t) => openOneFile(t, (profile) => profile.addInitScript(watchWrites));
const failWith = (page, name) => page.evaluate((name) => (globalThis.failure = name), name);

testEach("a game, its waiting roll and its clocks survive a reload, and a move adds only its own lines", async (t) => {
  const { page, host } = await openWatched(t);
  const { id } = await host.post("/api/games", {
    players: 2,
    rules: "rounds=9",
    time_controls: Array(4).fill({ base_seconds: 600, increment_seconds: 60 }),
  });
  await click(page, "h2", "h4", "h14", "h12");
  await heading(page, "Cthulhu stirs");
  const { square } = await host.post("/api/roll");
  const pieces = (await page.evaluate("written")).filter(([[key]]) => key === `journal/${id}`).map(([, text]) => text);
  const journal = await (await host.fetch(`/api/games/${id}/export/journal`)).text();
  assert.ok(pieces.length > 3 && journal.startsWith(pieces.join("")));
  await page.reload();
  await shows(page, square, "piece", "@");
  await host.expectActions(["h2h4", "h14h12", `@${square}`]);
  assert.ok((await host.get("/api/live")).clocks[2] > 600);
  assert.equal((await host.get("/api/game")).rules, "rounds=9");
});

/** What both samples hold. */
async function expectSample(page, host) {
  await heading(page, "Bea to move");
  const { actions, moves } = await host.get("/api/game");
  assert.deepEqual([actions, moves[0].comment], [["h2h4"], "¡Iä!"]);
  assert.deepEqual(
    (await host.get("/api/games?deleted")).games.map((game) => game.actions),
    [2],
  );
  assert.deepEqual((await host.get("/api/live")).notices, []);
}

testEach("version 1 opens whole, and leaves local storage only once the database has it", async (t) => {
  const old = sample("browser-v1.json");
  const { profile } = await openProfile(t);
  await profile.addInitScript(watchWrites);
  await profile.addInitScript(() => (globalThis.failure = location.search.slice(1)));
  const url = await serveOneFile(t);
  const page = await profile.newPage();
  await page.goto(`${url}empty`);
  await page.evaluate((old) => Object.assign(localStorage, old).length, old);
  await page.goto(`${url}?QuotaExceededError`);
  const host = new OneFile(page);
  const leftOver = () => page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes(".table.")).length);
  await page.getByText("storage is full").waitFor();
  assert.equal(await leftOver(), Object.keys(old).length - 1);
  page.on("dialog", (question) => question.accept());
  for (let visit = 0; visit < 2; visit++) {
    await page.goto(url);
    await expectSample(page, host);
    assert.equal(await leftOver(), 0);
  }
  await click(page, "h14", "h12");
  await heading(page, "Cthulhu stirs");
  await page.reload();
  await host.expectActions(["h2h4", "h14h12"]);
});

test("version 2 opens whole", async (t) => {
  const seed = (records) => {
    const opening = indexedDB.open("rlyeh.2");
    opening.onupgradeneeded = () => {
      const store = opening.result.createObjectStore("texts");
      for (const [key, text] of records) store.put(text, key);
    };
    opening.onsuccess = () => opening.result.close();
  };
  const { page, host } = await openOneFile(t, (profile) => profile.addInitScript(seed, sample("browser-v2.json")));
  await expectSample(page, host);
});

test("a second tab takes the game over, and the first can spoil nothing", async (t) => {
  const { page: first, openTab } = await openOneFile(t);
  await click(first, "h2", "h4");
  await heading(first, "West to move");
  const second = await openTab(ONE_FILE);
  await first.getByText("The game is open in another tab").waitFor();
  await click(second, "b8", "d8");
  await heading(second, "North to move");
  await click(first, "b7");
  await first.getByText("This tab has stopped.").waitFor();
  await button(first, "Play on here").click();
  await heading(first, "North to move");
  await second.getByText("The game is open in another tab").waitFor();
  await new OneFile(first).expectActions(["h2h4", "b8d8"]);
});

testEach("a write that fails is a failure, which every tab shows until it is mended", async (t) => {
  const { page: earlier, openTab, profile } = await openWatched(t);
  const page = await openTab(ONE_FILE);
  const host = new OneFile(page);
  const { ids } = await host.post("/api/games/import", MIDDLE_GAME);
  const comment = (text) => host.post(`/api/games/${ids[0]}/comment`, { index: 0, text });
  await failWith(page, "UnknownError");
  await assert.rejects(comment("first"), /"unsaved"/);
  await assert.rejects(comment("second"), /"disk"/);
  await page.getByText("has failed to store the last change").waitFor();
  await earlier.getByText("which has failed to store its last change").waitFor();
  const later = await profile.newPage();
  await later.goto(ONE_FILE);
  await later.getByText("Another tab has the games").waitFor();

  await failWith(page, "");
  await heading(later, "South to move");
  assert.equal((await new OneFile(later).get(`/api/games/${ids[0]}`)).moves[0].comment, "first");
  for (const stopped of [page, earlier]) await stopped.getByText("so this one has stopped").waitFor();
  assert.equal(await later.locator("#banners").innerText(), "");
});

test("full storage refuses an import whole and gives up no game for a lesson, and play goes on with room", async (t) => {
  const { page, host } = await openWatched(t);
  const { ids } = await host.post("/api/games/import", MIDDLE_GAME);
  await failWith(page, "QuotaExceededError");
  await assert.rejects(host.post("/api/games/import", "h4 *\n\ng4 *\n"), /no room/);
  assert.equal((await host.get("/api/games")).games.length, 2);
  await click(page, "h2", "h4");
  await page.getByText("storage is full").waitFor();
  await page.evaluate(() => (location.hash = "#/learn"));
  await page.locator("main button.primary").first().click();
  await page.getByRole("dialog").locator(".primary").click();
  await page.getByText("The disk has failed").waitFor();
  await failWith(page, "");
  await page.getByText("storage is full").waitFor({ state: "detached" });
  await page.reload();
  await host.expectActions(["h2h4"]);
  assert.equal(await (await host.fetch(`/api/games/${ids[0]}/export/actions`)).text(), MIDDLE_GAME);
});

test("a database that the browser has closed is opened again", async (t) => {
  const { page, host } = await openWatched(t);
  await page.evaluate("database.close()");
  await click(page, "h2", "h4");
  await heading(page, "West to move");
  await page.reload();
  await host.expectActions(["h2h4"]);
});

test("where storage is refused it says so, and games are played, imported and downloaded", async (t) => {
  const refuse = () => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    Object.defineProperties(globalThis, { localStorage: { get }, indexedDB: { get } });
  };
  const { page, host } = await openOneFile(t, (profile) => profile.addInitScript(refuse));
  await page.getByText("This browser refuses storage").waitFor();
  await click(page, "h2", "h4");
  await heading(page, "West to move");
  const { ids } = await host.post("/api/games/import", MIDDLE_GAME);
  assert.equal(await (await host.fetch(`/api/games/${ids[0]}/export/actions`)).text(), MIDDLE_GAME);
});

testBoth("one file backs up every game, however large, and restores each once", async (t) => {
  const { page, host } = await openTable(t);
  await click(page, "h2", "h4");
  await heading(page, "North to move");
  // Together they are more than one import takes.
  const notes = Array.from({ length: 3 }, (_, game) => `{${String(game).repeat(3_000_000)}} h4 *\n`);
  for (const game of [MIDDLE_GAME, ...notes]) await host.post("/api/games/import", game);
  await page.getByRole("link", { name: "Library" }).click();
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Back up all games").click()]);
  assert.match(download.suggestedFilename(), /^rlyeh-backup-[\d-]{10}\.pgn$/);

  const digests = async (host) => (await host.get("/api/games?q=")).games.map(({ digest }) => digest).sort();
  const fresh = await openOneFile(t);
  await fresh.page.getByRole("link", { name: "Library" }).click();
  for (const target of [fresh.page, page]) {
    await target.locator("input[type=file]").setInputFiles(await download.path());
    await target.getByText("Games imported: 5.").waitFor();
  }
  await until(async () => (await digests(fresh.host)).length === 5, "the games");
  assert.deepEqual(await digests(fresh.host), await digests(host));
});
