// A screen that lies on the table. Each seat's name and clock are at its own edge, and the middle turns to whoever it
// speaks to.

import { ARMIES, clockText, colourOf, emblem } from "../lib/armies.js";
import { button, h, region } from "../lib/dom.js";
import { recall, remember } from "../lib/preferences.js";
import { changed } from "../lib/store.js";
import { t } from "../text/index.js";
import { keepAwake } from "./awake.js";
import { Voice } from "./voice.js";

/**
 * @import { Child } from "../lib/dom.js"
 * @typedef {{army: string, name: string, seconds: number | null, isToMove: boolean, hasFallen: boolean}} Seat
 * @typedef {{seats: Seat[], facing: string | null, middle: Child}} Shown
 */

const [LARGEST_PIXELS, SMALLEST_PIXELS] = [72, 12];

/**
 * Makes the words as large as will fit.
 * @param {HTMLElement} element
 */
function fit(element) {
  for (let pixels = LARGEST_PIXELS; pixels >= SMALLEST_PIXELS; pixels = Math.floor(pixels * 0.92)) {
    element.style.fontSize = `${pixels}px`;
    if (element.scrollHeight <= element.clientHeight && element.scrollWidth <= element.clientWidth) return;
  }
}

/**
 * @param {AbortSignal} closed
 * @param {string} wayOut
 * @param {...HTMLElement} controls Beside its own.
 */
export function tableFace(closed, wayOut, ...controls) {
  const [edges, words] = [h("div", { class: "contents" }), h("div", { class: "words turned", role: "status" })];
  const [voice, drawEdges, drawWords] = [new Voice(closed), region(edges), region(words)];
  const [more, middle] = [h("div", { class: "contents" }), h("div", { class: "middle" }, words)];
  const drawMore = region(more);
  const bar = h(
    "div",
    { class: "row bar" },
    controls,
    h("a", { class: "button", href: wayOut }, t("table.leave")),
    voice.button(),
    more,
  );
  const cloth = h("div", { class: "cloth" }, edges, middle);
  const element = h("div", { class: "table-face" }, h("h1", { class: "unseen" }, t("nav.table")), cloth, bar);
  let [facing, fitted] = ["", ""];

  /** @param {Shown} next Draw at every change of the store, which tells of the choices here too. */
  function draw(next) {
    const [bottom, isUpright] = [Math.max(0, ARMIES.indexOf(recall("seat") ?? "s")), recall("upright") === "yes"];
    /** @type {(army: string) => number} Quarter turns from the bottom edge. */
    const placeOf = (army) => (ARMIES.indexOf(army) - bottom + ARMIES.length) % ARMIES.length;
    /** @param {Seat} seat */
    const edge = ({ army, name, seconds, isToMove, hasFallen }) =>
      h(
        "div",
        { class: "edge", "data-place": placeOf(army), "aria-current": isToMove, style: `--army: ${colourOf(army)}` },
        h(
          "div",
          {
            class: hasFallen ? "turned fallen" : "turned",
            "data-turns": isUpright && placeOf(army) === 2 ? 0 : placeOf(army),
          },
          emblem(army),
          h("b", {}, name),
          seconds !== null && h("span", { role: "timer" }, clockText(seconds)),
        ),
      );
    /** @type {(label: string, name: string, value: string) => HTMLElement} */
    const choice = (label, name, value) =>
      button(label, () => (remember(name, value), changed()), { "data-key": name, "data-repeats": true });
    facing = next.facing ?? facing;
    words.dataset.turns = String(isUpright || !facing ? 0 : placeOf(facing));
    drawEdges(next.seats.map(edge));
    drawWords(next.middle);
    drawMore([
      choice(t("board.turn", { army: t(`army.${ARMIES[bottom]}`) }), "seat", ARMIES[(bottom + 1) % ARMIES.length]),
      choice(t(isUpright ? "table.upright" : "table.flat"), "upright", isUpright ? "no" : "yes"),
    ]);
    if (fitted !== (fitted = words.dataset.turns + words.innerHTML)) fit(words);
  }
  const observer = new ResizeObserver(() => fit(words));
  observer.observe(middle);
  closed.addEventListener("abort", () => observer.disconnect());
  keepAwake(element, closed);
  return { element, cloth, voice, draw };
}
