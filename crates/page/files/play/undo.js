// Undo and redo, each of which says how far it goes.

import { attempt } from "../lib/attempt.js";
import { sendForActions } from "../lib/commands.js";
import { confirm } from "../lib/dialog.js";
import { button, h } from "../lib/dom.js";
import { actionText } from "../lib/notation.js";
import { t } from "../text/index.js";
import { rewrite } from "./corrections.js";
import * as hand from "./hand.js";

/** @import { Game } from "../lib/types.js" */

/** @param {Game} game */
function reach({ moves, undo_keeps: keep }) {
  if (keep === null) return "";
  const count = moves.length - keep;
  const { text, to, round } = moves[keep];
  // A resignation, a flag or a draw is a word, and no noun.
  return t(count === 1 ? "undo.one" : "undo.many", {
    count,
    move: to ? actionText(text) : `“${actionText(text)}”`,
    round,
  });
}

/** @param {Game} game */
export async function undo(game) {
  const keep = game.undo_keeps ?? 0;
  const isMoreThanARound = game.moves.length - keep > game.armies.length + 1;
  if (isMoreThanARound && !(await confirm(t("undo.far"), `${reach(game)} ${t("undo.can-redo")}`))) return;
  await hand.putBack();
  await rewrite(game, "undo", { keep });
}

/** @param {Game} game */
async function redo(game) {
  await hand.putBack();
  await attempt(() => sendForActions(game, "/api/game/redo"));
}

/** @param {Game} game */
export function undoLine(game) {
  return [
    game.undo_keeps !== null && h("small", { id: "undo-reach" }, reach(game)),
    game.redo_adds > 0 &&
      button(t(game.redo_adds === 1 ? "redo.one" : "redo.many", { count: game.redo_adds }), () => redo(game), {
        "data-key": "redo",
      }),
  ];
}
