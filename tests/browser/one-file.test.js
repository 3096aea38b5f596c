// What only the one-file page must do: keep games in the browser, and think in workers.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";

import { ROOT } from "./support/daemon.js";
import { until } from "./support/host.js";
import { ONE_FILE, OneFile } from "./support/one-file.js";
import { MIDDLE_GAME, button, click, heading, openProfile, shows } from "./support/table.js";

const tab = (page, name) => page.getByRole("link", { name, exact: true }).click();

async function open(t, prepare = () => {}) {
  const { profile, openTab } = await openProfile(t);
  await profile.setOffline(true);
  await prepare(profile);
  const page = await openTab(ONE_FILE);
  return { page, host: new OneFile(page), openTab, profile };
}

/** Takes all the room that the browser gives. */
function fillStorage() {
  for (let [size, count] = [1 << 20, 0]; size >= 1;) {
    try {
      localStorage.setItem(`filler ${count++}`, "x".repeat(size));
    } catch {
      size >>= 1;
    }
  }
}

test("a game, its waiting roll and its clocks survive a reload", async (t) => {
  const { page, host } = await open(t);
  await host.post("/api/games", {
    players: 2,
    rules: "rounds=9",
    time_controls: Array(4).fill({ base_seconds: 600, increment_seconds: 60 }),
  });
  await click(page, "h2", "h4", "h14", "h12");
  await heading(page, "Cthulhu stirs");
  const { square } = await host.post("/api/roll");
  await page.reload();
  await shows(page, square, "piece", "@");
  await host.expectActions(["h2h4", "h14h12", `@${square}`]);
  assert.ok((await host.get("/api/live")).clocks[2] > 600);
  assert.equal((await host.get("/api/game")).rules, "rounds=9");
});

test("what release 0.2.0 stored in a browser opens whole", async (t) => {
  const sample = JSON.parse(readFileSync(join(ROOT, "tests/samples/browser-v1.json"), "utf8"));
  const { page, host } = await open(t, (profile) =>
    profile.addInitScript((sample) => Object.assign(localStorage, sample), sample),
  );
  await heading(page, "Bea to move");
  const { actions, moves } = await host.get("/api/game");
  assert.deepEqual([actions, moves[0].comment], [["h2h4"], "¡Iä!"]);
  assert.deepEqual(
    (await host.get("/api/games?deleted")).games.map((game) => game.actions),
    [2],
  );
  assert.deepEqual((await host.get("/api/live")).notices, []);
});

test("a second tab takes the game over, and the first can spoil nothing", async (t) => {
  const { page: first, openTab } = await open(t);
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

test("where storage is refused it says so, and games are played, imported and downloaded", async (t) => {
  const refuse = () =>
    Object.defineProperty(globalThis, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  const { page, host } = await open(t, (profile) => profile.addInitScript(refuse));
  await page.getByText("This browser refuses storage").waitFor();
  await click(page, "h2", "h4");
  await heading(page, "West to move");
  const { ids } = await host.post("/api/games/import", MIDDLE_GAME);
  assert.equal(await (await host.fetch(`/api/games/${ids[0]}/export/actions`)).text(), MIDDLE_GAME);
});

test("full storage is told, refuses an import whole, and saves what waited once a game is purged", async (t) => {
  const { page, host } = await open(t);
  const { ids } = await host.post("/api/games/import", MIDDLE_GAME);
  await page.evaluate(fillStorage);
  await assert.rejects(host.post("/api/games/import", "h4 *\n\ng4 *\n"), /no room/);
  assert.equal((await host.get("/api/games")).games.length, 2);
  await click(page, "h2", "h4");
  await heading(page, "West to move");
  await page.getByText("storage is full").waitFor();
  await host.fetch(`/api/games/${ids[0]}`, { method: "DELETE" });
  await host.post("/api/games/purge", { ids });
  await page.getByText("storage is full").waitFor({ state: "detached" });
  await page.reload();
  await heading(page, "West to move");
});

test("computers think in a worker", async (t) => {
  // With the jobs held back, the page must go on answering, and no computer can have a move.
  const holdJobs = () => {
    const [post, held] = [Worker.prototype.postMessage, []];
    Worker.prototype.postMessage = function (message) {
      if (message.job) held.push(() => post.call(this, message));
      else post.call(this, message);
    };
    globalThis.release = () => ((Worker.prototype.postMessage = post), held.map((send) => send()).length);
  };
  const { page, host } = await open(t, (profile) => profile.addInitScript(holdJobs));
  await host.post("/api/games", { computers: Array(4).fill("master") });
  await until(async () => (await host.get("/api/live")).thinking, "a computer to think");
  await tab(page, "Rules");
  await page.locator(".rule-book").waitFor();
  assert.deepEqual((await host.get("/api/game")).actions, []);
  assert.equal(await page.evaluate("release()"), 1);
  await until(async () => (await host.get("/api/game")).actions.length >= 5, "a round");
});

test("every export is downloaded under its name, and a seat's card opens", async (t) => {
  const { page, host, profile } = await open(t);
  await click(page, "h2", "h4");
  await heading(page, "West to move");
  await button(page, "Download").click();
  const { date } = await host.get("/api/game");
  const starts = {
    pgn: "[",
    html: "<!doctype",
    gif: "GIF89a",
    png: "\x89PNG",
    svg: "<svg",
    json: "{",
    txt: "h2h4",
  };
  for (const [place, [extension, start]] of Object.entries(starts).entries()) {
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.locator(".downloads a").nth(place).click(),
    ]);
    assert.equal(download.suggestedFilename(), `rlyeh-${date}-South-West-North-East.${extension}`);
    assert.ok(readFileSync(await download.path(), "latin1").startsWith(start), extension);
  }
  await page.keyboard.press("Escape");
  await tab(page, "Rules");
  const [card] = await Promise.all([profile.waitForEvent("page"), tab(page, "West")]);
  await card.getByText("Castigator").first().waitFor();
});

test("on a static host, it asks for nothing but itself", async (t) => {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    response.setHeader("content-type", "text/html").end(readFileSync(new URL(ONE_FILE)));
  }).listen(0, "127.0.0.1");
  t.after(() => server.close());
  await once(server, "listening");
  const page = await (await openProfile(t)).openTab(`http://127.0.0.1:${server.address().port}/some/folder/`);
  await button(page, "Suggest").click();
  await page.getByText("It is suggested to move").waitFor();
  assert.deepEqual(asked, ["/some/folder/"]);
});
