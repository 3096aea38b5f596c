import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { TEXTS } from "../../crates/wording/catalogue/index.js";
import { GROUPS } from "../../crates/page/files/text/legend.js";
import { ROOT } from "./support/daemon.js";
import { currentLayout, lightsFiles } from "./support/lights-doc.js";

const layout = await currentLayout();

test("docs/lights.md and its pictures are up to date; `npm run lights` writes them", () => {
  for (const [path, text] of lightsFiles(layout)) assert.equal(readFileSync(join(ROOT, path), "utf8"), text, path);
});

test("the legend explains every light that the board has, once", () => {
  assert.deepEqual(Object.values(GROUPS).flat().sort(), layout.legend.map(({ meaning }) => meaning).sort());
});

test("every text that the page names exists", () => {
  const folder = join(ROOT, "crates/page/files");
  const sources = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".js"));
  const keys = sources.flatMap((name) =>
    [...readFileSync(join(folder, name), "utf8").matchAll(/\bt\("([^"]+)"/g)].map(([, key]) => key),
  );
  assert.ok(keys.length > 100);
  assert.deepEqual(
    [
      ...keys,
      ...layout.levels.map((level) => `level.${level}`),
      ...layout.house_rules.map(({ name }) => `house.${name}.help`),
    ].filter((key) => !TEXTS[key]),
    [],
  );
});
