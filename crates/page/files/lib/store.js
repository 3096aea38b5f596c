// The newest views from the table.

import { host } from "./host.js";

/** @import { Game, Layout, Live } from "./types.js" */

export const store = {
  /** Set before any view is shown. */
  layout: /** @type {Layout} */ ({}),
  game: /** @type {Game | null} */ (null),
  live: /** @type {Live | null} */ (null),
  connection: /** @type {"opening" | "open" | "lost"} */ ("opening"),
  /** Why a host in this browser is not keeping the games. */
  keeping: /** @type {string | null} */ (null),
};

/** @param {Layout["abilities"][number]} ability */
export function can(ability) {
  return store.layout.abilities.includes(ability);
}

const changes = new EventTarget();

export function changed() {
  changes.dispatchEvent(new Event("change"));
}

/**
 * Calls `listener` now and at each change.
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 */
export function onChange(listener, signal) {
  changes.addEventListener("change", listener, { signal });
  listener();
}

/**
 * The same, once both views have arrived.
 * @param {(game: Game, live: Live) => void} listener
 * @param {AbortSignal} [signal]
 */
export function watch(listener, signal) {
  onChange(() => store.game && store.live && listener(store.game, store.live), signal);
}

export function connect() {
  host.follow((news, json) => {
    store.connection = news === "lost" ? "lost" : "open";
    if (news !== "beat" && news !== "lost") store[news] = JSON.parse(json);
    changed();
  });
}
