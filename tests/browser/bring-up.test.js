import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { button, openTable, testBoth } from "./support/table.js";

testBoth("a maker brings up one tile by hand, is told its faults and saves the report", async (t) => {
  const { host, page } = await openTable(t);
  /** @type {(selector: string) => Promise<void>} */
  const toggle = async (selector) => {
    const wasClosed = await page.locator(selector).getAttribute("aria-pressed");
    await page.locator(selector).click();
    await page.locator(`${selector}[aria-pressed="${wasClosed === "false"}"]`).waitFor();
  };
  /** @type {(number: number) => Promise<void>} */
  const finish = async (number) => {
    await page.getByText(`Step ${number} of 5`).waitFor();
    await button(page, "Done, go on").click();
    await page.getByText(`Step ${number} of 5`).waitFor({ state: "detached" });
  };
  await page.getByRole("link", { name: "Board" }).click();
  await button(page, "Start the bring-up").click();
  await page.locator('button[data-switch="h2"]').waitFor();
  for (const square of (await host.get("/api/live")).board.closed.filter((site) => site !== "h2"))
    await host.post("/api/virtual/switch", { square, closed: false });
  await toggle('[data-switch="h2"]');
  await finish(1);
  await page.getByLabel("e5", { exact: true }).check();
  await finish(2);
  for (const skipped of ["d2", "b1"]) {
    const { step } = await host.get("/api/board/bring-up");
    for (const site of step.path.filter((site) => site !== skipped)) {
      await toggle(`button[data-visit="${site}"]`);
      await toggle(`button[data-visit="${site}"]`);
    }
    await finish(step.number);
  }
  await finish(5);
  await page.getByText("d2 never saw the piece").waitFor();
  await page.getByText("reed SW7 on tile SW; diode D7 on tile SW").waitFor();
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Save the report").click()]);
  const { version, findings } = JSON.parse(readFileSync(await download.path(), "utf8"));
  assert.deepEqual(
    [version, ...findings.map(({ cause, sites }) => `${cause} ${sites[0]}`)],
    [1, "broken-chain e5", "dead-square d2", "dead-button b1", "diodes-skipped a1"],
  );
});

testBoth("a maker runs the trial, is asked again for a step left undone, and saves its traces", async (t) => {
  const { host, page } = await openTable(t);
  /** @type {(sites: string[], closed: boolean) => Promise<void>} */
  const work = async (sites, closed) => {
    for (const square of sites) await host.post("/api/virtual/switch", { square, closed });
    const isSeen = async () => {
      const now = (await host.get("/api/live")).board.closed;
      return sites.every((site) => now.includes(site) === closed);
    };
    while (!(await isSeen())) await page.waitForTimeout(10);
  };
  await page.getByRole("link", { name: "Board" }).click();
  await button(page, "Start the trial").click();
  await page.locator('button[data-switch="h2"]').waitFor();
  for (let step; (step = (await host.get("/api/board/bring-up")).step);) {
    const { task, stand, path, mark } = step;
    await page.getByText(`Step ${step.number} of 19`).waitFor();
    if (task === "reach" && mark === 4) {
      await button(page, "Done, go on").click();
      await page.getByText("never opened").waitFor();
    }
    if (["clear", "reach", "crowd", "set-up"].includes(task)) {
      await work((await host.get("/api/live")).board.closed, false);
      await work(mark > 8 ? [] : stand, true);
    }
    if (task === "crowd") for (const closed of [true, false]) await work(path, closed);
    if (task === "play") for (const [place, site] of path.entries()) await work([site], place % 2 === 1);
    await button(page, "Done, go on").click();
    await page.getByText(`Step ${step.number} of 19`).waitFor({ state: "detached" });
  }
  await page.getByText("Go: order one tile").waitFor();
  assert.equal(await page.getByRole("cell", { name: "8 mm" }).count(), 6);
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Save the traces").click()]);
  const lines = readFileSync(await download.path(), "utf8")
    .trim()
    .split("\n");
  const { name, trace, actions } = JSON.parse(lines[0]);
  assert.deepEqual([lines.length, name, actions], [5, "trial-lifted", ["a6c6", "c7a7"]]);
  assert.match(trace, /\n1000 -a6\n\d+ \+c6\n\d+ -c7\n\d+ \+a7\n$/);
});
