// Chooses one of a position's legal actions by pointing at a board.

import { askPromotion } from "./promotion.js";
import { listen } from "./input.js";

/** @import { Board } from "./board.js" */
/** @import { Light, Study } from "../lib/types.js" */
/** @typedef {Pick<Study, "state" | "legal">} Choices */

/** @type {(meaning: string, colour: string) => Light} */
const light = (meaning, colour) => ({ meaning, colour, beat: "steady" });

/**
 * @param {string} action
 * @returns {string[]}
 */
export function squaresOf(action) {
  return action.match(/[a-o]\d+/g) ?? [];
}

/**
 * @param {Board} board
 * @param {(action: string) => unknown} picked
 * @param {(square: string) => unknown} [touched] Hears of every square that is touched.
 * @returns {(study: Choices | null, lights?: Record<string, Light>) => void} Draws a position to pick in, or stops picking.
 */
export function picker(board, picked, touched) {
  let study = /** @type {Choices | null} */ (null);
  let [held, marked] = [/** @type {string | null} */ (null), /** @type {Record<string, Light>} */ ({})];
  /** @type {(square: string | null) => string[]} */
  const movesFrom = (square) =>
    study?.legal.filter((action) => action[0] !== "@" && squaresOf(action)[0] === square) ?? [];

  /** @param {string | null} square */
  function hold(square) {
    held = square;
    if (!study) return;
    const { state } = study;
    const targets = movesFrom(held).map((action) => squaresOf(action)[1]);
    const lights = targets.map((to) => [to, state.pieces[to] ? light("capture", "#ff3020") : light("move", "#00a000")]);
    board.draw({ state, held, lights: { ...marked, ...Object.fromEntries(lights) } });
  }

  /** @param {string} to */
  async function drop(to) {
    const [from, choices] = [held, movesFrom(held).filter((action) => squaresOf(action)[1] === to)];
    hold(null);
    if (choices.length === 1) return picked(choices[0]);
    const kind = choices.length > 1 && study && (await askPromotion(study.state.turn));
    if (kind) picked(`${from}${to}${kind.toLowerCase()}`);
  }

  listen(board, {
    held: () => held,
    drop,
    press: () => {},
    touch(square) {
      touched?.(square);
      if (study?.legal.includes(`@${square}`)) picked(`@${square}`);
      else if (square !== held && movesFrom(square).length) hold(square);
      else drop(square);
    },
  });
  return (next, lights = {}) => {
    [study, marked] = [next, lights];
    board.element.classList.toggle("playable", next !== null);
    hold(null);
  };
}
