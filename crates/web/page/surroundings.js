// The calendar, a timer and a way to be heard, for the module.

import { saved } from "./storage.js";

/** Its events are the views `game` and `live`, `keeping`, `wake` when the timer fires, and `panic`. */
export const table = new EventTarget();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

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
 * Sets the one timer anew.
 * @param {number} millis
 */
export function wakeIn(millis) {
  clearTimeout(timer);
  timer = setTimeout(() => table.dispatchEvent(new Event("wake")), millis);
}

/** @param {string} why */
export function panicked(why) {
  console.error(why);
  publish("panic", why);
}
