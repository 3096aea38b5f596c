// What the camera sees, with each die outlined and numbered.

import { Fault, get, isFault } from "../lib/api.js";
import { button, card, fill, h, region } from "../lib/dom.js";
import { askToPair } from "../lib/pairing.js";
import { explain, technical } from "../text/faults.js";
import { t } from "../text/index.js";

/**
 * @typedef {object} Sighting
 * @property {number[]} outline Left, top, width and height, as shares of the picture.
 * @property {number | null} face
 * @property {string | null} doubt
 * @property {boolean} old
 */

const RETRY_MS = 2000;

/** @param {Sighting} die */
function label({ face, doubt }) {
  return `${face ?? ""}${doubt ? "?" : ""}`;
}

/** @param {Sighting} die */
function outline(die) {
  const [left, top, width, height] = die.outline.map((share) => `${(share * 100).toFixed(1)}%`);
  const classes = ["outline", die.old ? "old" : die.doubt ? "doubtful" : "read", die.outline[1] < 0.15 ? "high" : ""];
  const style = `left:${left};top:${top};width:${width};height:${height}`;
  return h("div", { class: classes.join(" "), style }, h("b", {}, label(die)));
}

/** @param {Sighting[]} dice */
function caption(dice) {
  const fresh = dice.filter(({ old }) => !old);
  if (!fresh.length) return t(dice.length ? "camera.old" : "camera.none");
  const doubts = new Set(fresh.flatMap(({ doubt }) => (doubt ? [t(`camera.doubt.${doubt}`)] : [])));
  if (!doubts.size && fresh.length !== 2) doubts.add(t("camera.count"));
  return [t("camera.sees", { dice: fresh.map(label).sort().join(" + ") }).replace("?.", "?"), ...doubts].join(" ");
}

/**
 * It asks for frames only while it is shown.
 * @param {AbortSignal} closed
 * @param {(dice: Sighting[]) => void} [seen]
 */
export function viewfinder(closed, seen = () => {}) {
  const [image, outlines] = [h("img", { alt: t("camera.picture") }), h("div", { "aria-hidden": true })];
  const [frame, words] = [h("div", { class: "frame" }, image, outlines), h("figcaption")];
  const element = h("figure", { class: "viewfinder", hidden: true }, frame, words);
  const say = region(words);
  let showing = new AbortController();

  /** @param {AbortSignal} stopped */
  async function follow(stopped) {
    frame.hidden = true;
    say(t("camera.starting"));
    while (!stopped.aborted) {
      try {
        if (document.hidden) throw new Fault("cancelled", "");
        const { picture, dice } = await get("/api/camera", stopped);
        [image.src, frame.hidden] = [picture, false];
        fill(outlines, dice.map(outline));
        say(caption(dice));
        seen(dice);
      } catch (error) {
        if (stopped.aborted) return;
        frame.hidden = true;
        seen([]);
        if (isFault(error, "unpaired")) say(button(t("camera.pair"), askToPair));
        else if (error instanceof Fault && error.code === "camera")
          say([t("fault.camera"), " ", technical(error.message)]);
        else if (!isFault(error, "cancelled")) say(explain(error));
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }

  /** @param {boolean} wanted */
  const show = (wanted) => {
    if (wanted !== Boolean(element.hidden)) return;
    element.hidden = !wanted;
    showing.abort();
    showing = new AbortController();
    if (wanted) follow(showing.signal);
  };
  closed.addEventListener("abort", () => show(false));
  return { element, show };
}

/**
 * For aiming the camera, whatever the game's dice are.
 * @param {AbortSignal} closed
 */
export function cameraCard(closed) {
  const { element, show } = viewfinder(closed);
  const toggle = button(t("camera.show"), () => {
    show(Boolean(element.hidden));
    fill(toggle, t(element.hidden ? "camera.show" : "camera.hide"));
  });
  return card(t("camera.title"), h("div", { class: "stack" }, h("p", {}, t("camera.help")), toggle, element));
}
