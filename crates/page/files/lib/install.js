// Offers to put a page that has a manifest on the home screen.

import { t } from "../text/index.js";
import { button, h, region } from "./dom.js";
import { changed, onChange } from "./store.js";

/** @type {(Event & {prompt: () => Promise<unknown>}) | undefined} */
let invitation;

/** Chromium says once, and early, that it would install the page. */
export function listenForInstalling() {
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    invitation = /** @type {typeof invitation} */ (event);
    changed();
  });
}

async function install() {
  await invitation?.prompt();
  invitation = undefined;
  changed();
}

/** @param {AbortSignal} closed */
export function installOffer(closed) {
  const element = h("div", { class: "contents" });
  const draw = region(element);
  // Only Safari has this flag, and it installs from its own menu alone.
  const isSafariTab = Reflect.get(navigator, "standalone") === false && document.querySelector("link[rel=manifest]");
  const help = h("span", { class: "quiet" }, t("keeping.install.help"), " ");
  onChange(() => {
    if (invitation) draw(h("p", {}, help, button(t("keeping.install"), install)));
    else draw(isSafariTab && h("p", {}, help, t("keeping.install.safari")));
  }, closed);
  return element;
}
