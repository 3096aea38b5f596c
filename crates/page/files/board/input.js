// Turns clicks, drags and keys on the board into what a hand would do.

import { picture } from "../lib/dom.js";
import { buttonAt } from "./cell.js";
import { SIDE, placeOf, siteAt } from "./geometry.js";

/**
 * @import { Board } from "./board.js"
 * @typedef {object} Gestures
 * @property {() => string | null} held
 * @property {(square: string) => void} touch A click: lifts a piece, or sets the held one down.
 * @property {(square: string) => void} drop
 * @property {(site: string, long: boolean) => void} press
 */

const DRAG_PIXELS = 6;
const LONG_PRESS_MS = 1000;
/** @type {Record<string, number[]>} */
const STEPS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-SIDE, 0],
  End: [SIDE, 0],
  PageUp: [0, -SIDE],
  PageDown: [0, SIDE],
};

/** @param {EventTarget | null} target */
function siteOf(target) {
  return target instanceof Element ? target.closest("[data-site]")?.getAttribute("data-site") : null;
}

/**
 * @param {Board} board
 * @param {Gestures} gestures
 */
export function listen(board, gestures) {
  /** @type {(site: string, long: boolean) => void} */
  const activate = (site, long) => (buttonAt(site) ? gestures.press(site, long) : gestures.touch(site));
  let sawPointer = false;

  board.grid.addEventListener("pointerdown", (event) => {
    const site = siteOf(event.target);
    sawPointer = true;
    if (!site || event.button !== 0 || !event.isPrimary) return;
    // A finger on anything but a piece may be about to scroll, so that waits for its release.
    if (buttonAt(site) || !board.cell(site)?.dataset.piece) {
      follow(
        () => {},
        (end) => end && siteUnder(end) === site && activate(site, end.timeStamp - event.timeStamp > LONG_PRESS_MS),
      );
    } else {
      grab(board, gestures, site, event);
    }
  });
  // Screen readers and voice control click with no pointer.
  board.grid.addEventListener("click", (event) => {
    const site = siteOf(event.target);
    if (site && !sawPointer) activate(site, event.shiftKey);
    sawPointer = false;
  });
  board.grid.addEventListener("contextmenu", (event) => buttonAt(siteOf(event.target) ?? "") && event.preventDefault());
  board.grid.addEventListener("focusin", (event) => {
    board.grid.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
    board.cell(siteOf(event.target) ?? "")?.setAttribute("tabindex", "0");
  });
  board.grid.addEventListener("keydown", (event) => {
    const [site, step, held] = [siteOf(event.target), STEPS[event.key], gestures.held()];
    if (!site || !board.element.matches(".playable, .playing > *") || event.altKey || event.ctrlKey || event.metaKey)
      return;
    if (step) {
      const [column, row] = placeOf(site, board.seat).map((along, axis) =>
        Math.max(0, Math.min(SIDE - 1, along + step[axis])),
      );
      board.cell(siteAt(column, row, board.seat))?.focus();
    } else if (event.key === "Enter" || event.key === " ") {
      if (!event.repeat) activate(site, event.shiftKey);
    } else if (event.key === "Escape" && held) {
      gestures.drop(held);
    } else {
      return;
    }
    event.preventDefault();
  });
}

/** @param {PointerEvent} event */
function siteUnder(event) {
  return siteOf(document.elementFromPoint(event.clientX, event.clientY));
}

/**
 * Follows the pointer until it is released or cancelled.
 * @param {(event: PointerEvent) => void} moved
 * @param {(release: PointerEvent | null) => unknown} ended
 */
function follow(moved, ended) {
  const done = new AbortController();
  /** @param {PointerEvent} event */
  const end = (event) => {
    done.abort();
    ended(event.type === "pointerup" ? event : null);
  };
  addEventListener("pointermove", moved, { signal: done.signal });
  addEventListener("pointerup", end, { signal: done.signal });
  addEventListener("pointercancel", end, { signal: done.signal });
}

/**
 * @param {Board} board
 * @param {Gestures} gestures
 * @param {string} site
 * @param {PointerEvent} start
 */
function grab(board, gestures, site, start) {
  const wasHeld = gestures.held() === site;
  if (!wasHeld) gestures.touch(site);
  const cell = board.cell(site);
  if (!cell || gestures.held() !== site) return;
  const ghost = picture(cell.querySelector(".piece")?.innerHTML ?? "", "ghost");
  ghost.style.width = `${Math.max(44, cell.offsetWidth * 1.25)}px`;
  follow(
    ({ clientX, clientY }) => {
      if (!ghost.isConnected && Math.hypot(clientX - start.clientX, clientY - start.clientY) < DRAG_PIXELS) return;
      if (!ghost.isConnected) document.body.append(ghost);
      cell.classList.add("dragged");
      Object.assign(ghost.style, { left: `${clientX}px`, top: `${clientY}px` });
    },
    (release) => {
      ghost.remove();
      cell.classList.remove("dragged");
      const to = release && siteUnder(release);
      if (!to || buttonAt(to)) gestures.drop(site);
      else if (to !== site || wasHeld) gestures.drop(to);
    },
  );
}
