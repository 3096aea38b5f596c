// The page's hand on a virtual board. It shows each wish at once, and sends them one after another.

import { askPromotion } from "../board/promotion.js";
import { ARMIES, playerName } from "../lib/armies.js";
import { get, post } from "../lib/api.js";
import { attempt } from "../lib/attempt.js";
import { changed, store } from "../lib/store.js";
import { toast } from "../lib/toast.js";
import { t } from "../text/index.js";

/** @import { Game, Live } from "../lib/types.js" */

/** What is left of a double click once its first press is over. */
const DOUBLE_CLICK_MS = 200;

/** What the hand holds while its requests are under way. Otherwise the daemon knows best. */
let wished = /** @type {string | null} */ (null);
let waiting = 0;
/** The corner button that has just been pressed. */
let pressing = "";
let queue = Promise.resolve();
/** @type {{from: string, to: string, piece: string}[]} Moves that are shown, and not yet recorded. */
let unrecorded = [];

/** @param {() => Promise<unknown>} work */
function enqueue(work) {
  waiting++;
  queue = queue.then(async () => {
    await attempt(work);
    waiting--;
    changed();
  });
  changed();
}

export function held() {
  return waiting ? wished : (store.live?.hand?.held ?? null);
}

/** The pieces as the player has left them. */
export function pieces() {
  const shown = { ...store.game?.state.pieces };
  for (const { from, to, piece } of unrecorded) {
    if (shown[from] !== piece) continue;
    delete shown[from];
    shown[to] = piece;
  }
  return shown;
}

/**
 * A piece held out of turn would only hold up whoever is to move.
 * @param {Game} game
 * @param {string} square
 */
function whyNotLift({ state: { turn }, commanders, names, computers }, square) {
  const [seat, roll] = [ARMIES.indexOf(turn), store.live?.roll];
  if (turn === "-") return t("status.over");
  if (roll) return t("hand.landing", { square: roll.square });
  if (computers[seat]) return t("fault.computers-turn");
  if (store.live?.guests[seat]) return t("guests.hands-off");
  if (commanders[square] === turn) return null;
  return t("hand.not-yours", { name: playerName(names, turn) });
}

/** @param {string} square */
export function touch(square) {
  const [from, piece, commanders] = [held(), pieces()[square], store.game?.commanders ?? {}];
  const isTaken = unrecorded.some(({ to }) => to === square);
  const changesMind =
    from && from !== square && !isTaken && commanders[square] && commanders[square] === commanders[from];
  if (from && !changesMind) return drop(square);
  if (!piece || !store.game) return;
  // While a move is on its way, the turn on show is out of date.
  const objection = waiting ? null : whyNotLift(store.game, square);
  if (objection) return toast(objection);
  wished = square;
  enqueue(() => post("/api/virtual/lift", { square }));
}

/** @param {string} to */
export function drop(to) {
  const from = held();
  if (!from) return;
  const move = { from, to, piece: pieces()[from] };
  unrecorded.push(move);
  wished = null;
  enqueue(async () => {
    try {
      /** @type {Live} */
      const { hand } = await get("/api/live");
      if (hand?.held !== from) return;
      const promotion = hand.promotes_on.includes(to) ? await askPromotion(move.piece[0]) : undefined;
      await post("/api/virtual/drop", promotion === "" ? { square: from } : { square: to, promotion });
    } finally {
      unrecorded = unrecorded.filter((other) => other !== move);
    }
  });
}

/**
 * @param {string} site
 * @param {boolean} long
 */
export function press(site, long) {
  if (pressing === site) return;
  [pressing, wished] = [site, held()];
  enqueue(() =>
    post("/api/virtual/press", { site, long }).finally(() => setTimeout(() => (pressing = ""), DOUBLE_CLICK_MS)),
  );
}

/** Resolves once the hand is empty. */
export function putBack() {
  const square = held();
  if (square) drop(square);
  return settled();
}

/** Resolves once all that the hand was asked to do is done. */
export function settled() {
  return queue;
}
