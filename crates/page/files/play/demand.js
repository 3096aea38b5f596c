// What the board wants now, in the page's language.

import { ARMIES, pieceName } from "../lib/armies.js";
import { h } from "../lib/dom.js";
import { say, t } from "../text/index.js";
import { linkSentence } from "../text/link.js";

/** @import { Game, Live } from "../lib/types.js" */

/** @param {Live} live */
export function demandSentences({ demand, hand, link, board }) {
  if (!demand) return [board ? t("phase.loading") : linkSentence(link)];
  return demand.sentences.filter(({ reason }) => !hand || !reason.endsWith(".hands")).map(say);
}

/**
 * The army that the sentence speaks to, if it is one.
 * @param {Live} live
 */
export function addressee({ demand }) {
  const army = demand?.sentences[0].arguments.army;
  return typeof army === "object" && "reason" in army ? army.reason.slice(-1) : null;
}

/**
 * @param {Pick<Game, "state">} game
 * @param {string} piece
 */
export function howItMoves({ state }, piece, name = pieceName(piece)) {
  const isRuin = ARMIES.includes(piece[0]) && !state.living.includes(piece[0]);
  const how = t(`how.${isRuin ? "ruin" : ARMIES.includes(piece[0]) ? piece[1] : piece[0]}`);
  return [h("b", {}, `${name[0].toUpperCase()}${name.slice(1)}. `), how];
}
