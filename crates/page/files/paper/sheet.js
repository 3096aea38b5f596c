// The game on paper, which this browser keeps and the host works on.

import { Fault, post } from "../lib/api.js";
import { recall, remember } from "../lib/preferences.js";

/** @import { Companion } from "../lib/types.js" */

const NAME = "companion";

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

export const hasSheet = () => recall(NAME) !== null;

/** @param {string | null} text */
function read(text) {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    throw new Fault("bad-input", "", { reason: "paper.damaged", arguments: {} });
  }
}

/**
 * Acts take their turns, and each is stored before it is shown.
 * @param {string | object} act One of those in docs/api.md.
 * @returns {Promise<Companion & {isStored: boolean}>}
 */
export function perform(act) {
  const work = async () => {
    for (;;) {
      const kept = recall(NAME);
      const sheet = typeof act === "object" && "start" in act ? null : read(kept);
      const view = await post("/api/companion", { sheet, now: Date.now(), act });
      // Another tab may have acted meanwhile.
      if (recall(NAME) === kept) return { ...view, isStored: remember(NAME, JSON.stringify(view.sheet)) };
    }
  };
  return (queue = queue.then(work, work));
}
