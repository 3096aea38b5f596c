// Playwright drives only its own build of Firefox, so this one test uses Puppeteer and the system's.

import assert from "node:assert/strict";
import { test } from "node:test";

import puppeteer from "puppeteer-core";

import { find } from "./support/browser.js";
import { Daemon } from "./support/daemon.js";
import { ONE_FILE } from "./support/one-file.js";

test("in Firefox a round is played, every view opens and the one file keeps a game, with no script error", async (t) => {
  const daemon = new Daemon();
  t.after(() => daemon.close());
  await daemon.start("--players", "2");
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: find("firefox-esr", "FIREFOX") });
  t.after(() => browser.close());
  const [page, problems] = [await browser.newPage(), []];
  page.on("pageerror", (error) => problems.push(String(error)));
  page.on("console", (line) => line.type() === "error" && problems.push(line.text()));
  await page.setViewport({ width: 1366, height: 768 });
  await page.goto(daemon.url);
  for (const site of ["h2", "h4", "h14", "h12"]) await page.locator(`[data-site="${site}"]`).click();
  await daemon.expectActions(["h2h4", "h14h12"]);
  await daemon.post("/api/roll", { dice: [5, 6, 3, 4] });
  await page.waitForSelector(".news::-p-text(Cthulhu devours)");

  const { id } = await daemon.get("/api/game");
  const views = { new: ".house-rules", edit: ".palette", library: ".game", rules: ".contents-list", lights: ".legend" };
  for (const [view, part] of Object.entries({ ...views, [`review/${id}`]: ".marks" })) {
    await page.evaluate((hash) => (globalThis.location.hash = hash), `#/${view}`);
    await page.waitForSelector(part, { visible: true });
  }

  await page.goto(ONE_FILE);
  for (const site of ["h2", "h4"]) await page.locator(`[data-site="${site}"]`).click();
  await page.waitForSelector("h1::-p-text(West to move)");
  await page.reload();
  await page.waitForSelector("h1::-p-text(West to move)");
  await page.locator("button::-p-text(Suggest)").click();
  await page.waitForSelector("::-p-text(It is suggested)");
  assert.deepEqual(problems, []);
});
