// Actions as the page's language writes them.

import { inLetters, t } from "../text/index.js";

/** @import { Move } from "./types.js" */

/** @type {Record<number, string>} By PGN's numbers. */
export const SIGNS = { 1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!" };
/** @type {Record<number, string>} */
const VERDICTS = { 7: "□", 10: "=", 13: "∞", 14: "⩲", 15: "⩱", 16: "±", 17: "∓", 18: "+−", 19: "−+" };

/** @param {string} text As the host writes it: `Nk1-j3`, `@h8` or `resign-s`. */
export function actionText(text) {
  const declared = text.match(/^(resign|flag|draw)\b/)?.[1];
  return declared ? t(`move.${declared}`) : inLetters(text);
}

/** @param {Move} move */
export function moveText({ text, marks }) {
  return actionText(text) + marks.map((mark) => SIGNS[mark] ?? ` ${VERDICTS[mark] ?? `$${mark}`}`).join("");
}

/** @param {Move[]} moves */
export function lineText(moves) {
  const numbered = moves.map((move, index) => (move.round === moves[index - 1]?.round ? "" : `${move.round}.\u00a0`));
  return moves.map((move, index) => numbered[index] + moveText(move)).join(" ");
}
