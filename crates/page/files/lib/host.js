// How the page reaches its table. What that can do is in the layout: see `can` in store.js.

/**
 * @typedef {(news: "game" | "live" | "beat" | "lost", json: string) => void} Listener
 *
 * @typedef {"none" | "lost" | "busy" | "foreign" | "silent" | "blocked" | "open"} PortState
 *
 * @typedef {object} Usb
 * @property {"unsupported" | "insecure" | null} lack Why this browser cannot open a port.
 * @property {string} downloads The address of the program, if it is known.
 * @property {() => PortState} state
 * @property {() => Promise<"not-chosen" | "blocked" | "stopped" | null>} connect It needs a click, and gives why it failed.
 * @property {() => void} disconnect Goes back to the virtual board.
 *
 * @typedef {object} Host
 * @property {(path: string, options?: RequestInit) => Promise<Response>} fetch Answers the routes of docs/api.md.
 * @property {(hear: Listener) => void} follow Tells of every change, for good.
 * @property {boolean} hasAddress Whether the browser itself can follow a link to a route.
 * @property {Usb} [usb] If it is the page that opens a board's port.
 */

/** @type {Host} Set before anything else runs. */
export let host;

/** @param {Host} given */
export function useHost(given) {
  host = given;
}
