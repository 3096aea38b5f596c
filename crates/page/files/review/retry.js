// Lets a player look for the better move at each of their own mistakes.

import { lastMoveLights } from "../board/cell.js";
import { picker } from "../board/picker.js";
import { ARMIES, playerName } from "../lib/armies.js";
import { attempt } from "../lib/attempt.js";
import { button, h, region } from "../lib/dom.js";
import { moveText } from "../lib/notation.js";
import { study } from "../lib/study.js";
import { t } from "../text/index.js";
import { advise } from "./engine.js";
import { verdictText } from "./verdict.js";

/** @import { Review, Verdict } from "../lib/types.js" */
/** @import { GameAnalysis } from "./analysis.js" */

/** @typedef {{army: string, steps: number[], number: number}} Task An army's mistakes, and which of them is on show. */

/** A move may fall this far short of the best one's chance, or a third as far as the mistake did if that is less. */
const TOLERANCE = 0.04;

/**
 * @param {GameAnalysis} analysis
 * @param {string} army
 * @returns {number[]} The places of its blunders.
 */
export function mistakesOf({ assessments }, army) {
  return assessments.flatMap(({ turn }, index) => (turn?.kind === "blunder" && turn.army === army ? [index] : []));
}

/**
 * Any move that is about as good as the engine's own is right.
 * @param {Review} game
 * @param {number} step
 * @param {Verdict} verdict
 * @param {string} action
 */
async function isRight(game, step, { better, swing }, action) {
  if (action === better || action === game.moves[step].action || !swing) return action === better;
  const { moves } = await advise(game, { step, actions: [], played: 0 }, 1);
  const chanceAfter = async () => {
    const { prospects } = await advise(game, { step, actions: [action], played: 1 }, 1);
    return prospects[ARMIES.indexOf(swing.army)] * game.sides[0].length;
  };
  const chance = moves.find(({ line }) => line.actions[0] === action)?.chance ?? (await chanceAfter());
  return moves[0].chance - chance <= Math.min(TOLERANCE, (swing.before - swing.after) / 3);
}

/**
 * @param {Review} game
 * @param {import("../board/board.js").Board} board
 * @param {GameAnalysis} analysis
 * @param {{show: (step: number) => void, hideAnswers: () => void}} review
 */
export function retryPanel(game, board, analysis, { show, hideAnswers }) {
  const element = h("section", { class: "card stack trial", hidden: true });
  const draw = region(element);
  let task = /** @type {Task | null} */ (null);
  const pickIn = picker(board, (action) => answer(action));

  /**
   * @param {Task} shown
   * @param {string} said
   * @param {boolean} isSolved
   */
  function tell({ army, steps, number }, said, isSolved) {
    const [step, name] = [steps[number], playerName(game.names, army)];
    const verdict = analysis.assessments[step];
    draw([
      h("h2", {}, t("retry.title")),
      h("p", {}, t("retry.task", { number: number + 1, count: steps.length, name, move: moveText(game.moves[step]) })),
      h("p", { role: "status" }, h("b", {}, said), " ", isSolved && verdictText(game, step, verdict)),
      h(
        "div",
        { class: "row" },
        !isSolved && button(t("retry.show"), () => answer(verdict.better ?? "", true)),
        number + 1 < steps.length &&
          button(t("retry.next"), () => open(army, number + 1), { class: isSolved ? "primary" : null }),
        button(t("trial.leave"), () => show(step + 1)),
      ),
    ]);
  }

  /**
   * @param {Task} mine
   * @param {string} said
   */
  async function pose(mine, said) {
    const step = mine.steps[mine.number];
    const before = await study(game.states[step].position);
    if (task !== mine) return;
    pickIn(before, lastMoveLights(game.moves[step - 1]));
    tell(mine, said, false);
  }

  /**
   * @param {string} action
   * @param {boolean} [isGiven]
   */
  function answer(action, isGiven = false) {
    const mine = task;
    return attempt(async () => {
      if (!mine) return;
      const step = mine.steps[mine.number];
      const { state, moves } = await study(game.states[step].position, [action]);
      if (task !== mine) return;
      const move = moveText(moves[0]);
      pickIn(null);
      board.draw({ state, lights: lastMoveLights(moves[0]) });
      tell(mine, t("retry.judging", { move }), false);
      if (!(await isRight(game, step, analysis.assessments[step], action)))
        await pose(mine, t("retry.wrong", { move }));
      else if (task === mine) tell(mine, isGiven ? "" : t("retry.right", { move }), true);
    });
  }

  /**
   * @param {string} army
   * @param {number} number
   */
  function open(army, number) {
    const mine = { army, steps: mistakesOf(analysis, army), number };
    show(mine.steps[number]);
    [task, element.hidden] = [mine, false];
    hideAnswers();
    element.scrollIntoView({ block: "nearest" });
    return attempt(() => pose(mine, ""));
  }

  return {
    element,
    open,
    isOpen: () => task !== null,
    close() {
      [task, element.hidden] = [null, true];
      pickIn(null);
    },
  };
}
