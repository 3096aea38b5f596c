// What a row of the library says of a game, and the form that asks the host to search.

import { resultText } from "../lib/armies.js";
import { field, h, select } from "../lib/dom.js";
import { store } from "../lib/store.js";
import { roundName, rulesText } from "../play/house.js";
import { dateText, t } from "../text/index.js";

/** @import { Summary } from "../lib/types.js" */

/** @param {Summary} game */
export function facts(game) {
  const round = roundName(game.round, game.house_rules, game.over);
  const outcome = game.over ? resultText(game.players, game.winners) : (game.result ?? t("library.unfinished"));
  return [dateText(game.date), rulesText(game.house_rules), round, outcome].filter(Boolean).join(" · ");
}

/**
 * @param {Record<string, string>} first What was last searched for, by the route's names.
 * @param {() => void} oninput
 */
export function searchForm({ q = "", from = "", to = "", seats = "", rule = "" }, oninput) {
  const [label, any] = [t("search.words"), ["", t("search.any")]];
  const rules = store.layout.house_rules.map(({ name }) => [name, t(`house.${name}`)]);
  const controls = {
    q: h("input", { type: "search", placeholder: label, "aria-label": label, value: q, maxlength: 200, oninput }),
    from: h("input", { type: "date", value: from, max: "9999-12-31" }),
    to: h("input", { type: "date", value: to, max: "9999-12-31" }),
    seats: select("seats", [any, ...["2", "3", "4"].map((count) => [count, t(`players.${count}`)])], seats),
    rule: select("rule", [any, ["none", t("search.no-rule")], ...rules], rule),
  };
  const fields = [
    field(t("search.from"), controls.from),
    field(t("search.to"), controls.to),
    field(t("search.seats"), controls.seats),
    field(t("house.title"), controls.rule),
  ];
  return {
    words: controls.q,
    filters: h(
      "details",
      { open: Boolean(from || to || seats || rule), oninput },
      h("summary", {}, t("search.more")),
      h("div", { class: "filters" }, fields),
    ),
    read: () => Object.fromEntries(Object.entries(controls).map(([name, { value }]) => [name, value])),
  };
}
