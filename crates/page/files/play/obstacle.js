// The answers to the board's question, and the switches that it has found wrong, in words.

import { t } from "../text/index.js";

/** @import { BoardStatus } from "../lib/types.js" */

/**
 * The label of one answer to the board's question.
 * @param {BoardStatus} board
 * @param {string} square
 */
export function answerText({ obstacle }, square) {
  return t(obstacle?.kind === "where-to" ? "answer.to" : "answer.on", { square });
}

/**
 * The switches that the board has found bad, and the other squares that play goes on past.
 * @param {BoardStatus} board
 */
export function troubleText({ dead, stuck_in_play: stuck, unsteady, standing }) {
  const bad = [...dead, ...stuck, ...unsteady];
  const kinds = { dead, stuck, unsteady, standing: standing.filter((square) => !bad.includes(square)) };
  return Object.entries(kinds)
    .filter(([, squares]) => squares.length)
    .map(([kind, squares]) => t(`trouble.${kind}`, { squares: listed(squares) }))
    .join(" ");
}

/** @param {string[]} squares */
function listed(squares) {
  const MOST_NAMED = 6;
  return squares.slice(0, MOST_NAMED).join(", ") + (squares.length > MOST_NAMED ? "…" : "");
}
