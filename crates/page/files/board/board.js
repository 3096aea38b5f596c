// The board on the screen. It only draws: `input.js` listens to it.

import { ARMIES } from "../lib/armies.js";
import { button, fill, h, picture, svg } from "../lib/dom.js";
import { recall, remember } from "../lib/preferences.js";
import { t } from "../text/index.js";
import { groundOf, lookOf } from "./cell.js";
import { SIDE, placeOf, siteAt } from "./geometry.js";
import { overlayMarks } from "./overlay.js";

/** @import { Scene } from "./cell.js" */
/** @import { Overlay } from "./overlay.js" */

const LINES = [...Array(SIDE).keys()];
const GLIDE_MS = 260;

export class Board {
  /** @type {Map<string, {cell: HTMLElement, face: SVGElement, drawn: string}>} */
  #sites = new Map();
  /** @type {Scene | null} */
  #scene = null;
  #trail = svg("svg", { class: "trail", viewBox: `0 0 ${SIDE} ${SIDE}`, "aria-hidden": true });
  /** @type {Overlay} */
  #overlay = { arrows: [], labels: {} };
  #marks = svg("svg", { class: "trail", viewBox: `0 0 ${SIDE} ${SIDE}`, "aria-hidden": true });
  #left = h("div", { class: "scale left", "aria-hidden": true });
  #bottom = h("div", { class: "scale bottom", "aria-hidden": true });

  /**
   * @param {"grid" | "img"} role A grid can be walked with the arrow keys.
   * @param {string} [army] The one at the bottom.
   */
  constructor(role, army = recall("seat") ?? "s") {
    this.seat = Math.max(0, ARMIES.indexOf(army));
    this.grid = h("div", { class: "squares", role, "aria-label": t("board.label") });
    this.element = h("div", { class: "board" }, this.#left, this.grid, this.#trail, this.#marks, this.#bottom);
    for (const site of LINES.flatMap((row) => LINES.map((column) => siteAt(column, row, 0)))) {
      const face = picture("", "face");
      const access = role === "grid" ? { role: "gridcell", tabindex: site === siteAt(7, 13, this.seat) ? 0 : -1 } : {};
      const cell = h("div", { class: `cell ${groundOf(site)}`, "data-site": site, ...access }, face);
      this.#sites.set(site, { cell, face, drawn: "" });
    }
    this.#arrange();
  }

  /** @param {string} site */
  cell(site) {
    return this.#sites.get(site)?.cell;
  }

  /** A button that turns the board to the next seat. */
  turnButton() {
    const label = () => t("board.turn", { army: t(`army.${ARMIES[this.seat]}`) });
    const element = button(label(), () => {
      this.seat = (this.seat + 1) % ARMIES.length;
      remember("seat", ARMIES[this.seat]);
      this.#arrange();
      element.textContent = label();
    });
    element.toggleAttribute("data-repeats");
    return element;
  }

  /** @param {Scene} scene */
  draw(scene) {
    this.#scene = scene;
    for (const [site, shown] of this.#sites) {
      const { markup, label } = lookOf(site, scene);
      shown.cell.classList.toggle("held", site === scene.held);
      if (shown.drawn === markup + label) continue;
      shown.drawn = markup + label;
      shown.face.innerHTML = markup;
      Object.assign(shown.cell.dataset, {
        piece: scene.state.pieces[site] ?? "",
        light: scene.lights[site]?.meaning ?? "",
      });
      if (shown.cell.hasAttribute("role")) shown.cell.setAttribute("aria-label", label);
    }
    const points = (scene.trail ?? []).map((site) => placeOf(site, this.seat).map((along) => along + 0.5));
    fill(
      this.#trail,
      svg("polyline", { points: points.join(" ") }),
      points.slice(0, -1).map(([cx, cy]) => svg("circle", { cx, cy, r: 0.11 })),
    );
  }

  /** @param {Overlay} overlay It stays, whatever is drawn beneath it. */
  mark(overlay) {
    this.#overlay = overlay;
    fill(this.#marks, overlayMarks(overlay, this.seat));
  }

  /**
   * Slides the piece that is already drawn on `to` in from `from`.
   * @param {{from: string | null, to: string | null}} move
   */
  glide({ from, to }) {
    if (!from || !to || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const [[fromX, fromY], [toX, toY]] = [placeOf(from, this.seat), placeOf(to, this.seat)];
    const start = `translate(${(fromX - toX) * 100}px, ${(fromY - toY) * 100}px)`;
    const cell = this.cell(to);
    cell?.animate({ zIndex: [2, 2] }, GLIDE_MS);
    cell?.querySelector(".piece")?.animate({ transform: [start, "none"] }, { duration: GLIDE_MS, easing: "ease-out" });
  }

  /**
   * Sends a ring out from the square on which Cthulhu lands.
   * @param {string} site
   */
  quake(site) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const ring = {
      boxShadow: ["0 0 0 0 #19c2b8", "0 0 0 2.5rem #19c2b800"],
      borderRadius: ["20%", "20%"],
      zIndex: [2, 2],
    };
    this.cell(site)?.animate(ring, { duration: 2 * GLIDE_MS, delay: GLIDE_MS, easing: "ease-out" });
  }

  #arrange() {
    const role = this.grid.getAttribute("role") === "grid" ? "row" : null;
    fill(
      this.grid,
      LINES.map((row) =>
        h(
          "div",
          { role },
          LINES.map((column) => this.cell(siteAt(column, row, this.seat))),
        ),
      ),
    );
    /** @type {(site: string, isFile: boolean) => HTMLElement} */
    const mark = (site, isFile) => h("span", {}, isFile ? site[0] : site.slice(1));
    fill(
      this.#left,
      LINES.map((row) => mark(siteAt(0, row, this.seat), this.seat % 2 === 1)),
    );
    fill(
      this.#bottom,
      LINES.map((column) => mark(siteAt(column, 0, this.seat), this.seat % 2 === 0)),
    );
    if (this.#scene) this.draw(this.#scene);
    this.mark(this.#overlay);
  }
}
