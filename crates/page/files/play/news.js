// What has just happened, for the status card.

import { eventText, playerName } from "../lib/armies.js";
import { t } from "../text/index.js";

/** @import { Game, Move } from "../lib/types.js" */

const MOST_LINES = 4;

/**
 * Whether somebody chose Cthulhu's square in a game whose dice are electronic.
 * @param {Game} game
 * @param {Move} move
 */
export function wasPlacedByHand(game, move) {
  return move.way === "placed" && ["press", "automatic"].includes(game.dice);
}

/**
 * @param {Game} game
 * @param {Move} move
 * @returns {string[]}
 */
export function linesOf(game, move) {
  const lines = move.events.map((event) => eventText(game, event, move.by));
  if (move.by === "@" && move.events[0]?.kind !== "removed")
    lines.unshift(t(move.from === move.to ? "news.stays" : "news.lands", { square: move.to ?? "" }));
  return wasPlacedByHand(game, move) ? [...lines, t("moves.placed")] : lines;
}

/**
 * All since the army to move last moved, since computers play faster than anybody reads.
 * @param {Game} game
 */
export function news(game) {
  const { moves, names, state } = game;
  const own = state.turn === "-" ? moves.length - 2 : moves.findLastIndex(({ by }) => by === state.turn);
  const recent = moves.slice(Math.max(0, own + 1, moves.length - game.armies.length));
  const lines = recent.flatMap((move) => linesOf(game, move));
  if (state.turn === "-") return lines;
  const checked = [...state.checks].filter((army) => army !== state.turn);
  return [...lines, ...checked.map((army) => `${t("status.check", { name: playerName(names, army) })}.`)].slice(
    -MOST_LINES,
  );
}
