// Keeping the games safe: a backup, its way back in, and what a browser can be asked to do.

import { get, post } from "../lib/api.js";
import { attempt } from "../lib/attempt.js";
import { h } from "../lib/dom.js";
import { installOffer } from "../lib/install.js";
import { can } from "../lib/store.js";
import { toast } from "../lib/toast.js";
import { t } from "../text/index.js";

/** @import { Summary } from "../lib/types.js" */

const PART = "% rlyeh-backup 1";

/** @param {File} file */
async function partsOf(file) {
  if (!(await file.slice(0, 100).text()).startsWith(PART)) return [file];
  // With one letter to a byte, the places are those in the file, which the host decodes.
  const marks = new TextDecoder("latin1").decode(await file.arrayBuffer()).matchAll(RegExp(`\n${PART}`, "g"));
  return [0, ...[...marks].map(({ index }) => index)].map((start, part, starts) => file.slice(start, starts[part + 1]));
}

/**
 * Imports a file. A backup may be too large for that, and goes in the parts that it is marked off in.
 * @param {File} file
 * @returns {Promise<{count: number, warning: string}>}
 */
export async function importGames(file) {
  const imported = { count: 0, warning: "" };
  for (const part of await partsOf(file)) {
    const { ids, warning } = await post("/api/games/import", part);
    imported.count += ids.length;
    imported.warning ||= warning ?? "";
  }
  return imported;
}

async function tellOfDamage() {
  const { games } = /** @type {{games: Summary[]}} */ (await get("/api/games"));
  const count = games.filter(({ problem }) => problem).length;
  if (count) toast(t("keeping.backup.damaged", { count }));
}

export function backupLink() {
  const onclick = () => attempt(tellOfDamage);
  return h("a", { class: "button", href: "/api/backup", download: "", onclick }, t("keeping.backup"));
}

/** @param {AbortSignal} closed */
export function whereKept(closed) {
  if (can("data-folder")) return null;
  const words = h("span", {}, t("keeping.where"));
  navigator.storage?.persisted().then((lasts) => words.append(" ", t(lasts ? "keeping.lasting" : "keeping.passing")));
  return [h("p", { class: "quiet" }, words), installOffer(closed)];
}
