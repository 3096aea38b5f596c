// The engine's view of a game: each side's prospects, and the moments that mattered most.

import { get } from "../lib/api.js";
import { ARMIES, playerName, sideName } from "../lib/armies.js";
import { attempt } from "../lib/attempt.js";
import { button, card, h, region } from "../lib/dom.js";
import { actionText, moveText } from "../lib/notation.js";
import { percent, t } from "../text/index.js";
import { armyChart } from "./chart.js";

/** @import { Analysis, Review } from "../lib/types.js" */

const POLL_MS = 400;

/**
 * @param {Review} game
 * @param {Analysis} analysis
 * @param {Analysis["moments"][number]} moment
 */
function momentText(game, { assessments }, { index, better }) {
  const [move, { turn, swing }] = [game.moves[index], assessments[index]];
  const verdict =
    turn && t(`analysis.${turn.kind}`, { name: playerName(game.names, turn.army), better: actionText(better ?? "") });
  const change =
    swing &&
    t("analysis.swing", {
      name: sideName(game, swing.army),
      before: percent(swing.before, 0),
      after: percent(swing.after, 0),
    });
  return `${move.round}. ${moveText(move)}${verdict ? `: ${verdict}` : ""}. ${change ?? ""}`;
}

/**
 * @param {Review} game
 * @param {(step: number) => void} show
 * @param {AbortSignal} closed
 */
export function analysisPanel(game, show, closed) {
  const [body, route] = [h("div", { class: "stack" }), `/api/games/${game.id}/analysis`];
  const draw = region(body);
  /** @type {ReturnType<typeof armyChart> | null} */
  let chart = null;
  let current = 0;

  /** @param {Analysis} analysis */
  function report(analysis) {
    // The game on the board may have gone on since the review was opened.
    const assessments = analysis.assessments.slice(0, game.moves.length);
    const moments = analysis.moments.filter(({ index }) => index < game.moves.length);
    const partners = game.sides[0].length;
    const prospects = [assessments[0], ...assessments].map((it) => it.prospects.map((chance) => chance * partners));
    chart = armyChart(
      { armies: partners > 1 ? "sw" : game.armies, names: ARMIES.map((army) => sideName(game, army)) },
      prospects,
      {
        title: t("analysis.prospects"),
        format: (chance) => percent(chance, 0),
        show,
        marks: moments.map(({ index }) => index + 1),
      },
    );
    chart.update(current);
    const items = moments.map((moment) =>
      h(
        "li",
        { class: assessments[moment.index].turn?.kind },
        button(momentText(game, analysis, moment), () => show(moment.index + 1)),
      ),
    );
    const list = items.length
      ? [h("p", { class: "quiet" }, t("analysis.moments")), h("ol", { class: "moments ranked" }, items)]
      : [h("p", { class: "quiet" }, t("analysis.calm"))];
    return [h("p", { class: "quiet" }, t("analysis.prospects")), chart.element, ...list];
  }

  const offer = () => draw(button(t("analysis.start"), analyse, { disabled: !game.moves.length }));
  async function analyse() {
    const bar = h("progress", { max: game.moves.length, value: 0 });
    draw(h("label", { class: "field" }, h("span", { role: "status" }, t("analysis.busy")), bar));
    const ask = () =>
      get(`${route}/progress`, closed).then(
        ({ done }) => (bar.value = done ?? bar.value),
        () => {},
      );
    const polling = setInterval(ask, POLL_MS);
    const isDone = await attempt(async () => {
      const analysis = await get(route, closed);
      draw(report(analysis));
    });
    clearInterval(polling);
    if (!isDone) offer();
  }

  offer();
  if (game.moves.length) attempt(async () => (await get(`${route}/progress`, closed)).kept && analyse());
  /** @param {number} step */
  const update = (step) => {
    current = step;
    chart?.update(step);
  };
  return { element: card(t("analysis.title"), body), update };
}
