import assert from "node:assert/strict";

import axe from "axe-core";

import { LAPTOP, PHONE } from "./support/browser.js";
import { MIDDLE_GAME, openTable, testBoth } from "./support/table.js";

const LONG_NAME = "W".repeat(60);

async function findings(page) {
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  const found = violations.map(
    ({ id, impact, nodes }) =>
      `${impact} ${id}: ${nodes
        .map(({ target }) => target)
        .slice(0, 3)
        .join(" | ")}`,
  );
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  return width > page.viewportSize().width ? [...found, `the page is ${width} pixels wide`] : found;
}

for (const [name, device] of [
  ["a laptop in English", LAPTOP],
  ["a phone in Spanish", { ...PHONE, locale: "es-ES" }],
]) {
  testBoth(`on ${name}, every view and dialog fits, and axe finds nothing`, async (t) => {
    const { host, page } = await openTable(t, { device });
    const {
      ids: [id],
    } = await host.post("/api/games/import", MIDDLE_GAME);
    await host.post(`/api/games/${id}/resume`);
    await host.post("/api/game/settings", { names: [LONG_NAME, "", "", ""] });
    await host.atRest();
    await page.evaluate(axe.source);
    const found = [];
    const check = async (place) => found.push(...(await findings(page)).map((finding) => `${place}: ${finding}`));

    await page.locator("summary").click();
    await page.locator(".risks").waitFor();
    await check("play");
    for (const action of [3, 4, 5, 6]) {
      await page.locator(".actions button").nth(action).click();
      await check(await page.locator("dialog h2").innerText());
      await page.keyboard.press("Escape");
    }
    const views = {
      new: "form",
      edit: ".palette",
      library: ".game",
      learn: ".lessons",
      rules: ".rule-book",
      lights: ".legend",
      table: ".words .demand",
      board: ".switches",
      [`review/${id}`]: ".chart",
      paper: "form",
    };
    for (const [view, landmark] of Object.entries(views)) {
      await page.goto(`${host.url}#/${view}`);
      await page.locator(landmark).first().waitFor();
      await check(view);
    }
    await page.locator("[type=submit]").click();
    await page.locator(".anywhere").waitFor();
    await check("companion");
    assert.deepEqual(found, []);
  });
}
