// How a light is drawn on a screen. Shapes tell the meanings apart, so that none rests on colour alone.
// docs/lights.md is drawn from this too, so nothing here may need a browser.

/** @import { Light } from "../lib/types.js" */

const INK = "#101a19";

/** @param {string} colour */
export function channels(colour) {
  return [1, 3, 5].map((start) => parseInt(colour.slice(start, start + 2), 16));
}

/**
 * The same hue at full brightness: an LED's dim colour would be nearly black on a screen.
 * @param {string} colour
 */
export function brightened(colour) {
  const parts = channels(colour);
  const most = Math.max(1, ...parts);
  return `#${parts
    .map((part) =>
      Math.round((part * 255) / most)
        .toString(16)
        .padStart(2, "0"),
    )
    .join("")}`;
}

/** @type {(path: string) => string} */
const solid = (path) =>
  `<path d="${path}" fill="currentColor" stroke="${INK}" stroke-width="4" stroke-linejoin="round"/>`;
/** @type {(path: string, width?: number) => string} */
const line = (path, width = 8) =>
  `<g fill="none" stroke-linecap="round" stroke-linejoin="round"><path d="${path}" stroke="${INK}" stroke-width="${width + 6}"/>` +
  `<path d="${path}" stroke="currentColor" stroke-width="${width}"/></g>`;
/** @type {(radius: number) => string} */
const circle = (radius) => `M50 ${50 - radius}a${radius} ${radius} 0 1 0 .01 0z`;

const FRAME = line("M8 8h84v84H8z", 6);
const CORNERS = solid("M2 2h30L2 32zM98 2v30L68 2zM98 98H68l30-30zM2 98V68l30 30z");
const CROSS = line("M24 24l52 52M76 24L24 76");
const TARGET = line(`${circle(36)}M50 6v16M50 78v16M6 50h16M78 50h16`, 6);
const WARNING = `${solid("M50 22l28 50H22z")}<path d="M50 40v15m0 5v6" stroke="${INK}" stroke-width="6"/>`;
const BADGE = `<g transform="translate(36 -16) scale(.8)">${WARNING}</g>`;

/** @type {Record<string, [wash: number, shape: string]>} */
const LOOKS = {
  lifted: [0.6, line("M8 28V8h20M72 8h20v20M92 72v20H72M28 92H8V72", 6)],
  move: [0.2, solid(circle(17))],
  reach: [0.15, line(circle(15), 5)],
  capture: [0.35, CORNERS],
  risky: [0.25, WARNING],
  "risky-capture": [0.35, CORNERS + BADGE],
  attacked: [0.2, BADGE],
  check: [0.7, line(circle(44), 6)],
  attacker: [0.55, line("M50 4l46 46-46 46L4 50z", 4)],
  "attack-line": [0.25, solid("M50 36l14 14-14 14-14-14z")],
  held: [0.3, FRAME],
  "last-move": [0.45, `<path d="M3 3h94v94H3z" fill="none" stroke="${INK}" stroke-opacity=".5" stroke-width="3"/>`],
  "dice-line": [0.65, ""],
  landing: [0.6, TARGET],
  meal: [0.6, TARGET + line("M36 36l28 28M64 36L36 64", 6)],
  put: [0.35, line("M50 28v44M28 50h44")],
  "take-off": [0.35, CROSS],
  replace: [0.35, line("M22 36h56L64 22M78 64H22l14 14", 7)],
  names: [0.4, solid("M4 4h30v42L19 34 4 46z")],
  doubt: [0.5, line("M34 34c0-22 34-22 32 0-1 13-16 12-16 26M50 79v1")],
  summons: [0.5, line("M50 6l12 32 32 12-32 12-12 32-12-32L6 50l32-12z", 4)],
  doomed: [0.5, CROSS + FRAME],
  fallen: [0.4, line("M14 86L86 14", 6)],
  ended: [0.5, solid("M64 28L60 6l11 9 7-12 7 12 11-9-4 22z")],
  advice: [0.55, line(circle(44), 4)],
  "out-of-turn": [0.4, line("M34 28v44M66 28v44")],
  "no-move": [0.4, line(`${circle(30)}M29 71l42-42`, 6)],
  ruin: [0.15, ""],
  "last-round": [0.4, line("M32 22h36L32 78h36z", 5)],
  "nearly-full": [0.4, line("M26 26h48v48H26zM26 42h48M26 58h48", 5)],
  standing: [0.2, line("M10 90h80", 6)],
  refused: [0.4, line("M50 22v38M50 77v1")],
  awaited: [0.4, line("M30 88h1M50 88h1M70 88h1")],
  pairing: [0, solid(circle(30)) + FRAME],
  "low-time": [0, solid("M50 4l46 46-46 46L4 50z")],
  chosen: [0.3, line("M26 52l16 18 32-38")],
  lamp: [0, solid(circle(38))],
  "dim-lamp": [0, `<g opacity=".4">${solid(circle(38))}</g>`],
  press: [0, solid(circle(30)) + line(circle(43), 4)],
};

/**
 * @param {Light | undefined} light
 * @returns {{under: string, over: string}} Markup for beneath a square's piece, and for on top of it.
 */
export function lightMarks(light) {
  if (!light) return { under: "", over: "" };
  if (light.meaning === "odds") return { under: heatMark(Math.max(...channels(light.colour)) / 255), over: "" };
  const [wash, shape] = LOOKS[light.meaning] ?? LOOKS.held;
  /** @type {(markup: string) => string} */
  const lit = (markup) => `<g class="${light.beat}" color="${brightened(light.colour)}">${markup}</g>`;
  return { under: lit(`<path d="M0 0h100v100H0z" fill="currentColor" opacity="${wash}"/>`), over: lit(shape) };
}

/** @param {number} heat From 0 to 1. */
export function heatMark(heat) {
  return `<path d="M0 0h100v100H0z" fill="#00a5b8" opacity="${(0.12 + 0.8 * heat).toFixed(2)}"/>`;
}
