// A line for each army through the game, with a cursor at the move on show.

import { ARMIES, colourOf, playerName } from "../lib/armies.js";
import { h, svg } from "../lib/dom.js";

const [WIDTH, HEIGHT, MARGIN] = [270, 100, 34];
/** So that no army is told by its colour alone. */
const DASHES = ["none", "7 3", "2 3", "9 3 2 3"];

/**
 * @param {{armies: string, names: string[]}} game
 * @param {number[][]} values For each step, a value for each army.
 * @param {{title: string, format: (value: number) => string, show: (step: number) => void, marks?: number[], steps?: number}} options
 *   There may be more `steps` than have values yet.
 */
export function armyChart(game, values, { title, format, show, marks = [], steps = values.length }) {
  const most = values.reduce((high, row) => Math.max(high, ...row), 0) || 1;
  const last = Math.max(1, steps - 1);
  /** @type {(step: number) => number} */
  const x = (step) => (step * WIDTH) / last;
  /** @type {(army: string) => import("../lib/dom.js").Attributes} */
  const stroke = (army) => ({
    class: "line",
    stroke: colourOf(army),
    "stroke-dasharray": DASHES[ARMIES.indexOf(army)],
  });
  const lines = [...game.armies].map((army) => {
    const points = values.map(
      (row, step) => `${x(step).toFixed(1)},${(HEIGHT * (1 - row[ARMIES.indexOf(army)] / most)).toFixed(1)}`,
    );
    return svg("polyline", { ...stroke(army), points: points.join(" ") });
  });
  const rules = [0, 0.5, 1].map((part) => [
    svg("path", { class: "rule", d: `M0 ${HEIGHT * (1 - part)}h${WIDTH}` }),
    svg("text", { x: -4, y: HEIGHT * (1 - part) + 4, "text-anchor": "end" }, format(most * part)),
  ]);
  const cursor = svg("path", { class: "cursor", d: `M0 -4V${HEIGHT + 4}` });
  const flags = marks.map((step) => svg("path", { class: "mark", d: `M${x(step)} ${HEIGHT}l4 7h-8z` }));
  const viewBox = `${-MARGIN} -8 ${WIDTH + MARGIN + 6} ${HEIGHT + 16}`;
  const chart = svg("svg", { class: "chart", viewBox, role: "img", "aria-label": title }, rules, lines, flags, cursor);
  chart.addEventListener("click", ({ clientX, clientY }) => {
    show(
      Math.round((new DOMPoint(clientX, clientY).matrixTransform(chart.getScreenCTM()?.inverse()).x / WIDTH) * last),
    );
  });
  const readings = [...game.armies].map(() => h("b"));
  const key = [...game.armies].map((army, place) => {
    const sample = svg(
      "svg",
      { viewBox: "0 0 24 6", "aria-hidden": true },
      svg("path", { ...stroke(army), d: "M0 3h24" }),
    );
    return h("li", {}, sample, h("span", {}, playerName(game.names, army)), readings[place]);
  });
  /** @param {number} step */
  const update = (step) => {
    cursor.setAttribute("transform", `translate(${x(step)})`);
    [...game.armies].forEach(
      (army, place) =>
        (readings[place].textContent = step < values.length ? format(values[step][ARMIES.indexOf(army)]) : ""),
    );
  };
  return { element: h("div", {}, chart, h("ul", { class: "chart-key" }, key)), update };
}
