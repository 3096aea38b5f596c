// The set to print, as a browser prints it.

import assert from "node:assert/strict";

import { openTable, testBoth } from "./support/table.js";

const PIXELS_PER_MM = 96 / 25.4;

testBoth("the set is eleven sheets of A4 or Letter, with squares of 28 mm and nothing cut off", async (t) => {
  const { page } = await openTable(t);
  await page.getByRole("link", { name: "Paper", exact: true }).click();
  for (const [language, link] of Object.entries({ en: "The set to print", es: "El juego para imprimir" })) {
    const opened = page.context().waitForEvent("page");
    await page.getByRole("link", { name: link }).click();
    const set = await opened;
    await set.locator(`html[lang=${language}] .help`).waitFor();
    await set.emulateMedia({ media: "print" });
    const { overfull, square } = await set.evaluate(() => ({
      overfull: [...document.querySelectorAll(".sheet")]
        .filter((sheet) => sheet.scrollHeight > sheet.clientHeight + 1 || sheet.scrollWidth > sheet.clientWidth + 1)
        .map((sheet) => sheet.querySelector("h1").textContent),
      square: document.querySelector(".square path").getBoundingClientRect().width,
    }));
    assert.deepEqual([overfull, Math.round(square / PIXELS_PER_MM)], [[], 28]);
    // The downloads' check prints each language on both.
    const format = language === "en" ? "A4" : "Letter";
    assert.equal((await set.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g).length, 11, format);
    await set.close();
    await page.locator("[data-key=language]").click();
  }
});
