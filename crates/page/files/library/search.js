// What a row of the library says of a game, and whether a search finds it there.

import { playerName, resultText } from "../lib/armies.js";
import { roundName, rulesText } from "../play/house.js";
import { dateText, t } from "../text/index.js";

/** @import { Summary } from "../lib/types.js" */

/** @param {string} text */
function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** @param {Summary} game */
function outcome(game) {
  return game.over ? resultText(game.players, game.winners) : (game.result ?? t("library.unfinished"));
}

/** @param {Summary} game */
export function facts(game) {
  const round = roundName(game.round, game.house_rules, game.over);
  return [dateText(game.date), rulesText(game.house_rules), round, outcome(game)].filter(Boolean).join(" · ");
}

/**
 * Every word must be in the row. In "Marta wins", the name next to the result's word must be in the result too.
 * @param {Summary} game
 * @param {string} query
 */
export function matches(game, query) {
  const names = [...game.armies].map((army) => folded(playerName(game.players, army)));
  const [row, result] = [folded([...names, facts(game)].join(" ")), folded(outcome(game))];
  const words = folded(query).split(/\s+/).filter(Boolean);
  /** @type {(word: string) => boolean} */
  const isName = (word) => names.some((name) => name.includes(word));
  /** @type {(word: string, place: number) => boolean} */
  const isAboutAnother = (word, place) => {
    const beside = [words[place - 1], words[place + 1]].filter((other) => other && isName(other));
    return result.includes(word) && !isName(word) && beside.length > 0 && !beside.some((name) => result.includes(name));
  };
  const namesAWinner = names.some((name) => result.includes(name));
  return words.every((word, place) => row.includes(word) && !(namesAWinner && isAboutAnother(word, place)));
}

/**
 * The newest day first, then the last written, and games with no date at the end.
 * @param {Summary} one
 * @param {Summary} other
 */
export function byDate(one, other) {
  return (other.date ?? "").localeCompare(one.date ?? "") || other.modified - one.modified;
}
