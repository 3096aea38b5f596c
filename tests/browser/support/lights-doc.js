// docs/lights.md and its pictures, from the page's legend and the board's own table of lights.

import { lightMarks } from "../../../crates/page/files/board/marks.js";
import { TEXTS } from "../../../crates/wording/catalogue/index.js";
import { BUTTON_ROWS, GROUPS, LOOKS, colourKey } from "../../../crates/page/files/text/legend.js";
import { Daemon } from "./daemon.js";

/** @import { Layout, Light } from "../../../crates/page/files/lib/types.js" */

/** @param {string} key */
const english = (key) => TEXTS[key][0];

/** @param {string[][]} rows The first is the head. */
function table([head, ...rows]) {
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/**
 * The LED, and beside it the page's mark.
 * @param {Light} light
 */
function picture(light) {
  const { under, over } = lightMarks(light);
  const pulse =
    light.beat === "slow"
      ? `<animate attributeName="opacity" values="1;.6" calcMode="discrete" dur="1s" repeatCount="indefinite"/>`
      : "";
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 210 100" width="84" height="40">
<rect width="100" height="100" fill="#000"/><circle cx="50" cy="50" r="34" fill="${light.colour}" stroke="#555" stroke-width="2">${pulse}</circle>
<svg x="110" width="100" height="100"><rect width="100" height="100" fill="#e0d9bf"/>${under}${over}</svg>
</svg>
`;
}

/** @returns {Promise<Layout>} */
export async function currentLayout() {
  const daemon = new Daemon();
  try {
    return await (await daemon.start()).get("/api/layout");
  } finally {
    await daemon.close();
  }
}

/**
 * @param {Layout} layout
 * @returns {[path: string, text: string][]}
 */
export function lightsFiles(layout) {
  const { legend } = layout;
  /** @param {Light} light */
  const lightRow = (light) => {
    const name = english(`light.${light.meaning}`);
    const look = `${english(colourKey(light, legend))}, ${english(`beat.${light.beat}`)}`;
    return [`![${name}](images/lights/${light.meaning}.svg)`, name, look, english(`light.${light.meaning}.help`)];
  };
  const groups = Object.entries(GROUPS).flatMap(([group, meanings]) => {
    const lights = meanings.flatMap((meaning) => legend.filter((light) => light.meaning === meaning));
    return [
      `## ${english(`lights.${group}`)}`,
      table([["LED, screen", "Light", "Look", "Meaning"], ...lights.map(lightRow)]),
    ];
  });
  const columns = ["press", "hold", "lamp"];
  const buttons = BUTTON_ROWS.map(([name, when]) => [
    name.toUpperCase(),
    english(`when.${when}`),
    ...columns.map((column) => english(`${name}.${when}.${column}`)),
  ]);
  const blocks = [
    "<!-- Written by `npm run lights` in tests/browser, from crates/wording/catalogue/legend.js. -->",
    `# ${english("lights.title")}`,
    `${english("lights.intro")} The pictures show South’s colour where a light takes its owner’s. The page’s Lights tab has the same, in Spanish too.`,
    table([
      ["Colour", "A hand"],
      ...Object.keys(LOOKS).map((colour) => [english(`colour.${colour}`), english(`look.${colour}`)]),
    ]),
    ...groups,
    `## ${english("corner.title")}`,
    english("corner.intro"),
    table([["button", "when", ...columns].map((column) => english(`corner.${column}`)), ...buttons]),
    english("corner.more"),
  ];
  /** @type {[string, string][]} */
  const pictures = legend.map((light) => [`docs/images/lights/${light.meaning}.svg`, picture(light)]);
  return [["docs/lights.md", `${blocks.join("\n\n")}\n`], ...pictures];
}
