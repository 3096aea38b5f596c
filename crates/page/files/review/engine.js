// The engine's view of the position on show. It answers at once, and then looks deeper.

import { get, isFault } from "../lib/api.js";
import { ARMIES, colourOf, emblem, playerName } from "../lib/armies.js";
import { button, card, h, region } from "../lib/dom.js";
import { recall, remember } from "../lib/preferences.js";
import { either } from "../lib/signals.js";
import { explain } from "../text/faults.js";
import { percent, t } from "../text/index.js";
import { wordsOf } from "./verdict.js";

/** @import { Arrow } from "../board/overlay.js" */
/** @import { Advice, Review } from "../lib/types.js" */
/** @import { Excursion } from "./tree.js" */

/** A step that follows another so soon may be from a held key, and waits as long before it asks. */
const SETTLE_MS = 80;
/** A browser lets a stopped worker run on for seconds, so a long search begins only for a reader who stays. */
const DWELL_MS = [0, 0, 700, 700];
const MOVE_COLOUR = "#14702f";

/**
 * @param {Review} game
 * @param {Excursion} line
 * @param {number} effort
 * @param {AbortSignal} [signal]
 * @returns {Promise<Advice>}
 */
export function advise(game, { step, actions, played }, effort, signal) {
  const query = new URLSearchParams({
    after: `${step}`,
    actions: actions.slice(0, played).join(" "),
    effort: `${effort}`,
  });
  return get(`/api/games/${game.id}/engine?${query}`, signal);
}

/**
 * @param {Review} game
 * @param {import("../board/board.js").Board} board
 * @param {(line: Excursion) => void} open
 * @param {AbortSignal} closed
 */
export function enginePanel(game, board, open, closed) {
  const body = h("div", { class: "stack advice" });
  const drawBody = region(body);
  let [asked, advice, asking] = [
    /** @type {Excursion | null} */ (null),
    /** @type {Advice | null} */ (null),
    new AbortController(),
  ];
  let lastAsked = -Infinity;
  const switches = ["on", "threats", "meals"].map((name) => {
    const checked = (recall(`engine.${name}`) ?? String(name === "on")) === "true";
    const tick = h("input", { type: "checkbox", checked });
    tick.addEventListener("change", () => {
      remember(`engine.${name}`, String(tick.checked));
      if (advice && isOn()) draw();
      else study(asked);
    });
    return { tick, label: h("label", { class: "check" }, tick, t(`engine.${name}`)) };
  });
  const isOn = () => switches.some(({ tick }) => tick.checked);
  const element = card(
    t("engine.title"),
    h(
      "div",
      { class: "row ticks" },
      switches.map(({ label }) => label),
    ),
    body,
  );

  function draw() {
    const [showsMoves, showsThreats, showsMeals] = switches.map(({ tick }) => tick.checked);
    const [moves, threats] = [(showsMoves && advice?.moves) || [], (showsThreats && advice?.threats) || []];
    /** @type {Arrow[][]} */
    const arrows = [
      moves.map(({ line }, place) => ({ action: line.actions[0], colour: MOVE_COLOUR, kind: place ? "good" : "best" })),
      threats.map(({ line, army }) => ({ action: line.actions[0], colour: colourOf(army), kind: "threat" })),
    ];
    const meals = Object.entries((showsMeals && advice?.meals) || {});
    board.mark({
      arrows: arrows.flat(),
      labels: Object.fromEntries(meals.map(([site, chance]) => [site, percent(chance)])),
    });
    if (!advice || !asked) return drawBody([]);
    const [{ prospects, depth }, { step, actions, played }] = [advice, asked];
    const standing = [...game.armies].map((army) =>
      h(
        "li",
        {},
        emblem(army),
        h("span", {}, playerName(game.names, army)),
        h("b", {}, percent(prospects[ARMIES.indexOf(army)] * game.sides[0].length, 0)),
      ),
    );
    const lines = moves.map(({ chance, line }, place) => {
      const play = () => open({ step, actions: [...actions.slice(0, played), ...line.actions], played: played + 1 });
      return h(
        "li",
        {},
        button(`${percent(chance, 0)} · ${wordsOf(line)}`, play, {
          "data-key": `best ${place}`,
          title: t("engine.harmless"),
        }),
      );
    });
    const warnings = threats.map(({ army, line }) =>
      h("li", {}, t("engine.threat", { name: playerName(game.names, army), move: wordsOf(line) })),
    );
    drawBody([
      showsMoves && h("ul", { class: "standing" }, standing),
      lines.length > 0 && h("ol", { class: "moments best" }, lines),
      showsThreats && h("ul", { class: "threats" }, warnings.length ? warnings : h("li", {}, t("engine.no-threats"))),
      showsMoves && depth > 0 && h("small", {}, t("engine.depth", { depth })),
    ]);
  }

  /** @param {Excursion | null} line With none, the engine is hidden. */
  async function study(line) {
    asking.abort();
    [asked, advice, asking, element.hidden] = [line, null, new AbortController(), !line];
    body.classList.toggle("on", switches[0].tick.checked);
    draw();
    if (!line || !isOn()) return;
    const signal = either(closed, asking.signal);
    const isHurried = performance.now() - lastAsked < SETTLE_MS;
    lastAsked = performance.now();
    if (isHurried) await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
    try {
      for (let [effort, deepens] = [0, true]; deepens && !signal.aborted; effort++) {
        if (DWELL_MS[effort]) await new Promise((resolve) => setTimeout(resolve, DWELL_MS[effort]));
        if (signal.aborted) return;
        const answer = await advise(game, line, effort, signal);
        if (signal.aborted) return;
        [advice, deepens] = [answer, answer.deepens];
        draw();
      }
    } catch (error) {
      if (!isFault(error, "cancelled") && !advice) drawBody(h("small", {}, explain(error)));
    }
  }

  return { element, study, isStudying: () => asked !== null };
}
