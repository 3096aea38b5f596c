// The house rules, as fields and in words. The host lists them, and says which a game has.

import { h } from "../lib/dom.js";
import { store } from "../lib/store.js";
import { t } from "../text/index.js";

/** @import { ChosenRule } from "../lib/types.js" */

export const SHORT_GAME_ROUNDS = 40;

/**
 * @param {ChosenRule[]} rules
 * @param {string} name
 */
export function findRule(rules, name) {
  return rules.find((rule) => rule.name === name);
}

/**
 * As in position text.
 * @param {ChosenRule[]} rules
 */
export function writeRules(rules) {
  return rules.map(({ name, number }) => (number === null ? name : `${name}=${number}`)).join(",");
}

/** @param {ChosenRule[]} rules */
export function rulesText(rules) {
  return rules
    .map(({ name, number: count }) => (count === null ? t(`house.${name}`) : t(`house.${name}.count`, { count })))
    .join(", ");
}

/**
 * A game that ends on points has counted one round more than it played.
 * @param {number} round
 * @param {ChosenRule[]} rules
 * @param {boolean} isOver
 */
export function roundName(round, rules, isOver) {
  return t("round", { round: round - Number(isOver && findRule(rules, "rounds")?.number === round - 1) });
}

/** A tick for each rule, with a line on what it does. */
export function ruleFields() {
  const fields = store.layout.house_rules.map(({ name, most }) => ({
    name,
    tick: h("input", { type: "checkbox", name: `rule-${name}` }),
    limit:
      most === null
        ? null
        : h("input", {
            type: "number",
            name: "limit",
            min: 1,
            max: most,
            required: true,
            value: SHORT_GAME_ROUNDS,
            "aria-label": t(`house.${name}.label`),
          }),
  }));
  const rows = fields.map(({ name, tick, limit }) => {
    const words = h("span", {}, h("b", {}, t(`house.${name}`)), h("small", {}, t(`house.${name}.help`)));
    return h("div", { class: "rule" }, h("label", {}, tick, words), limit);
  });
  const adapt = () => fields.forEach(({ tick, limit }) => limit && (limit.disabled = !tick.checked));
  return {
    element: h("div", { class: "house-rules", onchange: adapt }, rows),
    ticks: Object.fromEntries(fields.map(({ name, tick }) => [name, tick])),
    /** @returns {ChosenRule[]} */
    read() {
      adapt();
      const chosen = fields.filter(({ tick }) => tick.checked && !tick.disabled);
      return chosen.map(({ name, limit }) => ({ name, number: limit && Number(limit.value) }));
    },
    /** @param {ChosenRule[]} rules */
    write(rules) {
      for (const { name, tick, limit } of fields) {
        const rule = findRule(rules, name);
        tick.checked = Boolean(rule);
        if (limit && rule) limit.value = String(rule.number);
      }
      adapt();
    },
  };
}
