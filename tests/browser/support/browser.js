// Chromium and Firefox, and pages in them.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium, firefox } from "playwright-core";

import { ROOT } from "./daemon.js";

/** @import { BrowserContext, Page } from "playwright-core" */

export const LAPTOP = { viewport: { width: 1366, height: 768 } };
export const PHONE = { viewport: { width: 375, height: 720 }, hasTouch: true, isMobile: true };

/**
 * @param {string} program
 * @param {string} variable Names another in its place.
 */
export function find(program, variable) {
  const onPath = [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin"].map((folder) => join(folder, program));
  const found = process.env[variable] ?? onPath.find((path) => existsSync(path));
  if (!found) throw new Error(`${program} is not on the PATH; install it, or set ${variable}`);
  return found;
}

/** This channel drives the system's own Firefox. Playwright 1.66 sends a command that Firefox 153 lacks. */
export function launchFirefox() {
  return firefox.launch({ channel: "moz-firefox", executablePath: find("firefox-esr", "FIREFOX") });
}

/** The shell is Chromium without its windows, and takes a quarter less time. */
export function launch() {
  // A page under such a name is no secure context, as on a Pi.
  const args = ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP *.local 127.0.0.1"];
  return chromium.launch({ executablePath: find("chromium-headless-shell", "CHROMIUM_SHELL"), args });
}

/**
 * A profile on disk, since a private one installs nothing.
 * @param {string} folder
 * @param {import("playwright-core").BrowserContextOptions} device
 */
export function launchInstallable(folder, device) {
  const options = { executablePath: find("chromium", "CHROMIUM"), args: ["--disable-gpu"], locale: "en-GB" };
  return chromium.launchPersistentContext(folder, { ...options, ...device });
}

/**
 * @param {BrowserContext} profile
 * @param {string} url
 * @param {string[]} problems Gathers script errors, and requests for anything but the page's own.
 */
export async function openPage(profile, url, problems) {
  const page = await profile.newPage();
  const own = [url.startsWith("file:") ? url : new URL(url).origin, "blob:", "data:"];
  page.setDefaultTimeout(20_000);
  page.on("pageerror", (error) => problems.push(String(error.stack)));
  // Chromium logs every refusal by the daemon, and tests ask for those.
  page.on(
    "console",
    (line) =>
      line.type() === "error" && !line.text().startsWith("Failed to load resource") && problems.push(line.text()),
  );
  page.on(
    "request",
    (request) => own.some((start) => request.url().startsWith(start)) || problems.push(`asked for ${request.url()}`),
  );
  if (process.env.PAGE_FROM_SOURCE && !url.startsWith("file:")) {
    /** @type {(address: URL) => string} */
    const source = ({ pathname }) =>
      join(
        ROOT,
        pathname.startsWith("/wording/") ? "crates" : "crates/page/files",
        pathname === "/" ? "index.html" : pathname,
      );
    await page.route(
      (address) => existsSync(source(address)),
      (route) => route.fulfill({ path: source(new URL(route.request().url())) }),
    );
  }
  await page.goto(url);
  return page;
}

/**
 * @param {Page} page
 * @param {string} site
 */
export function square(page, site) {
  return page.locator(`[data-site="${site}"]`);
}
