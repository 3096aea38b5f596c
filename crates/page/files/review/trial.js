// Tries another line on the review's board, from the position on show.

import { lastMoveLights } from "../board/cell.js";
import { picker } from "../board/picker.js";
import { playerName, resultText } from "../lib/armies.js";
import { attempt } from "../lib/attempt.js";
import { button, h, region } from "../lib/dom.js";
import { lineText } from "../lib/notation.js";
import { study } from "../lib/study.js";
import { t } from "../text/index.js";
import { annotate } from "./notes.js";

/** @import { Move, Review, Study } from "../lib/types.js" */

/**
 * @param {Review} game
 * @param {import("../board/board.js").Board} board
 * @param {(step: number) => void} show Goes back to the game.
 */
export function trialPanel(game, board, show) {
  const element = h("section", { class: "card stack trial", hidden: true });
  const draw = region(element);
  let line = { step: 0, actions: /** @type {string[]} */ ([]), known: /** @type {Move[]} */ ([]), played: 0 };
  const pickIn = picker(board, (action) => {
    const isKnown = action === line.actions[line.played];
    const actions = isKnown ? line.actions : [...line.actions.slice(0, line.played), action];
    return go({
      ...line,
      actions,
      known: isKnown ? line.known : line.known.slice(0, line.played),
      played: line.played + 1,
    });
  });

  /** @param {Study} reached */
  function controls({ state, moves }) {
    const { step, actions, known, played } = line;
    const next =
      state.turn === "@" ? t("trial.landing") : t("status.turn", { name: playerName(game.names, state.turn) });
    const keep = async () => (await annotate(game, "variation", { index: step, add: actions })) && show(step + 1);
    const [last, canKeep] = [known[played - 1], actions.length > known.length && step < game.moves.length];
    /** @type {(sign: string, label: string, to: number) => HTMLElement} */
    const goes = (sign, label, to) =>
      button(sign, () => go({ ...line, played: to }), {
        "aria-label": label,
        disabled: to < 0 || to > actions.length,
        "data-repeats": true,
      });
    return [
      h("h2", {}, t("trial.title")),
      h(
        "p",
        { role: "status" },
        h("b", {}, lineText(moves)),
        " ",
        last?.comment,
        " ",
        state.turn === "-" ? resultText(game.names, state.winners) : next,
      ),
      h(
        "div",
        { class: "row" },
        goes("‹", t("review.back"), played - 1),
        goes("›", t("review.next"), played + 1),
        canKeep && button(t("trial.keep"), keep, { class: "primary" }),
        button(t("trial.leave"), () => show(step)),
      ),
    ];
  }

  /** @param {typeof line} wanted */
  function go(wanted) {
    return attempt(async () => {
      const reached = await study(game.states[wanted.step].position, wanted.actions.slice(0, wanted.played));
      const last = reached.moves.at(-1);
      if (last && wanted.played === line.played + 1) requestAnimationFrame(() => board.glide(last));
      [line, element.hidden] = [wanted, false];
      pickIn(reached, lastMoveLights(last));
      draw(controls(reached));
    });
  }

  return {
    element,
    /**
     * @param {number} step
     * @param {Move[]} [known] A variation that was kept.
     */
    open: (step, known = []) =>
      go({ step, actions: known.map(({ action }) => action), known, played: Math.min(1, known.length) }),
    close() {
      element.hidden = true;
      pickIn(null);
    },
  };
}
