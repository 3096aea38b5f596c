// The house rules, as fields and in words.

import { h } from "../lib/dom.js";
import { t } from "../text/index.js";

const SWITCHES = ["truce", "teams", "cleared"];
export const SHORT_GAME_ROUNDS = 40;

/** @param {string} rules As in position text. */
function limitOf(rules) {
  return rules.match(/rounds=(\d+)/)?.[1];
}

/** @param {string} rules */
export function rulesText(rules) {
  const limit = limitOf(rules);
  const names = SWITCHES.filter((rule) => rules.includes(rule)).map((rule) => t(`house.${rule}`));
  return [...names, ...(limit ? [t("house.rounds.count", { count: limit })] : [])].join(", ");
}

/**
 * A game that ends on points has counted one round more than it played.
 * @param {number} round
 * @param {string} rules
 * @param {boolean} isOver
 */
export function roundName(round, rules, isOver) {
  return t("round", { round: round - Number(isOver && limitOf(rules) === String(round - 1)) });
}

/** A tick for each rule, with a line on what it does. */
export function ruleFields() {
  const ticks = Object.fromEntries(
    [...SWITCHES, "rounds"].map((rule) => [rule, h("input", { type: "checkbox", name: `rule-${rule}` })]),
  );
  const limit = h("input", {
    type: "number",
    name: "limit",
    min: 1,
    max: 999,
    required: true,
    value: SHORT_GAME_ROUNDS,
  });
  limit.setAttribute("aria-label", t("house.rounds.label"));
  const rows = Object.entries(ticks).map(([rule, tick]) => {
    const words = h("span", {}, h("b", {}, t(`house.${rule}`)), h("small", {}, t(`house.${rule}.help`)));
    return h("div", { class: "rule" }, h("label", {}, tick, words), rule === "rounds" && limit);
  });
  const element = h("div", { class: "house-rules" }, rows);
  const adapt = () => (limit.disabled = !ticks.rounds.checked);
  element.addEventListener("change", adapt);
  return {
    element,
    ticks,
    read() {
      adapt();
      const chosen = SWITCHES.filter((rule) => ticks[rule].checked && !ticks[rule].disabled);
      return [...chosen, ...(ticks.rounds.checked ? [`rounds=${limit.value}`] : [])].join(",");
    },
    /** @param {string} rules */
    write(rules) {
      for (const [rule, tick] of Object.entries(ticks)) tick.checked = rules.includes(rule);
      limit.value = limitOf(rules) ?? limit.value;
      adapt();
    },
  };
}
