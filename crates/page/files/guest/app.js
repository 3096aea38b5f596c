// The page of a guest who plays one seat from afar.

import { fetchText, get, isFault } from "../lib/api.js";
import { attempt } from "../lib/attempt.js";
import { button, fill, h, ignoreDoubleClicks, region } from "../lib/dom.js";
import { header } from "../lib/header.js";
import { useHost } from "../lib/host.js";
import { connect, onChange, store } from "../lib/store.js";
import { wakeAudioOnInput } from "../play/sounds.js";
import { sentence } from "../text/faults.js";
import { language, t } from "../text/index.js";
import { ruleBook } from "../views/rules.js";
import { seatView } from "./seat.js";

const RETRY_MS = 1000;

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {import("../lib/host.js").Host} host
 * @param {string} home The link's fragment, which stays in the address so that a reload or a bookmark comes back.
 */
export function startGuestPage(host, home) {
  const [root, drawHeader, drawBanners] = [element("view"), region(element("top")), region(element("banners"))];
  let [army, isShutOut, open] = ["", false, new AbortController()];

  function show() {
    const current = location.hash === `${home}/rules` ? "rules" : "play";
    open.abort();
    const { signal } = (open = new AbortController());
    document.documentElement.lang = language();
    document.title = `${t(`nav.${current}`)} · rlyeh`;
    document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
    drawHeader(header(isShutOut ? {} : { play: home, rules: `${home}/rules` }, current, show));
    fill(root);
    if (isShutOut) {
      const why = h("p", {}, sentence({ reason: "guests.no-seat", arguments: {} }), " ", t("guests.ask-again"));
      const retry = button(t("retry"), () => location.reload());
      fill(root, h("div", { class: "page" }, h("h1", {}, t("guests.shut-out")), why, h("div", {}, retry)));
    } else if (current === "rules") {
      const title = h("h1", { class: "unseen" }, t("nav.rules"));
      attempt(async () => fill(root, h("div", { class: "page reading" }, title, await ruleBook(signal))));
    } else {
      seatView(root, signal, army);
    }
  }

  /** @param {unknown} error */
  function noticeIfShutOut(error) {
    if (isShutOut || !isFault(error, "unpaired")) return;
    isShutOut = true;
    drawBanners(null);
    show();
  }

  async function start() {
    try {
      ({ army } = await get("/api/seat"));
      [store.layout, element("sprite").innerHTML] = await Promise.all([get("/api/layout"), fetchText("/pieces.svg")]);
    } catch (error) {
      drawBanners(h("p", {}, t("guests.lost")));
      noticeIfShutOut(error);
      return void (isShutOut || setTimeout(start, RETRY_MS));
    }
    addEventListener("hashchange", show);
    ignoreDoubleClicks();
    wakeAudioOnInput();
    connect();
    onChange(() => {
      const isLost = store.connection === "lost" && !isShutOut;
      drawBanners(isLost && h("p", {}, t("guests.lost")));
      if (isLost) get("/api/seat").catch(noticeIfShutOut);
    });
    show();
  }

  useHost(host);
  start();
}
