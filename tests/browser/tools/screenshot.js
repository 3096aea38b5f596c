// Takes the READMEs' pictures: a middle game, with North's queen lifted.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { launch, openPage, square } from "../support/browser.js";
import { Daemon, ROOT } from "../support/daemon.js";

const [daemon, browser] = [new Daemon(), await launch()];
try {
  await daemon.start();
  const actions = readFileSync(new URL("../games/middle-game.txt", import.meta.url), "utf8").split("\n");
  const { ids } = await daemon.post("/api/games/import", actions.slice(0, actions.indexOf("@e9")).join("\n"));
  await daemon.post(`/api/games/${ids[0]}/resume`);
  const profile = await browser.newContext({
    locale: "en-GB",
    viewport: { width: 1500, height: 840 },
    reducedMotion: "reduce",
  });
  const page = await openPage(profile, daemon.url, []);
  await daemon.atRest();
  await daemon.post("/api/game/settings", {
    hints: ["legal", "legal", "coach", "legal"],
    computers: [null, null, null, "club"],
  });
  await daemon.post("/api/roll", { dice: [5, 3, 1, 3] });
  await page.locator('[data-site="e9"][data-piece="@"]').waitFor();
  await daemon.atRest();
  for (const site of ["k3", "i4", "b3", "d4", "f8"]) await square(page, site).click();
  await page.locator('[data-site="f8"][data-light="lifted"]').waitFor();
  await page.screenshot({ path: join(ROOT, "docs/images/screenshot.png") });
  await page.getByRole("button", { name: "Español" }).click();
  await page.locator('[data-site="f8"][data-light="lifted"]').waitFor();
  await page.screenshot({ path: join(ROOT, "docs/images/captura.png") });
} finally {
  await Promise.all([daemon.close(), browser.close()]);
}
