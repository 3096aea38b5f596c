// The folder for a static host, as .ci/dist writes it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { test } from "node:test";

import { PHONE, launchInstallable, openPage } from "../support/browser.js";
import { ROOT } from "../support/daemon.js";
import { until } from "../support/host.js";
import { ONE_FILE, OneFile } from "../support/one-file.js";
import { button, click, heading } from "../support/table.js";

const PATH = "/somebody/rlyeh/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".json": "application/json", ".png": "image/png" };

test("under a sub-path it installs, works offline after one visit, and updates with its games kept", async (t) => {
  const scratch = mkdtempSync(join(tmpdir(), "rlyeh-site-"));
  let folder = process.env.RLYEH_SITE ?? join(ROOT, "target/dist/site");
  const strays = [];
  const server = createServer(({ url }, response) => {
    const file = join(folder, url.slice(PATH.length) || "index.html");
    if (!url.startsWith(PATH) || !existsSync(file)) return (strays.push(url), response.writeHead(404).end());
    // As GitHub Pages does.
    response.writeHead(200, { "content-type": TYPES[extname(file)], "cache-control": "max-age=600" });
    response.end(readFileSync(file));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  const [url, problems] = [`http://127.0.0.1:${port}${PATH}`, []];
  let profile = await launchInstallable(join(scratch, "profile"), PHONE);
  t.after(async () => (await profile.close(), server.close(), rmSync(scratch, { recursive: true })));

  let page = await openPage(profile, url, problems);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const tools = await profile.newCDPSession(page);
  assert.deepEqual((await tools.send("Page.getInstallabilityErrors")).installabilityErrors, []);
  await click(page, "h2", "h4");
  await heading(page, "West to move");
  await page.getByRole("link", { name: "Paper" }).click();
  await button(page, "Install").waitFor();
  await button(page, "Start the game").click();
  await page.getByText("South, it is your move.").waitFor();

  // The browser is closed, and opened with no server and nothing in its ordinary cache.
  await tools.send("Network.clearBrowserCache");
  await profile.close();
  server.close().closeAllConnections();
  profile = await launchInstallable(join(scratch, "profile"), PHONE);
  page = await openPage(profile, url, problems);
  await page.getByText("South, it is your move.").waitFor();
  await page.goto(`${url}index.html?from=home#/`);
  await click(page, "b8", "d8");
  await heading(page, "North to move");

  const newer = join(scratch, "newer.html");
  writeFileSync(newer, readFileSync(new URL(ONE_FILE), "utf8").replace("<body>", '<body data-build="newer">'));
  const [older, build] = [folder, () => page.locator("body").getAttribute("data-build")];
  folder = join(scratch, "site");
  const publish = () => execFileSync("node", [join(ROOT, "crates/web/site.js"), newer, folder]);
  publish();
  copyFileSync(join(older, "index.html"), join(folder, "index.html"));
  await once(server.listen(port, "127.0.0.1"), "listening");
  const outcome = await page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    while (installing?.state === "installing") await new Promise((resolve) => (installing.onstatechange = resolve));
    return installing?.state ?? "redundant";
  });
  assert.equal(outcome, "redundant", "a host that is half updated must not be taken for the new version");

  publish();
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await button(page, "Open it now").click();
  await until(async () => (await build().catch(() => null)) === "newer", "the new version");
  await new OneFile(page).expectActions(["h2h4", "b8d8"]);
  assert.equal((await page.evaluate(() => caches.keys())).length, 1);
  assert.deepEqual([strays, problems.filter((problem) => !/integrity/i.test(problem))], [[], []]);
});
