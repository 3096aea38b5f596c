// Says why something failed, in the page's language as far as the daemon's answer allows.

import { Fault } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { actionText } from "../lib/notation.js";
import { has, language, t } from "./index.js";
import { REASONS } from "./reasons.js";

/** For these the daemon's own sentence, which is in English, names a cause that the code does not. */
const DETAILED = ["illegal", "bad-input", "refused", "disk", "journal", "export", "failed", "too-large", "dice-count"];

const ARMY_KEYS = new Map(["South", "West", "North", "East"].map((name) => [name, `army.${name[0].toLowerCase()}`]));

/**
 * @param {string} message
 * @returns {string | undefined} With the place in a file, if it names one.
 */
function inSpanish(message) {
  const [, line, round, word] = message.match(/line (\d+)(?:, round (\d+): (\S+):)?/) ?? [];
  const place = line ? `línea ${line}${round ? `, ronda ${round}, ${word}` : ""}` : "";
  const [pattern, spanish] = REASONS.find(([pattern]) => pattern.test(message)) ?? [];
  const found = (pattern && message.match(pattern)) ?? [];
  /** @type {(text: string) => string} */
  const translated = (text) =>
    ARMY_KEYS.has(text) ? t(ARMY_KEYS.get(text) ?? "") : /\d[-x]/.test(text) ? actionText(text) : text;
  const why = spanish?.replace(/\{(\d)\}/g, (_, group) => translated(found[group] ?? ""));
  return [place, why].filter(Boolean).join(": ") || undefined;
}

/**
 * The daemon's objection as a sentence of its own.
 * @param {string} message
 */
export function reason(message) {
  const why =
    language() === "es" ? (inSpanish(message) ?? t("fault.bad-input")) : message.replace(/^the position[^:]*: /, "");
  return `${/^[a-o]\d/.test(why) ? why : why[0].toUpperCase() + why.slice(1)}.`;
}

/**
 * A cause that only the daemon can word. The Spanish page keeps it folded away.
 * @param {string} message
 */
export function technical(message) {
  const words = h("span", { lang: "en" }, message);
  return language() === "en" ? words : h("details", { class: "technical" }, h("summary", {}, t("technical")), words);
}

/**
 * @param {unknown} error
 * @returns {(Node | string)[]}
 */
export function explain(error) {
  if (!(error instanceof Fault)) {
    console.error(error);
    return [`${t("fault.failed")}.`];
  }
  const code = has(`fault.${error.code}`) ? error.code : "failed";
  if (!DETAILED.includes(code)) return [t(`fault.${code}`)];
  const why = language() === "es" ? inSpanish(error.message) : error.message;
  return [`${t(`fault.${code}`)}${why ? `: ${why}` : ""}.`];
}
