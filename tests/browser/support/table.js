// What every test starts from: a table, and its page in a browser that the file's tests share.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { LAPTOP, launch, launchFirefox, openPage, square } from "./browser.js";
import { Daemon } from "./daemon.js";
import { ONE_FILE, OneFile } from "./one-file.js";

/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions, Page } from "playwright-core" */

export const MIDDLE_GAME = readFileSync(new URL("../games/middle-game.txt", import.meta.url), "utf8");

/** @typedef {(context: TestContext) => Promise<void>} Body */

/** @type {Map<typeof launch, ReturnType<typeof launch>>} Each is started by the first test that needs it. */
const browsers = new Map();
after(() => Promise.all([...browsers.values()].map(async (browser) => (await browser).close())));

/** @type {WeakMap<TestContext, string>} */
const places = new WeakMap();

/**
 * Runs a test in each place. One is the daemon's page in Chromium, unless its name says `one file` or `Firefox`.
 * @param {...string} names
 * @returns {(name: string, body: Body) => void}
 */
export function testIn(...names) {
  return (name, body) => {
    for (const place of names)
      test(place ? `${name} (${place})` : name, (context) => (places.set(context, place), body(context)));
  };
}

export const testBoth = testIn("", "one file");
/** For the main journeys. Firefox's driver has no touch, and sees no download that a script makes. */
export const testAcross = testIn("", "one file, Firefox");

/**
 * A browser profile of the test's own. The test fails if a page throws, logs an error or asks another host for anything.
 * @param {TestContext} test
 * @param {BrowserContextOptions} device
 */
export async function openProfile(test, device = LAPTOP) {
  const start = places.get(test)?.includes("Firefox") ? launchFirefox : launch;
  const browser = await (browsers.get(start) ?? browsers.set(start, start()).get(start));
  assert.ok(browser);
  const profile = await browser.newContext({ locale: "en-GB", ...device });
  /** @type {string[]} */
  const problems = [];
  test.after(async () => {
    await profile.close();
    assert.deepEqual(problems, []);
  });
  /** @param {string} url */
  const openTab = async (url) => {
    const page = await openPage(profile, url, problems);
    await page.locator("h1").waitFor();
    return page;
  };
  return { profile, openTab };
}

/**
 * The one file, with no network.
 * @param {TestContext} test
 * @param {(profile: import("playwright-core").BrowserContext) => unknown} prepare
 */
export async function openOneFile(test, prepare = () => {}) {
  const { profile, openTab } = await openProfile(test);
  await profile.setOffline(true);
  await prepare(profile);
  const page = await openTab(ONE_FILE);
  return { page, host: new OneFile(page), openTab, profile };
}

/**
 * @param {TestContext} test
 * @param {{serve?: string[], device?: BrowserContextOptions, settings?: string}} [options]
 */
export async function openTable(test, { serve = ["--players", "2"], device = LAPTOP, settings = "" } = {}) {
  if (places.get(test)?.includes("one file")) {
    const page = await (await openProfile(test, device)).openTab(ONE_FILE);
    const [host, [flag, value]] = [new OneFile(page), serve];
    if (flag) await host.post("/api/games", { [flag.slice(2)]: value });
    await host.atRest();
    return { host, page };
  }
  const host = new Daemon();
  test.after(() => host.close());
  await host.start("--seed", "3", "--settings", host.write("settings.toml", settings), ...serve);
  const openAnother = async () => (await openProfile(test, device)).openTab(host.url);
  return { host, page: await openAnother(), openAnother };
}

/**
 * Options for `rlyeh serve`: South to move against North, with only these pieces.
 * @param {Record<string, string>} pieces By square.
 */
export function position(pieces) {
  const ranks = Array.from({ length: 15 }, (_, row) => {
    const cells = [..."abcdefghijklmno"].map((file) => pieces[file + (15 - row)] ?? ".");
    return cells.join(",").replace(/\.(,\.)*/g, (run) => String((run.length + 1) / 2));
  });
  return ["--position", `${ranks.join("/")} s sn - - 0 1`];
}

/**
 * @param {Page} page
 * @param {string} name
 */
export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

/**
 * @param {Page} page
 * @param {string} name
 */
export function heading(page, name) {
  return page.getByRole("heading", { name, exact: true }).waitFor();
}

/**
 * Waits until a square shows this light, or this piece.
 * @param {Page} page
 * @param {string} site
 * @param {"light" | "piece"} what
 * @param {string} value
 */
export function shows(page, site, what, value) {
  return page.locator(`[data-site="${site}"][data-${what}="${value}"]`).waitFor();
}

/**
 * From its next load on, the page has these views, and hears of no change.
 * @param {Page} page
 * @param {{game: object, live: object}} views
 */
export function showOnly(page, views) {
  return page.route("**/api/changes?*", (route) =>
    route.fulfill({ json: { after: "all", ...(route.request().url().includes("after=all") ? {} : views) } }),
  );
}

/**
 * @param {Page} page
 * @param {...string} sites
 */
export async function click(page, ...sites) {
  for (const site of sites) await square(page, site).click();
}

/**
 * Plays South's and North's first moves, which leaves Cthulhu to move.
 * @param {Page} page
 */
export async function playRound(page) {
  await click(page, "h2", "h4", "h14", "h12");
  await heading(page, "Cthulhu stirs");
}
