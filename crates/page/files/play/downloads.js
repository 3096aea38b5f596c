import { get } from "../lib/api.js";
import { attempt } from "../lib/attempt.js";
import { dialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { recall } from "../lib/preferences.js";
import { technical } from "../text/faults.js";
import { language, t } from "../text/index.js";

const FORMATS = ["pgn", "html", "gif", "png", "svg", "json", "actions", "trace"];
const STILLS = ["png", "svg"];

/**
 * What is for people comes in the page's language, and as seen from the seat that the board is turned to.
 * @param {string} format
 * @param {string} route
 * @param {Record<string, string>} query
 */
function link(format, route, query) {
  const href = `${route}/${format}?${new URLSearchParams({ ...query, lang: language(), seat: recall("seat") ?? "s" })}`;
  return h("a", { href, download: "" }, h("b", {}, t(`format.${format}`)), h("small", {}, t(`format.${format}.help`)));
}

/** @param {string} position */
export function offerPicture(position) {
  const links = STILLS.map((format) => link(format, "/api/picture", { position }));
  return dialog(t("export.picture"), () => h("div", { class: "downloads" }, links));
}

/**
 * @param {string} id
 * @param {number} [actions] A picture shows the position after this many.
 */
export async function offerDownloads(id, actions) {
  let available = /** @type {string[]} */ ([]);
  if (!(await attempt(async () => (available = (await get(`/api/games/${id}/export`)).formats)))) return;
  const links = FORMATS.filter((format) => available.includes(format)).map((format) =>
    link(
      format,
      `/api/games/${id}/export`,
      STILLS.includes(format) && actions !== undefined ? { actions: `${actions}` } : {},
    ),
  );
  return dialog(t("action.download"), () => h("div", { class: "downloads" }, links));
}

/** @param {string} problem The daemon's own sentence, which is in English. */
export function damageNote(problem) {
  return h("div", { class: "callout" }, h("b", {}, `${t("notice.damaged")} `), technical(`${problem}.`));
}
