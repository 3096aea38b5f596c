// The same game again, with each player one seat further round.

import { ARMIES } from "../lib/armies.js";
import { attempt } from "../lib/attempt.js";
import { sendForGame } from "../lib/commands.js";

/** @param {import("../lib/types.js").Game} game */
export function rematch(game) {
  const seats = [...game.armies].map((army) => ARMIES.indexOf(army));
  /** @type {<T>(byArmy: T[]) => T[]} */
  const turned = (byArmy) =>
    byArmy.map((own, seat) => (seats.includes(seat) ? byArmy[seats.at(seats.indexOf(seat) - 1) ?? seat] : own));
  const { start, dice, names, computers, hints, time_controls: clocks } = game;
  const choices = {
    names: turned(names),
    computers: turned(computers),
    hints: turned(hints),
    time_controls: turned(clocks),
  };
  return attempt(() => sendForGame(game, "/api/games", { position: start, dice, ...choices }));
}
