// Taking back and putting right.

import { Board } from "../board/board.js";
import { lastMoveLights } from "../board/cell.js";
import { picker } from "../board/picker.js";
import { get, isFault } from "../lib/api.js";
import { playerName } from "../lib/armies.js";
import { attempt } from "../lib/attempt.js";
import { sendForActions } from "../lib/commands.js";
import { confirm, dialog, form } from "../lib/dialog.js";
import { field, h, select } from "../lib/dom.js";
import { actionText } from "../lib/notation.js";
import { study } from "../lib/study.js";
import { language, t } from "../text/index.js";

/** @import { Game, Move, State } from "../lib/types.js" */

/** The daemon's limit: the corrected action and those after it. */
const MOST_REWRITTEN = 8;

/**
 * Asks first if the daemon says that this goes back past a roll.
 * @param {Game} game
 * @param {"undo" | "correct"} route
 * @param {object} body
 * @returns {Promise<boolean>} Whether the game was changed.
 */
export async function rewrite(game, route, body) {
  let needsConfirming = false;
  const wasSent = await attempt(() =>
    sendForActions(game, `/api/game/${route}`, body).catch((error) => {
      if (!isFault(error, "confirm-roll")) throw error;
      needsConfirming = true;
    }),
  );
  if (!needsConfirming) return wasSent;
  return (await confirm(t("undo.confirm"), t("undo.roll"))) && rewrite(game, route, { ...body, confirm: true });
}

/** @param {Game} game */
export async function askCorrection(game) {
  const { moves, names } = game;
  let states = /** @type {State[]} */ ([]);
  if (!(await attempt(async () => (states = (await get(`/api/games/${game.id}`)).states)))) return;
  const recent = moves.map((move, index) => [
    String(index),
    `${move.round}. ${move.by === "-" ? "" : playerName(names, move.by)} ${actionText(move.text)}`,
  ]);
  const options = [...recent.slice(-MOST_REWRITTEN), [String(moves.length), t("correct.add")]];
  const which = select("index", options, String(Math.max(0, moves.length - 1)));
  const action = h("input", {
    name: "action",
    required: true,
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
  });
  const board = new Board("grid");
  const position = () => (states[Number(which.value)] ?? game.state).position;
  /** @type {(move?: Move) => Promise<boolean>} */
  const propose = (move) => {
    action.value = move?.to ? actionText(move.text) : "";
    const asked = position();
    return attempt(() => study(asked).then((before) => asked === position() && pickIn(before, lastMoveLights(move))));
  };
  const pickIn = picker(board, (picked) => attempt(async () => propose((await study(position(), [picked])).moves[0])));
  which.addEventListener("change", () => propose(moves[Number(which.value)]));
  await propose(moves[Number(which.value)]);
  return dialog(t("correct.title"), (close) => {
    const body = () => ({ index: Number(which.value), action: action.value, letters: language() });
    const fields = form(
      t("correct.save"),
      async () => (await rewrite(game, "correct", body())) && close("done"),
      field(t("correct.which"), which),
      field(t("correct.action"), action),
      h("p", { class: "quiet" }, t("correct.help")),
    );
    return h("div", { class: "correction" }, fields, board.element);
  });
}
