// Says why something failed, in the page's language.

import { Fault } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { has, language, say, t } from "./index.js";

/**
 * The host's objection as a sentence of its own.
 * @param {import("../lib/types.js").Message} why
 */
export function sentence(why) {
  const text = say(why);
  return `${/^[a-o]\d/.test(text) ? text : text[0].toUpperCase() + text.slice(1)}.`;
}

/**
 * A cause that only the host can word. The Spanish page offers it as a file, to send to whoever can help.
 * @param {string} message
 */
export function technical(message) {
  if (language() === "en") return h("span", {}, message);
  const href = `data:text/plain;charset=utf-8,${encodeURIComponent(message)}`;
  return h("a", { class: "technical", href, download: "rlyeh.txt" }, t("technical"));
}

/**
 * Some codes have a text for players, which may hold the host's reason.
 * @param {unknown} error
 */
export function explain(error) {
  if (!(error instanceof Fault)) {
    console.error(error);
    return t("fault.unknown");
  }
  const { code, why } = error;
  if (has(`fault.${code}`)) return t(`fault.${code}`, { why: why ? say(why) : "" });
  return why ? sentence(why) : t("fault.unknown");
}
