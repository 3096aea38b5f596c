import assert from "node:assert/strict";

import { button, click, heading, openTable, testBoth } from "./support/table.js";

testBoth("an arbiter sets a delay clock and adjourns, and the game comes back with its clocks waiting", async (t) => {
  const { host, page } = await openTable(t);
  await page.getByRole("link", { name: "New game", exact: true }).click();
  await page.getByLabel("Play with clocks").check();
  await page.getByLabel("Give each seat its own time").check();
  await page.getByRole("group", { name: "South" }).getByLabel("Those seconds are").selectOption("delay");
  await button(page, "Start the game").click();
  await heading(page, "South to move");
  const { time_controls: controls } = await host.get("/api/game");
  assert.deepEqual(
    [controls[0].delay_seconds, controls[0].increment_seconds, controls[2].increment_seconds],
    [5, 0, 5],
  );

  await button(page, "Clocks…").click();
  await page.getByRole("dialog").getByLabel("North").fill("1:05:00");
  await button(page, "Save").click();
  await page.getByRole("timer").filter({ hasText: "1:05:00" }).waitFor();

  await button(page, "Resign, draw…").click();
  await button(page, "Adjourn the game").click();
  await button(page, "Resume").click();
  await page.getByText("The clocks wait until somebody lifts a piece.").waitFor();
  assert.equal((await host.get("/api/live")).running, null);
  await button(page, "Play on").click();
  await page.locator('.clock[data-state="running"]').waitFor();
});

testBoth("an offer of a draw outlasts its own army's move, and is then accepted", async (t) => {
  const { page } = await openTable(t);
  const offer = async (army) => {
    await button(page, "Resign, draw…").click();
    await button(page, `${army} offers a draw`).click();
  };
  await offer("South");
  await page.locator(".seat", { hasText: "offers a draw" }).waitFor();
  await click(page, "h2", "h4");
  await heading(page, "North to move");
  await offer("North");
  await heading(page, "Draw");
});

testBoth("a reload keeps the virtual board's settings, and the clocks as they were set", async (t) => {
  const { host, page } = await openTable(t);
  await host.post("/api/games", { players: 2, time_controls: Array(4).fill({ base_seconds: 600 }) });
  await host.post("/api/board/settings", { brightness: 33 });
  await host.post("/api/game/clocks", { seconds: [null, null, 75, null] });
  await page.reload();
  await page.getByRole("timer").filter({ hasText: "1:15" }).waitFor();
  assert.equal((await host.get("/api/board/settings")).brightness, 33);
});
