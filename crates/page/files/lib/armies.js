// How armies, pieces and events are named and drawn.

import { t } from "../text/index.js";
import { picture } from "./dom.js";
import { store } from "./store.js";

/** @import { Game, GameEvent, State } from "./types.js" */

export const ARMIES = ["s", "w", "n", "e"];

/** @param {string} army An army's letter, or `@`. */
export function colourOf(army) {
  const { colours } = store.layout;
  return army === "@" ? colours.cthulhu : (colours.armies[ARMIES.indexOf(army)] ?? colours.ruin);
}

/**
 * @param {string[]} names
 * @param {string} army
 */
export function playerName(names, army) {
  return names[ARMIES.indexOf(army)] || t(`army.${army}`);
}

/** @param {string} piece Such as `sK`, `D2` or `@`. */
export function pieceName(piece) {
  if (piece === "@") return t("army.@");
  if (piece[0] === "D") return t("piece.destroyer", { number: piece[1] });
  return t("piece.of", { army: t(`army.${piece[0]}`), kind: t(`kind.${piece[1]}`) });
}

/**
 * @param {string} piece
 * @param {State} [state] Tells ruins and controlled destroyers.
 */
export function pieceMarkup(piece, state) {
  /** @type {(id: string, colour: string) => string} */
  const use = (id, colour) => `<use href="#piece-${id}" color="${colour}" width="100" height="100"/>`;
  if (piece === "@") return use("cthulhu", colourOf("@"));
  if (piece[0] !== "D") return use(piece[1], colourOf(state && !state.living.includes(piece[0]) ? "-" : piece[0]));
  const holder = state?.holders[Number(piece[1]) - 1];
  const halo = holder
    ? `<circle cx="50" cy="50" r="47" fill="${colourOf(holder)}" stroke="#16181c" stroke-width="2"/>`
    : "";
  return halo + use(piece, store.layout.colours.destroyer);
}

/** @param {string} army An army's letter, or `@`. */
export function emblem(army) {
  return picture(pieceMarkup(army === "@" ? army : `${army}K`));
}

/**
 * @param {string[]} names
 * @param {string} armies One or two.
 */
function together(names, armies) {
  const [one, other] = [...armies].map((army) => playerName(names, army));
  return other ? t("side.of", { one, other }) : one;
}

/**
 * The name of an army's player, or with teams those of both partners.
 * @param {Game} game
 * @param {string} army
 */
export function sideName({ names, sides }, army) {
  return together(names, sides[ARMIES.indexOf(army)]);
}

/**
 * @param {string[]} names
 * @param {string} winners
 */
export function resultText(names, winners) {
  return winners
    ? t(winners.length > 1 ? "result.win" : "result.wins", { name: together(names, winners) })
    : t("result.draw");
}

/**
 * @param {Game} game
 * @param {GameEvent} event
 * @param {string} [by] The army whose move it followed from, if it was not Cthulhu's.
 */
export function eventText(game, event, by = "@") {
  switch (event.kind) {
    case "removed":
      if (by !== "@") {
        const piece = t(`the.${event.piece[1]}`, { army: t(`army.${event.piece[0]}`) });
        return t("event.captured", { name: playerName(game.names, by), piece, square: event.square });
      }
      return t("event.removed", { piece: pieceName(event.piece), square: event.square });
    case "summoned":
      return t("event.summoned", { number: event.temple });
    case "passed":
      return t("event.passed", { name: playerName(game.names, event.army) });
    case "fell":
      return t("event.fell", { name: playerName(game.names, event.army), cause: t(`fall.${event.cause}`) });
    case "cleared":
      return t("event.cleared", { name: playerName(game.names, event.army) });
    case "ended":
      return t(event.cause === "won" && game.sides[0].length > 1 ? "ending.won.side" : `ending.${event.cause}`);
  }
}

/** @param {number} seconds */
export function clockText(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  /** @type {(part: number) => string} */
  const padded = (part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(rest)}`;
}
