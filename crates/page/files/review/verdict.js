// Puts a turning point into words: what a mistake cost and to whom, or what the dice did.

import { playerName, sideName } from "../lib/armies.js";
import { button, h } from "../lib/dom.js";
import { actionText, moveText } from "../lib/notation.js";
import { percent, t } from "../text/index.js";

/** @import { Line, Review, Verdict } from "../lib/types.js" */

/** @param {Line} line */
export function wordsOf(line) {
  return line.texts.map(actionText).join(" ");
}

/**
 * @param {Review} game
 * @param {number} index
 * @param {Verdict} verdict
 */
export function verdictText(game, index, { turn, swing, explanation, odds }) {
  const move = game.moves[index];
  const name = playerName(game.names, turn?.army ?? move.by.replace("-", game.armies[0]));
  const cause = explanation
    ? [
        t(`cost.${explanation.cost}`, {
          name,
          move: moveText(move),
          rival: playerName(game.names, explanation.rival),
          piece: t(`a.${explanation.piece ?? "K"}`),
        }),
        t("cost.better", { better: actionText(explanation.better_line.texts[0]) }),
      ]
    : [
        turn && odds
          ? t(`luck.${turn.kind}`, { name, square: move.to ?? "", rolls: Math.round(1 / odds) })
          : t("analysis.move", { name, move: moveText(move) }),
      ];
  const [before, after] = [swing?.before ?? 0, swing?.after ?? 0].map((chance) => percent(chance, 0));
  const change =
    swing && before !== after ? [t("analysis.swing", { name: sideName(game, swing.army), before, after })] : [];
  return [...cause, ...change].join(" ");
}

/**
 * The sentence, and the lines that show it.
 * @param {Review} game
 * @param {number} step The number of actions before it.
 * @param {Verdict | undefined} verdict
 * @param {(line: import("./tree.js").Excursion) => void} open
 */
export function verdictNote(game, step, verdict, open) {
  if (!verdict?.turn) return [];
  /** @type {(key: string, line: Line) => HTMLElement} */
  const shows = (key, line) =>
    h(
      "li",
      {},
      button(t(key, { line: wordsOf(line) }), () => open({ step, actions: line.actions, played: 1 })),
    );
  const why = verdict.explanation;
  return [
    h("p", { class: `verdict ${verdict.turn.kind}` }, verdictText(game, step, verdict)),
    why &&
      h(
        "ul",
        { class: "moments" },
        why.line.actions.length > 1 && shows("analysis.line", why.line),
        shows("analysis.better-line", why.better_line),
      ),
  ];
}
