// Makes a hosted page, which is one with a manifest, an app: on the home screen, offline, and up to date.

import { t } from "../text/index.js";
import { button, h, region } from "./dom.js";
import { changed, onChange } from "./store.js";
import { toast } from "./toast.js";

/** @type {(Event & {prompt: () => Promise<unknown>}) | undefined} */
let invitation;

const isHosted = () => document.querySelector("link[rel=manifest]") !== null;

async function keepOffline() {
  const { serviceWorker } = navigator;
  let isKept = serviceWorker.controller !== null;
  serviceWorker.addEventListener("controllerchange", () => {
    if (isKept) toast([t("keeping.updated"), " ", button(t("keeping.updated.now"), () => location.reload())]);
    isKept = true;
  });
  const registration = await serviceWorker.register("service-worker.js");
  // An installed page may stay open for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
}

export function prepareInstalling() {
  // With no network or no HTTPS, the page works as it is.
  if (isHosted()) keepOffline().catch(() => {});
  // Chromium says once, and early, that it would install the page.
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
  const isSafariTab = Reflect.get(navigator, "standalone") === false && isHosted();
  const help = h("span", { class: "quiet" }, t("keeping.install.help"), " ");
  onChange(() => {
    if (invitation) draw(h("p", {}, help, button(t("keeping.install"), install)));
    else draw(isSafariTab && h("p", {}, help, t("keeping.install.safari")));
  }, closed);
  return element;
}
