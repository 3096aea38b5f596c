// The board itself: its link, its self-test, its firmware, and letting other devices in.

import { SIDE, siteAt } from "../board/geometry.js";
import { cameraCard } from "../camera/viewfinder.js";
import { post, remove } from "../lib/api.js";
import { attempt } from "../lib/attempt.js";
import { button, card, fill, h, region } from "../lib/dom.js";
import { host } from "../lib/host.js";
import { can, store, watch } from "../lib/store.js";
import { technical } from "../text/faults.js";
import { t } from "../text/index.js";
import { linkSentence } from "../text/link.js";
import { settingsForm } from "./board-settings.js";
import { showBringUp } from "./bring-up.js";
import { connectControls } from "./connect.js";
import { showDevices } from "./devices.js";
import { showFirmware } from "./firmware.js";
import { workSwitch } from "./switches.js";

/** @import { BoardStatus, Live } from "../lib/types.js" */

/** @param {Live} live */
function linkReport(live) {
  const { link, board, hand } = live;
  const facts = [
    [t("link.kind"), t(hand ? "link.virtual" : "link.real")],
    [t("link.damaged"), String(link.damaged_frames)],
    [t("link.release"), store.layout.release],
  ];
  return [
    h(
      "p",
      { class: link.state === "connected" ? "good" : "callout" },
      host.usb && hand ? t("port.virtual") : linkSentence(link),
    ),
    host.usb ? connectControls(host.usb, live) : h("p", { class: "quiet" }, technical(link.message)),
    h(
      "dl",
      {},
      facts.map(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]),
    ),
    board?.flash_failed && h("p", { class: "callout" }, t("link.flash")),
  ];
}

/** @param {BoardStatus} board */
function switchMap({ closed, stuck, unsteady, dead, stuck_in_play: stuckInPlay, phase }) {
  const cells = Array.from({ length: SIDE * SIDE }, (_, index) => {
    const site = siteAt(index % SIDE, Math.floor(index / SIDE), 0);
    const state = [...unsteady, ...dead].includes(site)
      ? "unsteady"
      : [...stuck, ...stuckInPlay].includes(site)
        ? "stuck"
        : closed.includes(site)
          ? "closed"
          : "open";
    const byHand = workSwitch(site);
    return h(byHand.onclick ? "button" : "span", { class: state, "data-switch": site, ...byHand }, site);
  });
  /** @type {(kind: string, sites: string[]) => HTMLElement} */
  const named = (kind, sites) =>
    h("p", { class: `named ${kind}` }, h("b", {}, t(`test.${kind}`)), " ", sites.join(", ") || t("test.none"));
  return [
    h(
      "div",
      {
        class: "switches",
        role: workSwitch("a1").onclick ? "group" : "img",
        "aria-label": `${t("test.closed")} ${closed.join(", ")}`,
      },
      cells,
    ),
    h("p", { class: "named closed" }, h("b", {}, t("test.closed")), ` ${closed.length}`),
    named("unsteady", unsteady),
    dead.length > 0 && named("dead", dead),
    stuckInPlay.length > 0 && named("stuck-in-play", stuckInPlay),
    phase === "self-test"
      ? named("stuck", stuck)
      : [unsteady, dead, stuckInPlay].flat().length > 0 &&
        button(t("test.trust"), () => attempt(() => remove("/api/board/bad-switches"))),
  ];
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} closed
 */
export async function hardwareView(root, closed) {
  const [link, firmware, toggle, map, pairing, tuning] = Array.from({ length: 6 }, () => h("div", { class: "stack" }));
  const [drawLink, drawToggle, drawMap, drawTuning] = [link, toggle, map, tuning].map(region);
  const left = h(
    "div",
    { class: "stack" },
    card(t("link.title"), link),
    card(t("tune.title"), tuning),
    can("pairing") && card(t("pair.devices"), pairing),
    can("firmware") && card(t("firmware.title"), firmware),
  );
  const test = card(t("test.title"), h("div", { class: "stack" }, h("p", {}, t("test.help")), toggle, map));
  const bringUp = h("div", { class: "stack" });
  const right = h(
    "div",
    { class: "stack" },
    card(t("bring.title"), bringUp),
    test,
    can("camera") && cameraCard(closed),
  );
  fill(root, h("div", { class: "page" }, h("h1", {}, t("nav.board")), h("div", { class: "columns" }, left, right)));
  showBringUp(bringUp, closed);
  watch((_, live) => {
    const { board } = live;
    const isTesting = board?.phase === "self-test";
    const toggleTest = () => attempt(() => post("/api/board/self-test", { on: !isTesting }));
    drawLink(linkReport(live));
    drawToggle(
      button(t(isTesting ? "test.stop" : "test.start"), toggleTest, {
        class: "primary",
        "data-key": "test",
        disabled: !board,
      }),
    );
    drawTuning(settingsForm(board?.settings));
    drawMap(board && switchMap(board));
  }, closed);
  await Promise.all([
    can("pairing") && showDevices(pairing, closed),
    can("firmware") && showFirmware(firmware, closed),
  ]);
}
