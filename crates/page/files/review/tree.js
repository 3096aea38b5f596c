// Finds the way in a game's tree of variations.

/** @import { Move, Review } from "../lib/types.js" */

/**
 * @typedef {{index: number, path: number[][]}} Address Of a move, as the routes take it.
 * @typedef {Address & {move: Move}} Branch A move, and where it is.
 * @typedef {{step: number, actions: string[], played: number}} Excursion
 *   A line that parts from the game after `step` actions, and how many of its actions are on the board.
 */

/** @param {Move[]} moves */
export function actionsOf(moves) {
  return moves.map(({ action }) => action);
}

/**
 * The stored moves that a line of actions follows, for as long as it follows any.
 * @param {Review} game
 * @param {number} index
 * @param {string[]} actions
 * @returns {Branch[]}
 */
export function follow(game, index, actions) {
  /** @type {(ways: Branch[][]) => Branch[]} */
  const longest = (ways) => ways.reduce((best, way) => (way.length > best.length ? way : best), []);
  /** @type {(move: Move | undefined, path: number[][], done: number) => Branch[][]} */
  const instead = (move, path, done) =>
    move?.variations.map((line, number) => along(line, path, [number, 0], done)) ?? [];
  /** @type {(line: Move[], outer: number[][], place: number[], done: number) => Branch[]} */
  const along = (line, outer, [number, at], done) => {
    const [move, path] = [line[at], [...outer, [number, at]]];
    if (!move || done === actions.length) return [];
    const onward =
      move.action === actions[done] ? [{ move, index, path }, ...along(line, outer, [number, at + 1], done + 1)] : [];
    return longest([onward, ...instead(move, path, done)]);
  };
  return longest(instead(game.moves[index], [], 0));
}

/**
 * The same line, parting from the game as late as it can. One that goes on after the end repeats the last action.
 * @param {Review} game
 * @param {Excursion} line
 * @returns {Excursion}
 */
export function anchored(game, line) {
  const { step, actions, played } = line;
  const last = game.moves.length - 1;
  if (step > last && step > 0)
    return { step: last, actions: [game.moves[last].action, ...actions], played: played + 1 };
  const isTheGames = step < last && played > 0 && actions[0] === game.moves[step].action;
  return isTheGames && !follow(game, step, actions).length
    ? anchored(game, { step: step + 1, actions: actions.slice(1), played: played - 1 })
    : line;
}

/**
 * The request that stores what is new of a line, if anything is.
 * @param {Review} game
 * @param {Excursion} line
 * @returns {(Address & {add: string[]}) | null}
 */
export function addition(game, { step, actions }) {
  const known = follow(game, step, actions);
  const isTheGames = actions.length === 1 && actions[0] === game.moves[step]?.action;
  if (known.length === actions.length || isTheGames || !game.moves.length) return null;
  const path = known.at(-1)?.path.map(([number, at], depth, all) => [number, at + Number(depth === all.length - 1)]);
  return { index: step, path: path ?? [], add: actions.slice(known.length) };
}
