// Each army's risk from Cthulhu, and the game's throws beside what fair dice would give.

import { ARMIES, emblem, playerName } from "../lib/armies.js";
import { h, svg } from "../lib/dom.js";
import { number, percent, t } from "../text/index.js";

/** @import { Game, Odds } from "../lib/types.js" */

/**
 * @param {Game} game
 * @param {Odds} odds
 */
function riskTable(game, odds) {
  const head = ["seat.player", "odds.piece", "odds.king", "odds.pawns"].map((key) => h("th", { scope: "col" }, t(key)));
  const rows = [...game.state.living].map((army) => {
    const { piece, king, pawns } = odds.risks[ARMIES.indexOf(army)];
    const cells = [percent(piece), percent(king), number(pawns, 2)].map((text) => h("td", {}, text));
    return h("tr", {}, h("th", { scope: "row" }, emblem(army), playerName(game.names, army)), cells);
  });
  return h(
    "table",
    { class: "risks" },
    h("caption", {}, t("odds.risks")),
    h("thead", {}, h("tr", {}, head)),
    h("tbody", {}, rows),
  );
}

/** @param {Odds["sums"]} sums */
function sumChart(sums) {
  const [step, height] = [26, 80];
  const scale = height / Math.max(1, ...sums.flatMap(({ seen, expected }) => [seen, expected]));
  const bars = sums.map(({ sum, seen, expected }, index) => [
    svg("rect", {
      class: "seen",
      x: index * step + 5,
      width: step - 10,
      y: height - seen * scale,
      height: seen * scale,
    }),
    svg("path", { class: "expected", d: `M${index * step + 1} ${height - expected * scale}h${step - 2}` }),
    svg("text", { x: (index + 0.5) * step, y: height + 15, "text-anchor": "middle" }, sum),
  ]);
  const label = sums
    .map(({ sum, seen, expected }) => t("odds.sum", { sum, seen, expected: number(expected, 1) }))
    .join("; ");
  const chart = svg(
    "svg",
    { class: "chart", viewBox: `0 -4 ${sums.length * step} ${height + 24}`, role: "img", "aria-label": label },
    bars,
  );
  return h("figure", {}, h("figcaption", {}, t("odds.sums")), chart);
}

/**
 * @param {Game} game
 * @param {Odds} odds
 */
export function oddsReport(game, odds) {
  return [h("p", { class: "quiet" }, t("odds.squares")), riskTable(game, odds), sumChart(odds.sums)];
}
