// How the lights and corner buttons are grouped and named, for the page and for docs/lights.md.

import { brightened, channels } from "../board/marks.js";

/** @import { Light } from "../lib/types.js" */

export const GROUPS = {
  hand: ["lifted", "move", "capture", "risky", "risky-capture", "attack-line", "out-of-turn", "no-move"],
  position: ["last-move", "check", "attacker", "attacked", "fallen", "ruin", "last-round", "ended"],
  cthulhu: ["dice-line", "throw-again", "landing", "meal", "odds", "held", "summons", "doomed"],
  chores: ["put", "take-off", "replace", "names", "doubt", "advice", "standing", "refused", "awaited", "nearly-full"],
  lamps: ["lamp", "dim-lamp", "press", "pairing", "low-time", "chosen"],
};

/** The five things that a hand does, each by its colour and a light that has it. */
export const LOOKS = { green: "put", red: "take-off", yellow: "no-move", white: "doubt", cyan: "landing" };

/** Each is a button and a moment. */
export const BUTTON_ROWS = [
  ["go", "lobby"],
  ["pick", "lobby"],
  ["pause", "lobby"],
  ["flag", "lobby"],
  ["go", "clearing"],
  ["go", "play"],
  ["pick", "play"],
  ["pause", "play"],
  ["flag", "play"],
  ["pick", "paused"],
  ["pause", "paused"],
  ["flag", "paused"],
  ["go", "over"],
];

const HUES = {
  white: "#ffffff",
  green: "#00ff00",
  red: "#ff0000",
  yellow: "#ffdd00",
  cyan: "#00ffff",
  violet: "#7000ff",
};

/**
 * The text that names a light's colour. The legend shows each light that takes an owner's colour as it does the lamp.
 * @param {Light} light
 * @param {Light[]} legend
 */
export function colourKey(light, legend) {
  if (light.meaning === "odds") return "colour.heat";
  const own = brightened(legend.find(({ meaning }) => meaning === "lamp")?.colour ?? "#000000");
  const shown = channels(brightened(light.colour));
  /** @type {(hue: string) => number} */
  const distance = (hue) => Math.hypot(...channels(hue).map((part, index) => part - shown[index]));
  const [[nearest]] = Object.entries({ ...HUES, own }).sort(([, one], [, other]) => distance(one) - distance(other));
  return `colour.${nearest}`;
}
