// What a guest sends. The table counts each only once, so it is sent again until an answer gets through.

import { Fault, isFault, post } from "../lib/api.js";
import { toast } from "../lib/toast.js";
import { explain, sentence } from "../text/faults.js";

const PATIENCE_MS = 8000;
const RETRY_MS = 1000;
/** A proxy's own page of error is `unknown`. */
const NO_ANSWER = ["offline", "cancelled", "unknown", "busy", "stopping"];

/**
 * @param {"move" | "roll" | "offer" | "resign"} command
 * @param {object} body
 * @returns {Promise<boolean>} Whether the table took it. If not, the guest has been told why.
 */
export async function sendCommand(command, body) {
  for (;;) {
    try {
      await post(`/api/seat/${command}`, body, AbortSignal.timeout(PATIENCE_MS));
      return true;
    } catch (error) {
      if (!NO_ANSWER.some((code) => isFault(error, code))) {
        toast(error instanceof Fault && error.why ? sentence(error.why) : explain(error), "bad");
        return false;
      }
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
