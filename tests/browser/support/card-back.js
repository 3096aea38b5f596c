// The second side of the seat cards, from the page's legend and the board's own table of lights.

import { brightened } from "../../../crates/page/files/board/marks.js";
import { TEXTS } from "../../../crates/wording/catalogue/index.js";
import { BUTTON_ROWS, GROUPS, colourKey } from "../../../crates/page/files/text/legend.js";

/** @import { Layout, Light } from "../../../crates/page/files/lib/types.js" */

/** One ring for a slow pulse, and two for a fast one. */
const RINGS = /** @type {Record<string, number[]>} */ ({ slow: [6.5], fast: [6.5, 8.5] });

/**
 * @param {Light[]} legend
 * @param {number} language
 */
function side(legend, language) {
  /** @type {(key: string) => string} */
  const say = (key) => TEXTS[key][language].replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  /** @param {Light} light */
  const entry = (light) => {
    const colour = colourKey(light, legend);
    const paint = colour === "colour.own" ? "var(--army)" : brightened(light.colour);
    const rings = (RINGS[light.beat] ?? []).map((radius) => `<circle r="${radius}" fill="none" stroke="#fff"/>`);
    const led = `<svg viewBox="-10 -10 20 20" aria-hidden="true"><circle r="10"/><circle r="5" fill="${paint}"/>${rings.join("")}</svg>`;
    const name = `light.${light.meaning}`;
    return `<p>${led}<b>${say(name)}.</b> <i>${say(colour)}, ${say(`beat.${light.beat}`)}.</i> ${say(`${name}.help`)}</p>`;
  };
  const groups = Object.entries(GROUPS).flatMap(([group, meanings]) => [
    `<h3>${say(`lights.${group}`)}</h3>`,
    ...meanings.flatMap((meaning) => legend.filter((light) => light.meaning === meaning)).map(entry),
  ]);
  /** @type {(tag: string, cells: string[]) => string} */
  const row = (tag, cells) => `<tr>${cells.map((cell) => `<${tag}>${cell}</${tag}>`).join("")}</tr>`;
  const head = ["when", "button", "press", "hold"].map((column) => say(`corner.${column}`));
  const buttons = BUTTON_ROWS.map(([name, when]) =>
    row("td", [say(`when.${when}`), name.toUpperCase(), say(`${name}.${when}.press`), say(`${name}.${when}.hold`)]),
  );
  return [
    "<!-- Written by `npm run lights` in tests/browser, from crates/wording/catalogue/legend.js. -->",
    `<h2>${say("lights.title")}</h2>`,
    `<div class="lights">\n${groups.join("\n")}\n</div>`,
    `<h2>${say("corner.title")}</h2>`,
    `<table>\n${[row("th", head), ...buttons].join("\n")}\n</table>`,
    `<p>${say("corner.more")}</p>\n`,
  ].join("\n");
}

/**
 * @param {Layout} layout
 * @returns {[path: string, text: string][]}
 */
export function cardBacks({ legend }) {
  return ["en", "es"].map((code, index) => [`crates/render/assets/card-back-${code}.html`, side(legend, index)]);
}
