import { fill, h } from "./dom.js";

const SHOW_MS = 7000;

/**
 * Shows one short message, in place of the last. In a dialog it goes there, since all else is then inert.
 * @param {import("./dom.js").Child} message
 * @param {"good" | "bad"} [tone]
 */
export function toast(message, tone = "good") {
  const element = h("p", { class: `toast ${tone}` }, message);
  const places = document.querySelectorAll("#toasts, dialog[open] [role=alert]");
  fill([...places].at(-1) ?? document.body, element);
  setTimeout(() => element.remove(), SHOW_MS);
}
