// The firmware's update, and the bootloader for those who copy an image by hand.

import { get, post } from "../lib/api.js";
import { attempt } from "../lib/attempt.js";
import { confirm } from "../lib/dialog.js";
import { button, fill, h, region } from "../lib/dom.js";
import { followLive } from "../lib/follow.js";
import { store } from "../lib/store.js";
import { toast } from "../lib/toast.js";
import { t } from "../text/index.js";

/** @typedef {{step: string, percent?: number, firmware?: string, cause?: string, message?: string}} Progress */

const PATH = "/api/board/firmware";
const POLL_MS = 400;

/** @param {Progress} progress */
const isRunning = ({ step }) => !["idle", "done", "failed"].includes(step);

async function enterBootloader() {
  if ((await confirm(t("firmware.boot"), t("firmware.help"))) && (await attempt(() => post("/api/board/bootloader"))))
    toast(t("firmware.done"));
}

/** @param {Progress} progress */
function report({ step, percent, firmware = "", cause, message }) {
  if (step === "idle") return null;
  if (step === "done") return h("p", { class: "good" }, t("update.done", { firmware }));
  if (step === "failed")
    return [h("p", { class: "callout" }, t(`update.${cause}`)), h("p", { class: "quiet", lang: "en" }, message)];
  const words = t(`update.${step}`);
  return [h("p", {}, words), h("progress", { max: 100, value: percent, "aria-label": words })];
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} closed
 */
export async function showFirmware(root, closed) {
  if (store.live?.hand) return fill(root, h("p", {}, t("fault.virtual")));
  const [controls, status] = [h("div", { class: "stack" }), h("div", { class: "stack", role: "status" })];
  const [drawControls, drawStatus] = [controls, status].map(region);
  let timer = /** @type {ReturnType<typeof setTimeout> | undefined} */ (undefined);
  /** @param {Progress} progress */
  const follow = async (progress) => {
    clearTimeout(timer);
    const disabled = isRunning(progress);
    drawStatus(report(progress));
    drawControls([
      button(t("update.start"), () => attempt(async () => follow(await post(PATH))), { class: "primary", disabled }),
      button(t("firmware.boot"), enterBootloader, { disabled }),
    ]);
    // A poll that fails is tried again, as the update goes on without the page.
    if (disabled && !closed.aborted)
      timer = setTimeout(async () => follow(await get(PATH).catch(() => progress)), POLL_MS);
  };
  fill(root, h("p", {}, t("update.help")), controls, status);
  await follow({ step: "idle" });
  await attempt(() => followLive(async () => follow(await get(PATH, closed)), closed));
}
