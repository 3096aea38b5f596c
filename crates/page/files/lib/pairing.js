// Lets this device in, by a gesture at the board or by the word of a device that is in.

import { explain } from "../text/faults.js";
import { t } from "../text/index.js";
import { isFault, post } from "./api.js";
import { dialog } from "./dialog.js";
import { button, fill, h } from "./dom.js";

/** @type {Promise<boolean> | null} */
let asking = null;

/** @returns {Promise<boolean>} Whether this device is now paired. */
export function askToPair() {
  asking ??= ask().finally(() => (asking = null));
  return asking;
}

async function ask() {
  const gaveUp = new AbortController();
  const progress = h("p", { role: "status", class: "callout" });
  let isWaiting = false;
  const answer = await dialog(t("pair.title"), (close) => {
    const knock = async () => {
      if (isWaiting) return;
      isWaiting = true;
      const number = 1000 + Math.floor(Math.random() * 9000);
      fill(progress, t("pair.press", { number }));
      try {
        await post("/api/pairing", { number }, gaveUp.signal);
        close("paired");
      } catch (error) {
        if (!isFault(error, "cancelled")) fill(progress, explain(error));
      }
      isWaiting = false;
    };
    return [h("p", {}, t("pair.why")), button(t("pair.start"), knock, { class: "primary" }), progress];
  });
  gaveUp.abort();
  return answer === "paired";
}
