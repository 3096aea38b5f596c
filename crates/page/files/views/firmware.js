// The firmware's update, and the bootloader for those who copy an image by hand.

import { get, post } from "../lib/api.js";
import { attempt } from "../lib/attempt.js";
import { confirm } from "../lib/dialog.js";
import { button, fill, h, region } from "../lib/dom.js";
import { followLive } from "../lib/follow.js";
import { host } from "../lib/host.js";
import { store } from "../lib/store.js";
import { toast } from "../lib/toast.js";
import { technical } from "../text/faults.js";
import { t } from "../text/index.js";
import { connectButton } from "./connect.js";

/**
 * @typedef {object} Progress
 * @property {string} step
 * @property {boolean} [bootsel]
 * @property {number} [percent]
 * @property {string} [firmware]
 * @property {string} [cause]
 * @property {string} [message]
 */

const PATH = "/api/board/firmware";
const POLL_MS = 400;

/** @param {Progress} progress */
const isRunning = ({ step }) => !["idle", "copy", "done", "failed"].includes(step);

async function enterBootloader() {
  if ((await confirm(t("firmware.boot"), t("firmware.help"))) && (await attempt(() => post("/api/board/bootloader"))))
    toast(t("firmware.done"));
}

/**
 * A browser cannot write to the Pico's drive.
 * @param {boolean} [needsBootsel]
 */
function copySteps(needsBootsel) {
  const { usb } = host;
  const steps = [
    t(needsBootsel ? "update.copy.bootsel" : "update.copy.restarted"),
    h("a", { href: "/rlyeh.uf2", download: "rlyeh.uf2" }, t("update.copy.save")),
    t("update.copy.drag"),
    usb && !usb.lack && [t("update.copy.wait"), h("div", { class: "row" }, connectButton(usb))],
  ];
  return h(
    "ol",
    { class: "steps" },
    steps.map((step) => step && h("li", {}, step)),
  );
}

/** @param {Progress} progress */
function report({ step, bootsel, percent, firmware = "", cause, message = "" }) {
  if (step === "copy") return copySteps(bootsel);
  if (step === "idle") return null;
  if (step === "done") return h("p", { class: "good" }, t("update.done", { firmware }));
  if (step === "failed")
    return [h("p", { class: "callout" }, t(`update.${cause}`)), h("p", { class: "quiet" }, technical(message))];
  const words = t(`update.${step}`);
  return [h("p", {}, words), h("progress", { max: 100, value: percent, "aria-label": words })];
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} closed
 */
export async function showFirmware(root, closed) {
  if (store.live?.hand && !host.usb) return fill(root, h("p", {}, t("fault.virtual")));
  const [controls, status] = [h("div", { class: "stack" }), h("div", { class: "stack", role: "status" })];
  const [drawControls, drawStatus] = [controls, status].map(region);
  let timer = /** @type {ReturnType<typeof setTimeout> | undefined} */ (undefined);
  /** @param {Progress} progress */
  const follow = async (progress) => {
    clearTimeout(timer);
    const disabled = isRunning(progress);
    const isNew = host.usb && (store.live?.hand || ["searching", "greeting"].includes(store.live?.link.state ?? ""));
    const start = () => attempt(async () => follow(await post(PATH)));
    drawStatus(report(progress));
    drawControls([
      progress.step !== "copy" &&
        button(t(isNew ? "update.first" : "update.start"), start, { class: isNew ? null : "primary", disabled }),
      !host.usb && button(t("firmware.boot"), enterBootloader, { disabled }),
    ]);
    // A poll that fails is tried again, as the update goes on without the page.
    if (disabled && !closed.aborted)
      timer = setTimeout(async () => follow(await get(PATH).catch(() => progress)), POLL_MS);
  };
  fill(root, h("p", {}, t("update.help")), controls, status);
  await follow({ step: "idle" });
  await attempt(() => followLive(async () => follow(await get(PATH, closed)), closed));
}
