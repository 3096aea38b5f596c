// The calendar, a timer, the choice of board and a way to be heard, for the module.

import { saved } from "./storage.js";

/** Its events are the views `game` and `live`, `bytes` for the board, `wake` when the timer fires, and `panic`. */
export const table = new EventTarget();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
let dueAt = Infinity;
/** @type {Worker | undefined} It keeps the timer while the board is a real one, since a hidden tab's own is slowed. */
let timekeeper;

const TIMEKEEPER =
  "let timer; onmessage = ({ data }) => (clearTimeout(timer), timer = setTimeout(postMessage, data, 0))";

function wake() {
  dueAt = Infinity;
  table.dispatchEvent(new Event("wake"));
}

export const hasRealBoard = () => timekeeper !== undefined;

/** @param {boolean} isReal The module changes its board at its next call. */
export function useRealBoard(isReal) {
  if (isReal === hasRealBoard()) return;
  timekeeper?.terminate();
  dueAt = Infinity;
  timekeeper = isReal
    ? new Worker(URL.createObjectURL(new Blob([TIMEKEEPER], { type: "text/javascript" })))
    : undefined;
  timekeeper?.addEventListener("message", wake);
}

/** @param {Uint8Array} bytes A view of the module's memory. */
export function sendToBoard(bytes) {
  table.dispatchEvent(new MessageEvent("bytes", { data: bytes.slice() }));
}

/** By the local calendar, as YYYY-MM-DD. */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/**
 * Listeners hear it once the module has returned, since they may call it again, and once what it shows is stored.
 * @param {string} name
 * @param {string} data
 */
export function publish(name, data) {
  saved().then(() => table.dispatchEvent(new MessageEvent(name, { data })));
}

/**
 * Sets the one timer, unless it is due sooner. So a stream of bytes or requests cannot keep putting it off.
 * @param {number} millis
 */
export function wakeIn(millis) {
  if (performance.now() + millis >= dueAt) return;
  dueAt = performance.now() + millis;
  clearTimeout(timer);
  if (timekeeper) timekeeper.postMessage(millis);
  else timer = setTimeout(wake, millis);
}

/** @param {string} why */
export function panicked(why) {
  console.error(why);
  publish("panic", why);
}
