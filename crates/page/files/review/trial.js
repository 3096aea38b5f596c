// Plays another line on the review's board: a stored variation, the engine's, or the reader's own.

import { lastMoveLights } from "../board/cell.js";
import { picker } from "../board/picker.js";
import { playerName, resultText } from "../lib/armies.js";
import { attempt } from "../lib/attempt.js";
import { button, h, region } from "../lib/dom.js";
import { lineText } from "../lib/notation.js";
import { study } from "../lib/study.js";
import { t } from "../text/index.js";
import { annotate } from "./notes.js";
import { addition, anchored, follow } from "./tree.js";

/** @import { Review, Study } from "../lib/types.js" */
/** @import { Branch, Excursion } from "./tree.js" */

/**
 * @param {Review} game
 * @param {import("../board/board.js").Board} board
 * @param {object} review
 * @param {(step: number) => void} review.show Goes back to the game.
 * @param {(line: Excursion, reached: Study, branch: Branch | undefined) => void} review.moved
 */
export function trialPanel(game, board, { show, moved }) {
  const element = h("section", { class: "card stack trial", hidden: true });
  const draw = region(element);
  /** The line that was last asked for, which may not be drawn yet. */
  let line = /** @type {Excursion | null} */ (null);
  const pickIn = picker(board, (action) => {
    if (!line) return;
    const { step, actions, played } = line;
    open({
      step,
      actions: action === actions[played] ? actions : [...actions.slice(0, played), action],
      played: played + 1,
    });
  });

  /**
   * @param {Excursion} shown
   * @param {Study} reached
   */
  function controls(shown, { state, moves }) {
    const next =
      state.turn === "@" ? t("trial.landing") : t("status.turn", { name: playerName(game.names, state.turn) });
    const added = addition(game, shown);
    const origin = shown.step + Number(shown.actions[0] === game.moves[shown.step]?.action);
    return [
      h("h2", {}, t("trial.title")),
      h(
        "p",
        { role: "status" },
        h("b", {}, lineText(moves)),
        " ",
        state.turn === "-" ? resultText(game.names, state.winners) : next,
      ),
      h(
        "div",
        { class: "row" },
        added && button(t("trial.keep"), () => annotate(game, "variation", added), { class: "primary" }),
        button(t("trial.leave"), () => show(origin)),
      ),
    ];
  }

  /** @param {Excursion} wanted */
  function open(wanted) {
    const [before, mine] = [line, (line = anchored(game, wanted))];
    return attempt(async () => {
      const reached = await study(game.states[mine.step].position, mine.actions.slice(0, mine.played));
      if (line !== mine) return;
      const last = reached.moves.at(-1);
      if (last && before && mine.step + mine.played === before.step + before.played + 1)
        requestAnimationFrame(() => board.glide(last));
      element.hidden = false;
      pickIn(reached, lastMoveLights(last ?? game.moves[mine.step - 1]));
      draw(controls(mine, reached));
      moved(mine, reached, follow(game, mine.step, mine.actions)[mine.played - 1]);
    });
  }

  return {
    element,
    open,
    current: () => line,
    /** @param {number} by Goes so many actions along the line, if one is open. Before its start lies the game. */
    nudge(by) {
      if (!line) return false;
      if (line.played + by < 0) show(line.step + by);
      else open({ ...line, played: Math.min(line.actions.length, line.played + by) });
      return true;
    },
    close() {
      [line, element.hidden] = [null, true];
      pickIn(null);
    },
  };
}
