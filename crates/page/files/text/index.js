// The page's words, from the catalogue that it shares with the host.

import { TEXTS } from "../../../wording/catalogue/index.js";
import { recall, remember } from "../lib/preferences.js";

let chosen = (recall("language") ?? globalThis.navigator?.language ?? "en").startsWith("es") ? "es" : "en";

export function language() {
  return chosen;
}

/** @param {string} code */
export function setLanguage(code) {
  chosen = code;
  remember("language", code);
}

/** @param {string} key */
export function has(key) {
  return Object.hasOwn(TEXTS, key);
}

/**
 * @param {string} key
 * @param {Record<string, string | number>} [values] What stands for each `{name}`.
 */
export function t(key, values = {}) {
  if (!has(key)) console.error(`no text for ${key}`);
  return (TEXTS[key]?.[chosen === "es" ? 1 : 0] ?? key).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * A move such as `Nk1-j3`, in this language's letters.
 * @param {string} move
 */
export function inLetters(move) {
  const [english] = TEXTS["written.letters"];
  return move.replace(/[A-Z]/g, (letter) => t("written.letters")[english.indexOf(letter)] ?? letter);
}

/**
 * A sentence that the host has given as data.
 * @param {import("../lib/types.js").Message} message
 * @returns {string}
 */
export function say(message) {
  const values = Object.entries(message.arguments).map(([blank, value]) => [
    blank,
    typeof value !== "object" ? value : "move" in value ? inLetters(value.move) : say(value),
  ]);
  return t(message.reason, Object.fromEntries(values));
}

/**
 * @param {number} value
 * @param {number} digits
 */
export function number(value, digits) {
  return value.toFixed(digits).replace(".", chosen === "es" ? "," : ".");
}

/** @param {number} chance */
export function percent(chance, digits = 1) {
  return `${number(chance * 100, digits)}${chosen === "es" ? "\u00a0" : ""}%`;
}

/** @param {string | null} date An imported game's may be anything. */
export function dateText(date) {
  const noon = new Date(`${date}T12:00`);
  return Number.isNaN(noon.getTime()) ? (date ?? "") : noon.toLocaleDateString(chosen, { dateStyle: "long" });
}
