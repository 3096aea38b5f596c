// Does what a person asked for, and tells them if it fails.

import { explain } from "../text/faults.js";
import { isFault } from "./api.js";
import { askToPair } from "./pairing.js";
import { toast } from "./toast.js";

/**
 * A device that is not paired is offered pairing, and the work is then tried again.
 * @param {() => unknown} work
 * @returns {Promise<boolean>} Whether it was done.
 */
export async function attempt(work) {
  try {
    await work();
    return true;
  } catch (error) {
    if (isFault(error, "unpaired")) return (await askToPair()) && attempt(work);
    if (!isFault(error, "cancelled")) toast(explain(error), "bad");
    return false;
  }
}
