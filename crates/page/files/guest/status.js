// What a guest is told, and what they can do besides moving.

import { squaresOf } from "../board/picker.js";
import { ARMIES } from "../lib/armies.js";
import { confirm } from "../lib/dialog.js";
import { button } from "../lib/dom.js";
import { demandSentences } from "../play/demand.js";
import { say, t } from "../text/index.js";
import { sendCommand } from "./commands.js";

/** @import { Game, Live } from "../lib/types.js" */

/** The demands whose sentences tell of the game. The others speak to hands at the table. */
const FOR_EVERYBODY = ["move", "carry-out", "land", "confirmed", "wait"];

/**
 * @param {Game} game
 * @param {Live} live
 * @param {string} army
 * @param {string | null} sending A move that has not yet arrived.
 */
export function guestSentence({ state, dice }, live, army, sending) {
  const [own, kind] = [live.guests[ARMIES.indexOf(army)], live.demand?.kind ?? ""];
  const [from, to] = squaresOf(own?.waiting ?? sending ?? "");
  const offers = live.demand?.sentences.filter(({ reason }) => reason === "demand.offer").map(say) ?? [];
  if (own?.waiting) return t("guests.waiting", { from, to });
  if (sending) return t("guests.sending", { from, to });
  if (state.turn === "-") return t("status.over");
  if (isStopped(live)) return t("guests.stopped");
  if (state.turn === army) return [t("guests.your-move"), ...offers].join(" ");
  if (own?.rolls) return t("guests.your-roll");
  if (!live.demand) return t("guests.no-board");
  if (kind === "roll" && dice !== "automatic" && !live.guests.some((guest) => guest?.rolls))
    return t("guests.table-rolls");
  const words = demandSentences(live).join(" ");
  return FOR_EVERYBODY.includes(kind) || kind === "roll" ? words : t("guests.at-the-table", { words });
}

/** @param {Live} live */
export function isStopped({ board }) {
  return board?.phase === "paused" || board?.phase === "lobby";
}

/**
 * @param {Game} game
 * @param {Live} live
 * @param {string} army
 */
export function guestButtons({ state, seen }, { board }, army) {
  if (state.turn === "-" || !state.living.includes(army)) return [];
  const offers = board?.draw_offers ?? "";
  const on = !offers.includes(army);
  const resign = async () => (await confirm(t("guests.resign"), t("guests.resign.help"))) && sendCommand("resign", {});
  const label = t(!on ? "guests.unoffer" : offers ? "guests.accept" : "guests.offer");
  return [
    button(label, () => sendCommand("offer", { on, seen }), { "data-key": "offer" }),
    button(t("guests.resign"), resign),
  ];
}
