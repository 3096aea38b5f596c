// What a reader adds to the move on show: a comment, a mark, and lines that might have been played.

import { post } from "../lib/api.js";
import { attempt } from "../lib/attempt.js";
import { dialog, form } from "../lib/dialog.js";
import { button, field, h } from "../lib/dom.js";
import { SIGNS, lineText, moveText } from "../lib/notation.js";
import { t } from "../text/index.js";

/** @import { Move, Review } from "../lib/types.js" */

const MAX_COMMENT_LENGTH = 4000;

/**
 * @param {Review} game
 * @param {"comment" | "marks" | "variation"} route
 * @param {{index: number} & Record<string, unknown>} body
 */
export function annotate(game, route, body) {
  return attempt(() => post(`/api/games/${game.id}/${route}`, { ...body, seen: game.seen }));
}

/**
 * @param {Review} game
 * @param {number} index
 */
function askComment(game, index) {
  const move = game.moves[index];
  const text = h("textarea", { rows: 5, maxlength: MAX_COMMENT_LENGTH }, move.comment);
  return dialog(t("notes.comment.on", { move: `${move.round}. ${moveText(move)}` }), (close) =>
    form(
      t("save"),
      async () => (await annotate(game, "comment", { index, text: text.value.trim() })) && close("done"),
      field(t("notes.comment"), text),
    ),
  );
}

/**
 * @param {Review} game
 * @param {number} index
 * @param {(line: Move[]) => void} open Shows a line on the board.
 */
export function notesOn(game, index, open) {
  const move = game.moves[index];
  if (!move) return [];
  const signs = Object.entries(SIGNS).map(([number, sign]) => {
    const [mark, others] = [Number(number), move.marks.filter((other) => !SIGNS[other])];
    const isSet = move.marks.includes(mark);
    return button(sign, () => annotate(game, "marks", { index, marks: isSet ? others : [mark, ...others] }), {
      "aria-pressed": isSet,
      "aria-label": t(`mark.${number}`),
      title: t(`mark.${number}`),
    });
  });
  const lines = move.variations.map((line, place) =>
    h(
      "li",
      {},
      button(t("notes.instead", { line: lineText(line) }), () => open(line)),
      button("×", () => annotate(game, "variation", { index, remove: place }), {
        "aria-label": t("notes.remove"),
        "data-key": place,
      }),
    ),
  );
  return [
    h("div", { class: "marks" }, signs),
    button(t(move.comment ? "notes.edit" : "notes.add"), () => askComment(game, index)),
    lines.length > 0 && h("ul", { class: "moments lines" }, lines),
  ];
}
