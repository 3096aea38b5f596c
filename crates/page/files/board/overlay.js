// Arrows and small labels over the board, in units of a square.

import { svg } from "../lib/dom.js";
import { placeOf } from "./geometry.js";

/**
 * @typedef {{action: string, colour: string, kind: "best" | "good" | "threat"}} Arrow
 * @typedef {{arrows: Arrow[], labels: Record<string, string>}} Overlay
 */

const WIDTHS = { best: 0.13, good: 0.07, threat: 0.07 };

/**
 * @param {Arrow} arrow
 * @param {number} seat
 */
function arrowMark({ action, colour, kind }, seat) {
  const [[x, y], [toX, toY]] = (action.match(/[a-o]\d+/g) ?? []).map((site) => placeOf(site, seat));
  const [tip, width] = [Math.hypot(toX - x, toY - y) - 0.1, WIDTHS[kind]];
  const [neck, wing] = [tip - 0.3 - width, width + 0.16];
  return svg("path", {
    class: `arrow ${kind}`,
    "data-action": action,
    fill: colour,
    transform: `translate(${x + 0.5} ${y + 0.5}) rotate(${(Math.atan2(toY - y, toX - x) * 180) / Math.PI})`,
    d: `M.25 ${-width}H${neck}V${-wing}L${tip} 0L${neck} ${wing}V${width}H.25z`,
  });
}

/**
 * @param {Overlay} overlay
 * @param {number} seat
 */
export function overlayMarks({ arrows, labels }, seat) {
  const texts = Object.entries(labels).map(([site, label]) => {
    const [column, row] = placeOf(site, seat);
    return svg("text", { class: "chance", transform: `translate(${column + 0.5} ${row + 0.95}) scale(.0078)` }, label);
  });
  return [...arrows.toReversed().map((arrow) => arrowMark(arrow, seat)), ...texts];
}
