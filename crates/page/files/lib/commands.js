// Commands about the game on the board. Each carries `seen`, so that it acts only on what its sender saw.

import { get, isFault, post } from "./api.js";
import { store } from "./store.js";

/** @import { Game } from "./types.js" */

/** Computers can move between the newest view and the command, but not so often. */
const TRIES = 3;

/**
 * Sends a command that makes sense only for exactly these actions.
 * @param {Game} game As the player saw it.
 * @param {string} path
 * @param {object} [body]
 */
export function sendForActions(game, path, body = {}) {
  return post(path, { ...body, seen: game.seen });
}

/**
 * Sends a command that holds whatever has been played meanwhile, but only in the same game.
 * @param {Game} game As the player saw it.
 * @param {string} path
 * @param {object} [body]
 */
export async function sendForGame(game, path, body = {}) {
  let newest = store.game;
  for (let left = TRIES; ; left--) {
    try {
      return await sendForActions(newest?.id === game.id ? newest : game, path, body);
    } catch (error) {
      if (!isFault(error, "stale") || newest?.id !== game.id || left === 1) throw error;
      newest = await get("/api/game");
    }
  }
}
