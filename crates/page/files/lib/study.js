import { get } from "./api.js";

/**
 * What the rules make of a position, after some actions.
 * @param {string} position
 * @param {string[]} [actions]
 * @returns {Promise<import("./types.js").Study>}
 */
export function study(position, actions = []) {
  return get(`/api/study?${new URLSearchParams({ position, actions: actions.join(" ") })}`);
}
