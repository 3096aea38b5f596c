// The game on the board, for a phone or tablet that lies beside it.

import { ARMIES, playerName } from "../lib/armies.js";
import { fill, h } from "../lib/dom.js";
import { watch } from "../lib/store.js";
import { addressee, demandSentences, howItMoves } from "../play/demand.js";
import { latestRoll, throws } from "../play/dice.js";
import { linesOf } from "../play/news.js";
import { headline } from "../play/status.js";
import { tableFace } from "../table/face.js";
import { t } from "../text/index.js";

/** @import { Game, Guest, View } from "../lib/types.js" */

/** @param {Guest | null} guest */
function presence(guest) {
  return guest ? ` (${t(guest.connected ? "guests.connected" : "guests.not-connected")})` : "";
}

/** @type {View} */
export function tableView(root, closed) {
  const face = tableFace(closed, "#/");
  fill(root, face.element);
  /** @type {Game | undefined} */
  let told;
  watch((game, live) => {
    const [{ state, moves, names, computers }, kind] = [game, live.demand?.kind ?? ""];
    const [{ dice, square }, [sentence, ...more], piece] = [
      latestRoll(game, live),
      demandSentences(live),
      live.demand?.lifted,
    ];
    const [last, result] = [moves.at(-1), state.turn === "-" ? `${headline(game, live)}. ` : ""];
    // His landing has been told as it came.
    const news = last ? linesOf(game, last).slice(last.by === "@" && last.dice ? 1 : 0) : [];
    const army = addressee(live);
    face.draw({
      seats: [...game.armies].map((army) => ({
        army,
        name: playerName(names, army) + presence(live.guests[ARMIES.indexOf(army)]),
        seconds: live.clocks[ARMIES.indexOf(army)],
        isToMove: state.turn === army,
        hasFallen: !state.living.includes(army),
      })),
      facing: army && !computers[ARMIES.indexOf(army)] ? army : null,
      middle: [
        ["move", "roll", "over"].includes(kind) && news.length > 0 && h("p", { class: "news" }, news.join(" ")),
        h("p", { class: "demand" }, result, sentence),
        more.length > 0 && h("p", { class: "about" }, more.join(" ")),
        piece && h("p", { class: "about" }, howItMoves(game, piece)),
        dice.length > 0 &&
          ["move", "roll", "land"].includes(kind) &&
          h("div", { class: "throws" }, throws(dice, square)),
      ],
    });
    if (told?.id === game.id && moves.length === told.moves.length + 1) face.voice.announce(news.join(" "));
    // Nobody needs telling that they hold a piece.
    if (kind !== "set-down")
      face.voice.follow([result + sentence, ...more].join(" "), kind === "carry-out" || kind === "land");
    told = game;
  }, closed);
}
