// Who may change the game: the link that lets a device in, and each device that is in.

import { get, remove } from "../lib/api.js";
import { attempt } from "../lib/attempt.js";
import { confirm } from "../lib/dialog.js";
import { button, h, region } from "../lib/dom.js";
import { followStored } from "../lib/follow.js";
import { askToPair } from "../lib/pairing.js";
import { dateText, t } from "../text/index.js";

/** @import { Device, Pairing } from "../lib/types.js" */

/**
 * @param {string} id
 * @param {string} action
 * @param {string} consequence
 */
async function revoke(id, action, consequence) {
  if (await confirm(action, consequence)) await attempt(() => remove(`/api/devices/${id}`));
}

/** @param {Device} device */
function row({ id, name, address, date, is_you: isYou }) {
  const facts = [address, date && dateText(date), isYou && t("pair.you")].filter(Boolean).join(" · ");
  return h(
    "li",
    { class: "device" },
    h("div", { id: `device-${id}` }, h("b", {}, name || t("pair.unnamed")), h("small", {}, facts)),
    button(t("pair.revoke"), () => revoke(id, t("pair.revoke"), t("pair.revoke.help")), {
      "data-key": id,
      "aria-describedby": `device-${id}`,
    }),
  );
}

/** @param {Pairing} pairing */
function report({ paired, qr, link, devices }) {
  if (!paired) return [h("p", {}, t("pair.why")), button(t("pair.title"), askToPair, { class: "primary" })];
  const list = devices.length > 0 && [h("h3", {}, t("pair.list")), h("ul", { class: "stack" }, devices.map(row))];
  if (!qr || !link) return [h("p", {}, t("pair.loopback")), h("code", {}, "rlyeh serve --listen 0.0.0.0:8415"), list];
  return [
    h("p", {}, t("pair.share")),
    h("img", { class: "qr", alt: t("pair.qr"), src: `data:image/svg+xml,${encodeURIComponent(qr)}` }),
    h("code", {}, link),
    list,
    button(t("pair.renew"), () => revoke("link", t("pair.renew"), t("pair.renew.help"))),
  ];
}

/**
 * @param {HTMLElement} element
 * @param {AbortSignal} closed
 */
export function showDevices(element, closed) {
  const draw = region(element);
  const load = async () => {
    /** @type {Pairing} */
    const pairing = await get("/api/pairing", closed);
    draw(report(pairing));
  };
  return followStored(load, closed);
}
