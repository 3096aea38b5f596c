// How the page reaches its table. What that can do is in the layout: see `can` in store.js.

/**
 * @typedef {(news: "game" | "live" | "beat" | "lost", json: string) => void} Listener
 *
 * @typedef {object} Host
 * @property {(path: string, options?: RequestInit) => Promise<Response>} fetch Answers the routes of docs/api.md.
 * @property {(hear: Listener) => void} follow Tells of every change, for good.
 * @property {boolean} hasAddress Whether the browser itself can follow a link to a route.
 */

/** @type {Host} Set before anything else runs. */
export let host;

/** @param {Host} given */
export function useHost(given) {
  host = given;
}
