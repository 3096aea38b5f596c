// Keeps what a view has fetched in step with changes made elsewhere.

import { attempt } from "./attempt.js";
import { onChange, store } from "./store.js";

/** All that the host stores changes one of these. */
const stored = () => [store.connection, store.game, store.live?.library, store.live?.devices];

/**
 * Loads now, and again whenever the state changes or the connection comes back. One load runs at a time.
 * @param {() => unknown[]} state
 * @param {() => Promise<void>} load
 * @param {AbortSignal} closed
 */
async function reloadOn(state, load, closed) {
  let [loaded, isLoading] = [state(), false];
  await load();
  const check = async () => {
    if (isLoading || closed.aborted || state().every((part, place) => part === loaded[place])) return;
    loaded = state();
    if (store.connection !== "open") return;
    isLoading = true;
    await attempt(load);
    isLoading = false;
    check();
  };
  onChange(check, closed);
}

/** @type {(load: () => Promise<void>, closed: AbortSignal) => Promise<void>} For games and devices. */
export const followStored = (load, closed) => reloadOn(stored, load, closed);

/** @type {typeof followStored} For anything that the board's switches or its link can change. */
export const followLive = (load, closed) => reloadOn(() => [store.connection, store.live], load, closed);
