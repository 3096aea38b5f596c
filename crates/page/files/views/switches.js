// Working the virtual board's switches by hand.

import { post } from "../lib/api.js";
import { attempt } from "../lib/attempt.js";
import { store } from "../lib/store.js";

/**
 * What makes a button work a site's switch; or nothing, at a real board or outside the self-test.
 * @param {string} site
 * @returns {import("../lib/dom.js").Attributes & {onclick?: () => unknown}}
 */
export function workSwitch(site) {
  const { board, hand } = store.live ?? {};
  if (!hand || board?.phase !== "self-test") return {};
  const isClosed = board.closed.includes(site);
  const onclick = () => attempt(() => post("/api/virtual/switch", { site, closed: !isClosed }));
  return { type: "button", "data-key": site, "data-repeats": true, "aria-pressed": isClosed, onclick };
}
