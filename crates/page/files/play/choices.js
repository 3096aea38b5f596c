// The fields that a new game and a game in play have in common.

import { ARMIES, colourOf, emblem } from "../lib/armies.js";
import { field, h, select } from "../lib/dom.js";
import { can, store } from "../lib/store.js";
import { t } from "../text/index.js";

/** @typedef {{names: string[], computers: (string | null)[], hints: string[], dice: string}} Choices */

const MAX_NAME_LENGTH = 60;

/**
 * @param {string} army
 * @param {string} value
 */
export function nameInput(army, value) {
  return h("input", { name: `name-${army}`, value, maxlength: MAX_NAME_LENGTH, autocomplete: "off" });
}

/**
 * @param {string} army
 * @param {Choices} choices
 * @param {...HTMLElement} more
 */
export function seatFields(army, { names, computers, hints }, ...more) {
  const index = ARMIES.indexOf(army);
  const players = [["", t("seat.person")], ...store.layout.levels.map((level) => [level, t(`level.${level}`)])];
  const levels = ["off", "legal", "coach"].map((level) => [level, t(`hints.${level}`)]);
  return h(
    "fieldset",
    { class: "seat-fields", style: `--army: ${colourOf(army)}` },
    h("legend", {}, emblem(army), t(`army.${army}`)),
    field(t("seat.name"), nameInput(army, names[index])),
    field(t("seat.played-by"), select(`computer-${army}`, players, computers[index] ?? "")),
    field(t("seat.hints"), select(`hints-${army}`, levels, hints[index])),
    more,
  );
}

/**
 * @param {string} legend
 * @param {string} name
 * @param {string[]} values Each has the texts `name.value` and `name.value.help`.
 * @param {string} chosen
 */
export function radioCards(legend, name, values, chosen) {
  const cards = values.map((value) => {
    const words = h("span", {}, h("b", {}, t(`${name}.${value}`)), h("small", {}, t(`${name}.${value}.help`)));
    return h("label", {}, h("input", { type: "radio", name, value, checked: value === chosen }), words);
  });
  return h("fieldset", { class: "radio-cards" }, h("legend", {}, legend), cards);
}

/** @param {Choices} choices */
export function diceFields({ dice }) {
  const modes = ["press", "automatic", "table", ...(can("camera") ? ["camera"] : [])];
  return radioCards(t("dice.title"), "mode", modes, modes.includes(dice) ? dice : "table");
}

/**
 * @param {FormData} data
 * @returns {Choices}
 */
export function readChoices(data) {
  /** @type {(name: string) => string[]} */
  const byArmy = (name) => ARMIES.map((army) => String(data.get(`${name}-${army}`) ?? ""));
  return {
    names: byArmy("name"),
    computers: byArmy("computer").map((level) => level || null),
    hints: byArmy("hints").map((level) => level || "legal"),
    dice: String(data.get("mode")),
  };
}
