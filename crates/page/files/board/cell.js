// One site of the board: what is drawn on it, and what a screen reader says of it.

import { colourOf, pieceMarkup, pieceName } from "../lib/armies.js";
import { store } from "../lib/store.js";
import { percent, t } from "../text/index.js";
import { brightened, heatMark, lightMarks } from "./marks.js";

/**
 * @import { CornerButton, Light, Move, Odds, State } from "../lib/types.js"
 * @typedef {{state: State, lights: Record<string, Light>, held?: string | null, odds?: Odds | null,
 *   trail?: string[], hasButtons?: boolean}} Scene `trail` is a line through squares.
 * @typedef {{markup: string, label: string}} Look
 */

const PILLAR = '<path d="M24 18h52M24 82h52M34 27v46M50 27v46M66 27v46" stroke="#7d8c86" stroke-width="9"/>';
const CENTRE = '<circle cx="50" cy="50" r="42" fill="none" stroke="#587a6c" stroke-width="5" stroke-dasharray="14 8"/>';

/** @param {string} site */
export function buttonAt(site) {
  return store.layout.buttons.find((button) => button.site === site);
}

/** @param {string} meaning */
export function legendLight(meaning) {
  return /** @type {Light} */ (store.layout.legend.find((light) => light.meaning === meaning));
}

/** @param {Move | undefined} move */
export function lastMoveLights(move) {
  const light = { meaning: "last-move", colour: colourOf(move?.by ?? "@"), beat: "steady" };
  return move?.from && move.to ? { [move.from]: light, [move.to]: light } : {};
}

/** @param {string} site */
export function groundOf(site) {
  const { temples, pillars } = store.layout;
  if (buttonAt(site)) return "corner";
  if (temples.includes(site)) return "temple";
  if (pillars.includes(site)) return "pillar";
  return (site.charCodeAt(0) + Number(site.slice(1))) % 2 ? "light" : "dark";
}

/**
 * @param {string} button
 * @param {Light} [light]
 */
export function buttonMarkup(button, light) {
  const isBright = light && !["dim-lamp"].includes(light.meaning);
  const lamp =
    light &&
    `<circle class="${light.beat}" cx="50" cy="50" r="40" fill="${brightened(light.colour)}" fill-opacity="${isBright ? 0.9 : 0.25}"/>`;
  const cap = '<circle cx="50" cy="50" r="40" fill="#22332f" stroke="#4a625b" stroke-width="4"/>';
  return `${cap}${lamp ?? ""}<use href="#button-${button}" width="100" height="100" fill="${isBright ? "#101a19" : "#b4c6be"}"/>`;
}

/**
 * @param {string} site
 * @param {Scene} scene
 * @returns {Look}
 */
export function lookOf(site, { state, lights, odds, hasButtons }) {
  const [light, button] = [lights[site], buttonAt(site)];
  const meaning = light && t(`light.${light.meaning}`);
  if (button && !hasButtons) return { markup: "", label: t("corner.empty") };
  if (button) {
    const name = t("corner.of", { army: t(`army.${button.army}`), button: button.button.toUpperCase() });
    return { markup: buttonMarkup(button.button, light), label: meaning ? `${name}, ${meaning}` : name };
  }
  const [piece, ground, temple] = [state.pieces[site], groundOf(site), store.layout.temples.indexOf(site) + 1];
  const { under, over } = lightMarks(light);
  const ways = odds?.squares[site];
  const chance = odds && ways ? percent(ways / odds.outcomes) : "";
  const templeBox = piece ? 'width="32" height="32"' : 'x="12" y="12" width="76" height="76"';
  const markup = [
    odds && ways && heatMark(ways / Math.max(...Object.values(odds.squares))),
    under,
    ground === "pillar" && PILLAR,
    site === store.layout.centre && CENTRE,
    temple && `<use href="#temple-${temple}" color="#4b2f78" ${templeBox}/>`,
    piece && `<g class="piece">${pieceMarkup(piece, state)}</g>`,
    over,
    chance && `<text class="chance" x="50" y="${piece ? 94 : 62}">${chance.replace(/\s?%/, "")}</text>`,
  ];
  const isRuin = piece && /^[swne]/.test(piece) && !state.living.includes(piece[0]);
  const label = [
    site,
    piece && pieceName(piece),
    isRuin && t("square.ruin"),
    temple && t("square.temple", { number: temple }),
    ground === "pillar" && t("square.pillar"),
    meaning,
    chance,
  ];
  return { markup: markup.filter(Boolean).join(""), label: label.filter(Boolean).join(", ") };
}
