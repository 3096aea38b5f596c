// What the board asks and keeps, as the page shows it.

import assert from "node:assert/strict";
import { test } from "node:test";

import { until } from "./support/host.js";
import { button, heading, openTable, position, testBoth } from "./support/table.js";

testBoth(
  "a press of GO that cannot roll is put in words, and the board's question is answered on the page",
  async (t) => {
    const serve = position({ h1: "sK", d7: "sP", f7: "sP", h15: "nK", e5: "nN", c10: "@" });
    const { host, page } = await openTable(t, { serve });
    await host.post("/api/virtual/press", { site: "b2" });
    await page.getByText("South, you have still to move.").waitFor();
    for (const [square, closed] of Object.entries({ h1: false, h2: true, e5: false })) {
      await host.post("/api/virtual/switch", { square, closed });
      await until(async () => (await host.get("/api/live")).board.closed.includes(square) === closed);
    }
    await host.post("/api/virtual/press", { site: "b2" });
    await page.getByText("Where did North’s knight from e5 capture?").waitFor();
    await button(page, "The one on f7").click();
    await heading(page, "Cthulhu stirs");
    await host.expectActions(["h1h2", "e5f7"]);
  },
);

test("the board's settings are saved from one page, and another follows", async (t) => {
  const { host, page, openAnother } = await openTable(t);
  const other = await openAnother();
  for (const one of [page, other]) await one.getByRole("link", { name: "Board" }).click();
  await page.getByLabel("Switches to ignore").fill("E5, z99");
  await button(page, "Save on the board").click();
  await page.getByText('"z99" is no square').waitFor();
  await page.getByLabel("Switches to ignore").fill("E5; f7");
  await page.getByLabel("Colours").selectOption("colour-blind");
  await button(page, "Save on the board").click();
  await until(async () => (await other.getByLabel("Switches to ignore").inputValue()) === "e5, f7");
  assert.equal((await host.get("/api/board/settings")).palette, "colour-blind");
});
