// Steps through a game, by buttons, a slider or the keys.

import { button, h } from "../lib/dom.js";
import { t } from "../text/index.js";

const PLAY_MS = 800;

/**
 * @param {number} last
 * @param {(step: number, before: number) => void} stepped
 * @param {(by: number) => boolean} nudge Takes a single step in the game's place, while another line is open.
 * @param {AbortSignal} closed
 */
export function stepper(last, stepped, nudge, closed) {
  let [step, timer] = [last, 0];
  /** @type {HTMLInputElement} */
  const slider = h("input", {
    type: "range",
    min: 0,
    max: last,
    "aria-label": t("review.step"),
    oninput: () => show(slider.valueAsNumber),
  });
  const play = button(t("review.play"), () => (timer ? stop() : start()));

  /** @param {number} wanted */
  function go(wanted) {
    const before = step;
    step = slider.valueAsNumber = Math.max(0, Math.min(last, wanted));
    stepped(step, before);
  }
  function stop() {
    clearInterval(timer);
    [timer, play.textContent] = [0, t("review.play")];
  }
  function start() {
    if (step === last) go(0);
    [timer, play.textContent] = [
      window.setInterval(() => (step < last ? go(step + 1) : stop()), PLAY_MS),
      t("review.stop"),
    ];
  }
  /** @param {number} wanted */
  function show(wanted) {
    stop();
    go(wanted);
  }

  /** @type {[key: string, sign: string, label: string, act: () => unknown][]} */
  const jumps = [
    ["Home", "«", t("review.first"), () => show(0)],
    ["ArrowLeft", "‹", t("review.back"), () => nudge(-1) || show(step - 1)],
    ["ArrowRight", "›", t("review.next"), () => nudge(1) || show(step + 1)],
    ["End", "»", t("review.last"), () => show(last)],
  ];
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const jump = jumps.find(([key]) => key === event.key);
    // On the board, the arrows have moved the cursor.
    if (!jump || event.defaultPrevented || event.altKey || event.metaKey || document.querySelector("dialog[open]"))
      return;
    event.preventDefault();
    jump[3]();
  };
  addEventListener("keydown", onKey, { signal: closed });
  closed.addEventListener("abort", stop);
  const buttons = jumps.map(([key, sign, label, act]) =>
    button(sign, act, {
      "aria-label": label,
      "aria-keyshortcuts": key,
      class: "sign",
      "data-repeats": true,
    }),
  );
  return {
    element: h("div", { class: "stepper" }, buttons.slice(0, 2), play, buttons.slice(2), slider),
    show,
    stop,
    current: () => step,
  };
}
