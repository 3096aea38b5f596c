// A position while it is being edited, to and from its text. Whether it can be played is for the host to say.

import { SIDE } from "../board/geometry.js";
import { writeRules } from "../play/house.js";

/**
 * @typedef {{pieces: Record<string, string>, turn: string, living: string, unmoved: string[], passant: string,
 *   quiet: string, round: string, rules: import("../lib/types.js").ChosenRule[]}} Draft
 */

const FILES = [..."abcdefghijklmno"];

/**
 * @param {import("../lib/types.js").Study} study
 * @returns {Draft}
 */
export function readDraft({ state, house_rules: rules }) {
  const [board, turn, living, unmoved, passant, quiet, round] = state.position.split(" ");
  const entries = board.split("/").flatMap((rank, row) => {
    const cells = rank.split(",").flatMap((item) => (/^\d/.test(item) ? Array(Number(item)).fill("") : item));
    return cells.flatMap((piece, file) => (piece ? [[FILES[file] + (SIDE - row), piece]] : []));
  });
  const [pieces, rights] = [Object.fromEntries(entries), unmoved === "-" ? [] : unmoved.split(",")];
  return { pieces, turn, living, unmoved: rights, passant: passant === "-" ? "" : passant, quiet, round, rules };
}

/** @param {Draft} draft */
export function draftText({ pieces, turn, living, unmoved, passant, quiet, round, rules }) {
  const ranks = Array.from({ length: SIDE }, (_, row) => {
    const cells = FILES.map((file) => pieces[file + (SIDE - row)] ?? ".");
    return cells.join(",").replace(/\.(,\.)*/g, (run) => String((run.length + 1) / 2));
  });
  const fields = [turn, living, unmoved.join(","), passant.replace(/\s/g, "").toLowerCase(), quiet, round];
  return [ranks.join("/"), ...fields.map((field) => field || "-"), writeRules(rules)].join(" ").trim();
}

/**
 * Puts a piece on a square, or with none empties it. There is one Cthulhu, one of each destroyer and one king to an
 * army, so those move.
 * @param {Draft} draft
 * @param {string} square
 * @param {string} piece
 */
export function place(draft, square, piece) {
  const isSingle = /^(@|D\d|.K)$/.test(piece);
  for (const [at, standing] of Object.entries(draft.pieces)) {
    if (at === square || (isSingle && standing === piece)) delete draft.pieces[at];
  }
  if (piece) draft.pieces[square] = piece;
  if (piece[1] === "K")
    draft.living = [..."swne"].filter((army) => army === piece[0] || draft.living.includes(army)).join("");
  draft.unmoved = draft.unmoved.filter((at) => at !== square);
}
