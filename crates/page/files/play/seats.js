// The players: whose turn it is, their material, temples and clocks.

import { ARMIES, clockText, colourOf, emblem, playerName } from "../lib/armies.js";
import { h, picture } from "../lib/dom.js";
import { number, t } from "../text/index.js";

/** @import { Game, Live, State } from "../lib/types.js" */

const SHORT_OF_TIME_SECONDS = 20;

/**
 * @param {Game} game
 * @param {State} state
 * @param {Live} [live]
 */
export function seatList(game, state, live) {
  /** @param {string} army */
  const seat = (army) => {
    const index = ARMIES.indexOf(army);
    const [level, seconds, isLiving] = [game.computers[index], live?.clocks[index], state.living.includes(army)];
    const [points, place] = [state.points?.[index] ?? null, (!isLiving || state.turn === "-") && game.places[index]];
    // An army that lost on points has lasted to the end.
    const hasFallen = !isLiving && points === null;
    const guest = live?.guests[index];
    const facts = [
      guest?.connected === false && t("guests.not-connected"),
      place && t(`place.${place}`),
      hasFallen && t("seat.fallen"),
      points !== null
        ? t(game.sides[index].length > 1 ? "house.points.side" : "house.points", { points })
        : isLiving && t("seat.material", { pawns: number(state.material[index], 0) }),
      state.checks.includes(army) && t("seat.check"),
      live?.board?.draw_offers.includes(army) && t("seat.offers"),
      guest?.connected && t("guests.connected"),
      game.names[index] && t(`army.${army}`),
      level && t(`level.${level}`),
    ];
    const temples = state.holders.flatMap((holder, temple) => {
      const sign = picture(`<use href="#temple-${temple + 1}"/>`, "temple-sign");
      return holder === army
        ? h("span", { role: "img", "aria-label": t("square.temple", { number: temple + 1 }) }, sign)
        : [];
    });
    const clock = typeof seconds === "number" && h("span", { class: "clock", role: "timer" }, clockText(seconds));
    if (clock)
      clock.dataset.state = live?.running !== army ? "stopped" : seconds < SHORT_OF_TIME_SECONDS ? "short" : "running";
    return h(
      "li",
      {
        class: hasFallen ? "seat fallen" : "seat",
        style: `--army: ${colourOf(army)}`,
        "aria-current": state.turn === army,
      },
      emblem(army),
      h("div", {}, h("b", {}, playerName(game.names, army)), h("small", {}, facts.filter(Boolean).join(" · "))),
      temples,
      clock,
    );
  };
  return h("ul", { class: "seats", "aria-label": t("seat.players") }, [...game.armies].map(seat));
}
