// Writes docs/lights.md and its pictures.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { ROOT } from "../support/daemon.js";
import { currentLayout, lightsFiles } from "../support/lights-doc.js";

for (const [path, text] of lightsFiles(await currentLayout())) {
  mkdirSync(dirname(join(ROOT, path)), { recursive: true });
  writeFileSync(join(ROOT, path), text);
}
