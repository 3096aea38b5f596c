// A host at the other end of HTTP.

/** @import { Host, Listener } from "./host.js" */

/** The daemon sends something every 10 s, so this much silence is a dead connection. */
const SILENCE_MS = 25_000;
const RETRY_MS = 1000;

let reopen = () => {};

/**
 * Follows the stream for good. The browser's own retry stops at an HTTP error, and misses a silent loss.
 * @param {Listener} hear
 */
function follow(hear) {
  const source = new EventSource("/api/events");
  let timer = setTimeout(lose, SILENCE_MS);
  /** @param {number} delay */
  function retry(delay) {
    source.close();
    clearTimeout(timer);
    timer = setTimeout(follow, delay, hear);
  }
  function lose() {
    retry(RETRY_MS);
    hear("lost", "");
  }
  reopen = () => retry(0);
  source.addEventListener("error", lose);
  for (const name of /** @type {const} */ (["game", "live", "beat"])) {
    source.addEventListener(name, ({ data }) => {
      clearTimeout(timer);
      timer = setTimeout(lose, SILENCE_MS);
      hear(name, data);
    });
  }
}

/** @returns {Host} */
export function httpHost() {
  // A phone that wakes has often lost its connection without being told.
  document.addEventListener("visibilitychange", () => document.hidden || reopen());
  return { fetch: (path, options) => fetch(path, options), follow, hasAddress: true };
}
