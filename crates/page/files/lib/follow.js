// Keeps what a view has fetched in step with changes made elsewhere.

import { attempt } from "./attempt.js";
import { store, watch } from "./store.js";

/** @import { Game, Live } from "./types.js" */

/**
 * Loads now, and again whenever the inputs change or the connection comes back. One load runs at a time.
 * @param {(game: Game, live: Live) => unknown} inputs
 * @param {() => Promise<void>} load
 * @param {AbortSignal} closed
 */
export async function follow(inputs, load, closed) {
  const current = () => JSON.stringify([store.connection, store.game && store.live && inputs(store.game, store.live)]);
  let [loaded, isLoading] = [current(), false];
  await load();
  const check = async () => {
    if (isLoading || closed.aborted || loaded === current()) return;
    loaded = current();
    if (store.connection !== "open") return;
    isLoading = true;
    await attempt(load);
    isLoading = false;
    check();
  };
  watch(check, closed);
}
