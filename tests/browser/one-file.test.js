// What only the one-file page must do: think in workers, and make downloads with no server.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { until } from "./support/host.js";
import { button, click, heading, openOneFile } from "./support/table.js";

const tab = (page, name) => page.getByRole("link", { name, exact: true }).click();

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
  const { page, host } = await openOneFile(t, (profile) => profile.addInitScript(holdJobs));
  await host.post("/api/games", { computers: Array(4).fill("master") });
  await until(async () => (await host.get("/api/live")).thinking, "a computer to think");
  await tab(page, "Rules");
  await page.locator(".rule-book").waitFor();
  assert.deepEqual((await host.get("/api/game")).actions, []);
  assert.equal(await page.evaluate("release()"), 1);
  await until(async () => (await host.get("/api/game")).actions.length >= 5, "a round");
});

test("every export is downloaded under its name, and a seat's card opens", async (t) => {
  const { page, host, profile } = await openOneFile(t);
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
