// On a virtual board, tells simulated hands that have not been used yet to do what the lights ask for.

import { post } from "../lib/api.js";
import { onChange, store } from "../lib/store.js";

const BREATH_MS = 100;
/** A device that is only watching is refused, and must not keep asking. */
const AFTER_REFUSAL_MS = 3000;

export function doChores() {
  let isBusy = false;
  const check = async () => {
    if (isBusy || store.connection !== "open" || !store.live?.hand?.chores) return;
    isBusy = true;
    const pause = await post("/api/virtual/tidy").then(
      () => BREATH_MS,
      () => AFTER_REFUSAL_MS,
    );
    setTimeout(() => {
      isBusy = false;
      check();
    }, pause);
  };
  onChange(check);
}
