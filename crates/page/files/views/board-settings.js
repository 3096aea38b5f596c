// The settings that the board keeps in its own flash.

import { post } from "../lib/api.js";
import { attempt } from "../lib/attempt.js";
import { field, h, select } from "../lib/dom.js";
import { toast } from "../lib/toast.js";
import { t } from "../text/index.js";

/** @param {SubmitEvent} event */
async function save(event) {
  event.preventDefault();
  const data = new FormData(/** @type {HTMLFormElement} */ (event.target));
  /** @type {(name: string) => string[]} */
  const squares = (name) => String(data.get(name)).match(/[^\s,;]+/g) ?? [];
  const changes = {
    brightness: Number(data.get("brightness")),
    palette: data.get("palette"),
    debounce_ms: Number(data.get("debounce_ms")),
    ignored: squares("ignored"),
    bridged: squares("bridged"),
  };
  if (await attempt(() => post("/api/board/settings", changes))) toast(t("tune.saved"));
}

/** @param {import("../lib/types.js").BoardStatus["settings"] | undefined} settings */
export function settingsForm(settings) {
  if (!settings) return h("p", {}, t("fault.no-board"));
  const palettes = ["standard", "colour-blind"].map((name) => [name, t(`palette.${name}`)]);
  /** @type {(name: "ignored" | "bridged") => HTMLElement} */
  const squares = (name) =>
    field(
      t(`tune.${name}`),
      h("input", { name, value: settings[name].join(", "), placeholder: t("test.none"), autocomplete: "off" }),
    );
  return h(
    "form",
    { class: "stack", onsubmit: save },
    field(t("tune.brightness"), h("input", { name: "brightness", type: "range", min: 1, value: settings.brightness })),
    field(t("tune.palette"), select("palette", palettes, settings.palette)),
    field(t("tune.debounce"), h("input", { name: "debounce_ms", type: "number", value: settings.debounce_ms })),
    squares("ignored"),
    squares("bridged"),
    h("div", { class: "row" }, h("button", { class: "primary", "data-key": "tune" }, t("tune.save"))),
  );
}
