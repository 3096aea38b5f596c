// What a reader adds to any move, played or not: a comment and a mark.

import { post } from "../lib/api.js";
import { attempt } from "../lib/attempt.js";
import { dialog, form } from "../lib/dialog.js";
import { button, field, h } from "../lib/dom.js";
import { SIGNS, moveText } from "../lib/notation.js";
import { t } from "../text/index.js";

/** @import { Review } from "../lib/types.js" */
/** @import { Address, Branch } from "./tree.js" */

const MAX_COMMENT_LENGTH = 4000;

/**
 * @param {Review} game
 * @param {"comment" | "marks" | "variation"} route
 * @param {Address & Record<string, unknown>} body
 */
export function annotate(game, route, body) {
  return attempt(() => post(`/api/games/${game.id}/${route}`, { ...body, seen: game.seen }));
}

/**
 * @param {Review} game
 * @param {Branch} branch
 */
function askComment(game, { move, index, path }) {
  const [preface = "", afterword = ""] = move.framing ?? [];
  /** @type {(part: string | null, label: string, old: string, rows: number) => {part: string | null, label: string, old: string, area: HTMLTextAreaElement}} */
  const words = (part, label, old, rows) => ({
    part,
    label,
    old,
    area: h("textarea", { rows, maxlength: MAX_COMMENT_LENGTH }, old),
  });
  const texts = [words(null, t("notes.comment"), move.comment, 5)];
  if (path.at(-1)?.[1] === 0)
    texts.push(
      words("preface", t("lines.preface"), preface, 2),
      words("afterword", t("lines.afterword"), afterword, 2),
    );
  const save = async () => {
    for (const { part, area } of texts.filter(({ old, area }) => area.value !== old))
      if (!(await annotate(game, "comment", { index, path, part, text: area.value.trim() }))) return false;
    return true;
  };
  return dialog(t("notes.comment.on", { move: `${move.round}. ${moveText(move)}` }), (close) =>
    form(t("save"), async () => (await save()) && close("done"), ...texts.map(({ label, area }) => field(label, area))),
  );
}

/**
 * @param {Review} game
 * @param {Branch | undefined} branch
 */
export function notesOn(game, branch) {
  if (!branch) return [];
  const { move, index, path } = branch;
  const signs = Object.entries(SIGNS).map(([number, sign]) => {
    const [mark, others] = [Number(number), move.marks.filter((other) => !SIGNS[other])];
    const isSet = move.marks.includes(mark);
    return button(sign, () => annotate(game, "marks", { index, path, marks: isSet ? others : [mark, ...others] }), {
      "aria-pressed": isSet,
      "aria-label": t(`mark.${number}`),
      title: t(`mark.${number}`),
    });
  });
  return [
    h("div", { class: "marks" }, signs),
    button(t(move.comment ? "notes.edit" : "notes.add"), () => askComment(game, branch)),
  ];
}
