// Answers "how does this move?" in words, and with the squares that the rules give the piece in a small scene.

import { Board } from "../board/board.js";
import { legendLight } from "../board/cell.js";
import { draftText } from "../editor/draft.js";
import { pieceMarkup } from "../lib/armies.js";
import { attempt } from "../lib/attempt.js";
import { dialog } from "../lib/dialog.js";
import { fill, h, picture } from "../lib/dom.js";
import { study } from "../lib/study.js";
import { howItMoves } from "../play/demand.js";
import { t } from "../text/index.js";

const PIECES = ["sM", "sS", "sC", "D1", "@", "sK", "sQ", "sR", "sB", "sN", "sP"];
const SHOWN_ON = "g7";

/**
 * The piece has prey of each kind around it, and South holds the first temple.
 * @param {string} piece
 */
function sceneWith(piece) {
  const kings = { [piece === "sK" ? SHOWN_ON : "h1"]: "sK", h15: "nK", [piece === "@" ? SHOWN_ON : "m13"]: "@" };
  const prey = piece !== "sK" && { h8: "nP", g11: "nR", e8: "nN" };
  const pieces = Object.assign(kings, prey, piece === "D1" && { h6: "sP" }, { [SHOWN_ON]: piece });
  return draftText({ pieces, turn: "s", living: "sn", unmoved: [], passant: "", quiet: "0", round: "2", rules: [] });
}

/** @param {string} piece */
function kindName(piece) {
  return t(piece[0] === "s" ? `kind.${piece[1]}` : piece === "@" ? "army.@" : "paper.how.destroyer");
}

export function askHowItMoves() {
  const [board, words] = [new Board("img"), h("p", { role: "status" })];
  /** @param {string} piece */
  async function show(piece) {
    const { state, reach } = await study(sceneWith(piece));
    const lights = (reach[SHOWN_ON] ?? []).map((to) => [to, legendLight(state.pieces[to] ? "capture" : "move")]);
    board.draw({ state, lights: { ...Object.fromEntries(lights), [SHOWN_ON]: legendLight("lifted") } });
    fill(words, howItMoves({ state }, piece, kindName(piece)));
    choices.forEach((choice, index) => choice.setAttribute("aria-pressed", String(PIECES[index] === piece)));
  }
  const choices = PIECES.map((piece) => {
    const attributes = { type: "button", "aria-label": kindName(piece), "data-repeats": true };
    return h("button", { ...attributes, onclick: () => attempt(() => show(piece)) }, picture(pieceMarkup(piece)));
  });
  attempt(() => show(PIECES[0]));
  return dialog(t("paper.how.title"), () => [h("div", { class: "row how" }, choices), words, board.element]);
}
