// The analysis as a card: each side's prospects as they come, and the moments that mattered most.

import { ARMIES, playerName, sideName } from "../lib/armies.js";
import { button, card, fill, h, region } from "../lib/dom.js";
import { percent, t } from "../text/index.js";
import { armyChart } from "./chart.js";
import { mistakesOf } from "./retry.js";
import { verdictText } from "./verdict.js";

/**
 * @param {import("../lib/types.js").Review} game
 * @param {import("./analysis.js").GameAnalysis} analysis
 * @param {{show: (step: number) => void, retry: (army: string) => void}} review
 */
export function reportPanel(game, analysis, { show, retry }) {
  const [graph, body] = [h("div", {}), h("div", { class: "stack" })];
  const drawBody = region(body);
  const [count, partners] = [game.moves.length, game.sides[0].length];
  let chart = /** @type {ReturnType<typeof armyChart> | null} */ (null);
  let current = 0;

  function summary() {
    const { assessments, moments } = analysis;
    const items = moments.map(({ index }) =>
      h(
        "li",
        { class: assessments[index].turn?.kind },
        button(`${game.moves[index].round}. ${verdictText(game, index, assessments[index])}`, () => show(index + 1)),
      ),
    );
    const retries = [...game.armies].map((army) => {
      const [name, count] = [playerName(game.names, army), mistakesOf(analysis, army).length];
      return analysis.hasEngine && count > 0 && button(t("retry.own", { name, count }), () => retry(army));
    });
    return [
      h("p", { class: "quiet" }, t(items.length ? "analysis.moments" : "analysis.calm")),
      items.length > 0 && h("ol", { class: "moments ranked" }, items),
      ...retries,
    ];
  }

  function draw() {
    const { assessments, moments, state } = analysis;
    const prospects = [...assessments.slice(0, 1), ...assessments].map((it) =>
      it.prospects.map((chance) => chance * partners),
    );
    const sides = { armies: partners > 1 ? "sw" : game.armies, names: ARMIES.map((army) => sideName(game, army)) };
    const [title, marks] = [t("analysis.prospects"), moments.map(({ index }) => index + 1)];
    chart = prospects.length
      ? armyChart(sides, prospects, { title, format: (chance) => percent(chance, 0), show, marks, steps: count + 1 })
      : null;
    chart?.update(current);
    fill(graph, chart && [h("p", { class: "quiet" }, title), chart.element]);
    const done = assessments.length;
    if (state === "done") drawBody(summary());
    else if (state === "offered") drawBody(button(t("analysis.start"), () => analysis.start(), { disabled: !count }));
    else
      drawBody(
        h(
          "label",
          { class: "field" },
          h("span", {}, t("analysis.done", { done, count })),
          h("progress", { max: count, value: done }),
        ),
      );
  }

  /** @param {number} step */
  const update = (step) => {
    current = step;
    chart?.update(step);
  };
  return { element: card(t("analysis.title"), graph, body), draw, update };
}
