// The page's words. Each text is a pair, English and Spanish, so that neither can lack one.

import { recall, remember } from "../lib/preferences.js";
import { BOARD } from "./board.js";
import { BRING_UP } from "./bring-up.js";
import { COURSE } from "./course.js";
import { CAMERA } from "./camera.js";
import { FIRMWARE } from "./firmware.js";
import { GAME } from "./game.js";
import { HOUSE } from "./house.js";
import { KEEPING } from "./keeping.js";
import { LEGEND } from "./legend.js";
import { PLAY } from "./play.js";
import { STORY } from "./story.js";
import { TROUBLE } from "./trouble.js";
import { VIEWS } from "./views.js";

/** @typedef {Record<string, [english: string, spanish: string]>} Texts */

/** @type {Texts} */
export const TEXTS = {
  ...BOARD,
  ...BRING_UP,
  ...COURSE,
  ...CAMERA,
  ...FIRMWARE,
  ...GAME,
  ...HOUSE,
  ...KEEPING,
  ...STORY,
  ...LEGEND,
  ...PLAY,
  ...TROUBLE,
  ...VIEWS,
};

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
