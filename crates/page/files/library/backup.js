// Keeping the games safe: a backup, its way back in, and what a browser can be asked to do.

import { get, post } from "../lib/api.js";
import { attempt } from "../lib/attempt.js";
import { h } from "../lib/dom.js";
import { installOffer } from "../lib/install.js";
import { can } from "../lib/store.js";
import { toast } from "../lib/toast.js";
import { t } from "../text/index.js";

/** @import { Summary } from "../lib/types.js" */

const PART = /^% rlyeh-backup 1\r?$/m;

/**
 * Imports a file. A backup may be too large for that, and goes in the parts that it is marked off in.
 * @param {File} file
 * @returns {Promise<{count: number, warning: string}>}
 */
export async function importGames(file) {
  const isBackup = (await file.slice(0, 100).text()).search(PART) === 0;
  const parts = isBackup ? (await file.text()).split(PART).filter((part) => part.trim()) : [file];
  const imported = { count: 0, warning: "" };
  for (const part of parts) {
    const { ids, warning } = await post("/api/games/import", new Blob([part]));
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
