import assert from "node:assert/strict";
import { test } from "node:test";

import { until } from "./support/host.js";
import { button, click, heading, openProfile, openTable, showOnly, shows, testBoth } from "./support/table.js";

const UNPAIRED = { status: 401, json: { code: "unpaired", error: "this device is not paired" } };

test("the page reconnects by itself after the daemon is killed", async (t) => {
  const { host, page } = await openTable(t);
  await click(page, "h2", "h4");
  await heading(page, "North to move");
  await host.kill();
  await page.getByText("The connection is lost.").waitFor();
  await host.start();
  await page.getByText("The connection is lost.").waitFor({ state: "detached" });
  await click(page, "h14", "h12");
  await host.expectActions(["h2h4", "h14h12"]);
  await heading(page, "Cthulhu stirs");
});

test("seven tabs hold one connection between them, and all follow the game whichever is hidden or closed", async (t) => {
  const { host } = await openTable(t);
  const { profile, openTab } = await openProfile(t);
  const waiting = new Map();
  profile.on("request", (request) => request.url().endsWith("&wait") && waiting.set(request, request.frame().page()));
  for (const end of ["requestfinished", "requestfailed"]) profile.on(end, (request) => waiting.delete(request));
  const onlyWaiter = (tab) =>
    until(() => waiting.size === 1 && [...waiting.values()][0] === tab, "one tab to wait for all");
  const tabs = [];
  while (tabs.length < 7) tabs.push(await openTab(host.url));
  await onlyWaiter(tabs[0]);
  await click(tabs[6], "h2", "h4");
  await Promise.all(tabs.map((tab) => heading(tab, "North to move")));

  await tabs[0].evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await onlyWaiter(tabs[1]);
  await tabs[1].close();
  await click(tabs[5], "h14", "h12");
  await Promise.all(tabs.toSpliced(1, 1).map((tab) => heading(tab, "Cthulhu stirs")));
});

test("a private table asks a stranger to pair", async (t) => {
  const { page } = await openTable(t);
  await page.route("**/api/changes?*", (route) => route.fulfill(UNPAIRED));
  await page.route("**/api/pairing", (route) =>
    route.fulfill({ json: { paired: false, private: true, qr: null, link: null } }),
  );
  await page.reload();
  await page.getByText("This table is private.").waitFor();
  await page.unrouteAll();
  await heading(page, "South to move");
});

test("at a real board the page only watches, and offers the promotion, the update and the bootloader", async (t) => {
  const { host, page } = await openTable(t);
  const live = {
    ...(await host.get("/api/live")),
    hand: null,
    promotion: "h2",
    notices: [{ code: "disk", message: "no space" }],
  };
  const views = { game: await host.get("/api/game"), live };
  const sent = [];
  await showOnly(page, views);
  await page.route(/\/api\/(virtual|game|board)\//, (route) => {
    sent.push(new URL(route.request().url()).pathname + route.request().postData());
    return route.fulfill({ json: {} });
  });
  const steps = [{ step: "idle" }, { step: "writing", percent: 40 }, { step: "failed", cause: "no-hello" }];
  await page.route("**/api/board/bring-up", (route) => route.continue());
  await page.route("**/api/board/firmware", (route) => route.fulfill({ json: steps.shift() }));
  await page.reload();
  await page.getByText("The disk has failed. no space").waitFor();
  await click(page, "h2", "b2");
  await button(page, "Choose the promotion").click();
  await button(page, "rook").click();
  await page.getByRole("link", { name: "Board" }).click();
  await button(page, "Update the firmware").click();
  await page.getByText("The firmware was written, but the board does not answer.").waitFor();
  await button(page, "Restart into the bootloader").click();
  await page.getByRole("dialog").getByRole("button", { name: "Restart" }).click();
  await page.getByText("The board has been told to restart.").waitFor();
  assert.deepEqual(sent, [`/api/game/promote{"kind":"R","seen":"${views.game.seen}"}`, "/api/board/bootloader{}"]);
});

testBoth("the self-test maps the switches and names those that never opened", async (t) => {
  const { host, page } = await openTable(t);
  await page.getByRole("link", { name: "Board" }).click();
  await page.getByText(/The board is connected|playing on the virtual board/).waitFor();
  await button(page, "Start the self-test").click();
  await page.locator(".named.stuck", { hasText: "h2" }).waitFor();
  await host.post("/api/virtual/switch", { square: "h2", closed: false });
  await page.locator('.open[data-switch="h2"]').waitFor();
  await host.post("/api/virtual/switch", { square: "h2", closed: true });
  await page.locator('.closed[data-switch="h2"]').waitFor();
  assert.doesNotMatch(await page.locator(".named.stuck").innerText(), /h2/);
  await button(page, "End the self-test").click();
  await page.getByRole("link", { name: "Play" }).click();
  await click(page, "h2");
  await shows(page, "h3", "light", "move");
});

testBoth("a switch that flickers is named, until it is cleared", async (t) => {
  const { host, page } = await openTable(t);
  await page.getByRole("link", { name: "Board" }).click();
  // The first blips may be put down to the hands that have just set the pieces up.
  for (let change = 0; change < 12; change++) {
    await host.post("/api/virtual/switch", { square: "e9", closed: change % 2 === 0 });
    await page.waitForTimeout(450);
  }
  await page.locator(".named.unsteady", { hasText: "e9" }).waitFor();
  await button(page, "Trust these switches again").click();
  await page.locator(".named.unsteady", { hasText: "none" }).waitFor();
});
