// The camera's part of the dice card: its picture while a throw is wanted, and one tap to settle an unsure one.

import { attempt } from "../lib/attempt.js";
import { sendForActions } from "../lib/commands.js";
import { button, fill, h, region } from "../lib/dom.js";
import { store } from "../lib/store.js";
import { t } from "../text/index.js";
import { viewfinder } from "./viewfinder.js";

/** @import { Game, Live } from "../lib/types.js" */

const FACES = [1, 2, 3, 4, 5, 6];
const PAIRS = FACES.flatMap((low) => FACES.slice(low - 1).map((high) => [low, high]));

/**
 * @param {AbortSignal} closed
 * @param {(face: number) => Element} die Draws a face.
 */
export function cameraThrow(closed, die) {
  /** @type {Game | undefined} */
  let shown;
  /** @type {(dice: number[]) => Promise<boolean>} */
  const settle = (dice) =>
    attempt(() => shown && sendForActions(shown, `/api/dice/throw?after=${store.live?.throws.length}`, { dice }));
  const pairs = PAIRS.map((dice) => {
    const choice = button(dice.join(" + "), () => settle(dice), { "aria-label": dice.join(" + ") });
    fill(choice, dice.map(die));
    return choice;
  });
  const guess = h("div", { class: "guess" });
  const drawGuess = region(guess);
  const alert = h("div", { role: "alert" });
  const choices = h(
    "div",
    { class: "stack", hidden: true },
    guess,
    h("div", { class: "pairs", role: "group", "aria-label": t("camera.pairs") }, pairs),
  );
  // A guess that changed under a finger would be accepted unseen, so the first one stands while those dice lie there.
  /** @type {number[]} */
  let offered = [];
  const picture = viewfinder(closed, (dice) => {
    const faces = dice.flatMap(({ face, old }) => (face && !old ? [face] : [])).sort();
    if (faces.length !== 2 || choices.hidden) offered = [];
    else if (!offered.length) offered = faces;
    const label = t("camera.accept", { dice: offered.join(" + ") });
    drawGuess(offered.length > 0 && button(label, () => settle(offered), { class: "primary" }));
  });
  const drawAlert = region(alert);
  /** @type {(game: Game, live: Live) => void} */
  const update = (game, live) => {
    shown = game;
    picture.show(game.dice === "camera" && game.state.turn === "@" && !live.roll);
    choices.hidden = !live.camera_unsure;
    drawAlert(live.camera_unsure && h("p", { class: "callout" }, t("dice.unsure")));
  };
  return { element: h("div", { class: "camera-throw" }, alert, picture.element, choices), update };
}
