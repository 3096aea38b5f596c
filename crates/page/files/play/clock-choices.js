// A new game's clocks: one time control for all, unless somebody asks for more.

import { ARMIES } from "../lib/armies.js";
import { field, h, offer, select } from "../lib/dom.js";
import { t } from "../text/index.js";
import { SHORT_GAME_ROUNDS } from "./house.js";

/** @import { Game } from "../lib/types.js" */

const HOUR_SECONDS = 3600;
/** No clock runs while the dice are thrown and Cthulhu is moved. */
const LANDING_SECONDS = 10;
const USUAL = { base_seconds: 1200, increment_seconds: 5, delay_seconds: 0 };

/**
 * @param {string} whose An army's letter, or `all`.
 * @param {Game["time_controls"][number]} control
 */
function clockFields(whose, control) {
  const { base_seconds: base, increment_seconds: increment, delay_seconds: delay } = control ?? USUAL;
  const number = { type: "number", required: true };
  const minutes = h("input", {
    ...number,
    name: `minutes-${whose}`,
    min: 0.05,
    max: 1440,
    step: "any",
    value: Number((base / 60).toFixed(3)),
  });
  const seconds = h("input", { ...number, name: `increment-${whose}`, min: 0, max: 3600, value: delay || increment });
  const kinds = ["increment", "delay"].map((kind) => [kind, t(`new.bonus.${kind}`)]);
  const element = h(
    "fieldset",
    { class: "clock-fields" },
    field(t("new.minutes"), minutes),
    field(t("new.increment"), seconds),
    field(t("new.bonus"), select(`bonus-${whose}`, kinds, delay ? "delay" : "increment")),
  );
  return { element, minutes, seconds };
}

/** @param {Game} last Its clocks carry over. */
export function clockChoices({ time_controls: controls }) {
  const used = controls.filter(Boolean);
  const timed = h("input", { type: "checkbox", name: "timed", checked: used.length > 0 });
  const apart = h("input", {
    type: "checkbox",
    name: "apart",
    checked: new Set(used.map((it) => JSON.stringify(it))).size > 1,
  });
  const [all, own] = [
    clockFields("all", used[0]),
    ARMIES.map((army, seat) => clockFields(army, controls[seat] ?? used[0])),
  ];
  const asking = h("fieldset", {}, h("label", { class: "check" }, apart, t("new.clocks.apart")));
  let fittedFor = /** @type {number | null | undefined} */ (undefined);
  /** @param {number | null} armies How many play, if it is the short game. */
  const adapt = (armies) => {
    // What has been typed or carried over stays, until the kind of game changes.
    if (armies && armies !== fittedFor && (fittedFor !== undefined || !timed.checked)) {
      const share = (HOUR_SECONDS - SHORT_GAME_ROUNDS * LANDING_SECONDS) / armies;
      for (const { minutes, seconds } of [all, ...own]) {
        seconds.value = String(USUAL.increment_seconds);
        minutes.value = String(Math.floor((share - SHORT_GAME_ROUNDS * USUAL.increment_seconds) / 60));
      }
    }
    fittedFor = armies;
    offer(asking, timed.checked);
    offer(all.element, timed.checked && !apart.checked);
    own.forEach(({ element }) => offer(element, timed.checked && apart.checked));
  };
  const element = h("div", {}, h("label", { class: "check" }, timed, t("new.clocks")), all.element, asking);
  return { element, bySeat: own.map((fields) => fields.element), adapt };
}

/** @param {FormData} data */
export function readClocks(data) {
  return ARMIES.map((army) => {
    const whose = data.has("apart") ? army : "all";
    if (!data.has(`minutes-${whose}`) || !data.has(`name-${army}`)) return null;
    return {
      base_seconds: Math.round(Number(data.get(`minutes-${whose}`)) * 60),
      [`${data.get(`bonus-${whose}`)}_seconds`]: Number(data.get(`increment-${whose}`)),
    };
  });
}
