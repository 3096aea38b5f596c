// What is wrong, above every view: a lost connection, a missing board, and the daemon's notices.

import { get, post, remove } from "../lib/api.js";
import { attempt } from "../lib/attempt.js";
import { button, h, region } from "../lib/dom.js";
import { askToPair } from "../lib/pairing.js";
import { can, changed, onChange, store } from "../lib/store.js";
import { technical } from "../text/faults.js";
import { has, t } from "../text/index.js";
import { linkSentence } from "../text/link.js";
import { fetchedBanner, portButtons } from "./connect.js";

/** @param {{code: string, message: string}} notice */
function noticeBanner({ code, message }) {
  const dismiss = button(t("close"), () => attempt(() => remove(`/api/notices/${code}`)), { "data-key": code });
  return h(
    "div",
    {},
    h("span", {}, has(`notice.${code}`) && h("b", {}, `${t(`notice.${code}`)} `), technical(message)),
    dismiss,
  );
}

/** @param {import("../lib/types.js").PairingRequest} request */
function pairingBanner({ number, name, address }) {
  const admit = button(t("pair.admit"), () => attempt(() => post("/api/pairing/admit", { number })));
  return h("p", {}, h("span", {}, t("pair.knock", { number, name: name || t("pair.unnamed"), address })), admit);
}

/** @param {import("../lib/types.js").Live["link"]} link */
function linkBanner(link) {
  const update = async () => {
    if (await attempt(() => post("/api/board/firmware"))) location.hash = "#/board";
  };
  const offersUpdate = can("firmware") && ["too-old", "too-new"].includes(link.state);
  return h(
    "p",
    {},
    h("span", {}, linkSentence(link)),
    offersUpdate && button(t("update.start"), update),
    portButtons(link),
  );
}

/** @param {string} trouble */
function keepingBanner(trouble) {
  const restart =
    ["elsewhere", "unsaved-elsewhere", "failed"].includes(trouble) &&
    button(t("keeping.here"), () => location.reload());
  return h("p", {}, h("span", {}, t(`keeping.${trouble}`)), restart);
}

/** @param {string | null} trouble Why a host in this browser is not keeping the games. */
export function showTrouble(trouble) {
  store.keeping = trouble;
  changed();
}

/** @param {HTMLElement} element */
export function showBanners(element) {
  const draw = region(element);
  let [isShutOut, isAsking] = [false, false];
  const banners = ({ connection, live, keeping } = store) => {
    if (connection === "lost" && isShutOut) return h("p", {}, t("pair.private"), button(t("pair.title"), askToPair));
    if (connection === "lost") return h("p", {}, t("offline"));
    return [
      keeping && keepingBanner(keeping),
      live && live.link.state !== "connected" && linkBanner(live.link),
      live && fetchedBanner(live.link),
      live?.pairing && pairingBanner(live.pairing),
      ...(live?.notices.map(noticeBanner) ?? []),
    ];
  };
  onChange(async () => {
    draw(banners());
    if (store.connection !== "lost" || isAsking) return;
    // The news of a loss does not say why.
    isAsking = true;
    isShutOut = await get("/api/pairing").then(
      (pairing) => pairing.private && !pairing.paired,
      () => false,
    );
    isAsking = false;
    draw(banners());
  });
}
