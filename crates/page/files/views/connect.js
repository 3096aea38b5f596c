// Connecting a board, where the page opens the port itself, and the games that a board brings.

import { button, h } from "../lib/dom.js";
import { host } from "../lib/host.js";
import { changed, store } from "../lib/store.js";
import { toast } from "../lib/toast.js";
import { t } from "../text/index.js";

/** @import { Usb } from "../lib/host.js" */
/** @import { Live } from "../lib/types.js" */

/** How many of the games that the host has fetched are no longer news. */
let known = Infinity;

/** @param {Usb} usb */
export function connectButton(usb) {
  const connect = async () => {
    const why = await usb.connect();
    if (why) toast(t(why === "stopped" ? "fault.stopped" : `port.${why}`), "bad");
  };
  return button(t("port.connect"), connect, { class: "primary" });
}

/** @param {Usb} usb */
const disconnectButton = (usb) => button(t("port.disconnect"), usb.disconnect);

/** @param {Live["link"]} link What can be done while there is no board. */
export function portButtons({ state }) {
  const { usb } = host;
  if (!usb || !["searching", "greeting"].includes(state) || usb.state() === "open") return null;
  return [connectButton(usb), disconnectButton(usb)];
}

/**
 * @param {Usb} usb
 * @param {Live} live
 */
export function connectControls(usb, { hand, link }) {
  if (usb.lack) {
    const downloads = usb.downloads && h("a", { href: usb.downloads, rel: "noreferrer" }, t("port.downloads"));
    return h("p", { class: "callout" }, `${t(`port.${usb.lack}`)} ${t("port.program")} `, downloads);
  }
  const buttons = [link.state !== "connected" || hand ? connectButton(usb) : null, !hand && disconnectButton(usb)];
  return [hand && h("p", {}, t("port.help")), h("div", { class: "row" }, buttons)];
}

/** @param {Live["link"]} link */
export function fetchedBanner({ fetched, fetching }) {
  known = Math.min(known, fetched);
  if (fetched === known) return null;
  const count = fetched - known;
  if (fetching) return h("p", {}, t("fetched.running", { count }));
  const dismiss = () => {
    known = store.live?.link.fetched ?? 0;
    changed();
  };
  const open = () => {
    location.hash = "#/library";
    dismiss();
  };
  const words = t(count === 1 ? "fetched.one" : "fetched.many", { count });
  return h("p", {}, h("span", {}, words), button(t("fetched.open"), open), button(t("close"), dismiss));
}
