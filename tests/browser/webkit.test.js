// The main journeys in Safari's engine.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Daemon } from "./support/daemon.js";
import { until } from "./support/host.js";
import { serveOneFile } from "./support/one-file.js";
import { openWebKit } from "./support/webkit.js";

const sites = (...names) => names.map((site) => `[data-site="${site}"]`);
const withText = (tag, text) => `//${tag}[contains(., "${text}")]`;

/** Gathers script errors from now on, and takes away what Safari lacks before 17.4. */
const WATCH = `delete AbortSignal.any; window.problems = [];
  for (const name of ["error", "unhandledrejection"]) addEventListener(name, (it) => problems.push(it.message ?? String(it.reason)));
  console.error = (it) => problems.push(String(it));`;

test("in WebKit both hosts play, every view opens, and games and a game on paper outlive a reload", async (t) => {
  const daemon = new Daemon();
  t.after(() => daemon.close());
  const [page] = await Promise.all([openWebKit(t), daemon.start("--players", "2")]);
  const open = (hash) => page.run(`location.hash = "#/${hash}"`);
  const expectNoProblem = async () => assert.deepEqual(await page.run("return problems"), []);
  await page.goto(daemon.url);
  await page.run(WATCH);
  await page.waitFor(withText("h1", "South to move"));
  await page.click(...sites("h2", "h4", "h14", "h12"));
  await daemon.expectActions(["h2h4", "h14h12"]);
  await daemon.post("/api/roll", { dice: [5, 6, 3, 4] });
  await page.waitFor(withText("main", "Cthulhu devours"));
  const { id } = await daemon.get("/api/game");
  const views = { new: ".house-rules", edit: ".palette", library: ".game", rules: ".contents-list", lights: ".legend" };
  for (const [view, part] of Object.entries({ ...views, table: ".demand", [`review/${id}`]: ".marks" })) {
    await open(view);
    await page.waitFor(part);
  }
  await expectNoProblem();

  await page.goto(await serveOneFile(t));
  await page.waitFor(withText("h1", "South to move"));
  await page.run(WATCH);
  await page.click(...sites("h2", "h4"));
  await page.waitFor(withText("h1", "West to move"));
  await open("paper");
  await page.click(".paper [type=submit]", ".anywhere");
  await page.waitFor(withText("p", "West, it is your move."));
  await expectNoProblem();
  await page.reload();
  await page.waitFor(withText("p", "West, it is your move."));
  await page.run(WATCH);
  await until(
    async () => (await page.click(".anywhere"), page.run("return !!document.querySelector('.landing')")),
    "a roll",
  );
  await open("");
  await page.waitFor(withText("h1", "West to move"));
  await page.click(withText("button", "Suggest"));
  await page.waitFor(withText("p", "It is suggested to move"));
  const backup = await page.run("return rlyeh.fetch('/api/backup').then((reply) => reply.text())");
  assert.match(backup, /1\. Sh2-h4/);
  await expectNoProblem();
});
