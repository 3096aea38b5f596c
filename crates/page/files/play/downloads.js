import { get } from "../lib/api.js";
import { attempt } from "../lib/attempt.js";
import { dialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { technical } from "../text/faults.js";
import { t } from "../text/index.js";

const FORMATS = ["pgn", "html", "gif", "png", "svg", "json", "actions", "trace"];
const STILLS = ["png", "svg"];

/**
 * @param {string} id
 * @param {number} [actions] A picture shows the position after this many.
 */
export async function offerDownloads(id, actions) {
  let available = /** @type {string[]} */ ([]);
  if (!(await attempt(async () => (available = (await get(`/api/games/${id}/export`)).formats)))) return;
  const links = FORMATS.filter((format) => available.includes(format)).map((format) => {
    const query = STILLS.includes(format) && actions !== undefined ? `?actions=${actions}` : "";
    const href = `/api/games/${id}/export/${format}${query}`;
    return h(
      "a",
      { href, download: "" },
      h("b", {}, t(`format.${format}`)),
      h("small", {}, t(`format.${format}.help`)),
    );
  });
  return dialog(t("action.download"), () => h("div", { class: "downloads" }, links));
}

/** @param {string} problem The daemon's own sentence, which is in English. */
export function damageNote(problem) {
  return h("div", { class: "callout" }, h("b", {}, `${t("notice.damaged")} `), technical(`${problem}.`));
}
