// The live game, from one seat far away.

import { Board } from "../board/board.js";
import { lastMoveLights, legendLight } from "../board/cell.js";
import { picker, squaresOf } from "../board/picker.js";
import { get } from "../lib/api.js";
import { ARMIES, colourOf, emblem } from "../lib/armies.js";
import { button, card, fill, h, region } from "../lib/dom.js";
import { moveText } from "../lib/notation.js";
import { changed, store, watch } from "../lib/store.js";
import { toast } from "../lib/toast.js";
import { howItMoves } from "../play/demand.js";
import { latestRoll, throws } from "../play/dice.js";
import { scoreSheet } from "../play/moves.js";
import { news } from "../play/news.js";
import { seatList } from "../play/seats.js";
import { sound, soundButton } from "../play/sounds.js";
import { headline, roundText } from "../play/status.js";
import { t } from "../text/index.js";
import { sendCommand } from "./commands.js";
import { guestButtons, guestSentence, isStopped } from "./status.js";

/** @import { Game, Light, Live } from "../lib/types.js" */

const PATIENCE_MS = 8000;

/** The guest's move, until the views show what became of it. It outlives a change of language. */
let sending = /** @type {{action: string, seen: string} | null} */ (null);
let choices = { seen: "", legal: /** @type {string[]} */ ([]) };
let isAsking = false;

/** A request that fails is made again at the next news, which is never far off. */
async function askForChoices() {
  if (isAsking) return;
  isAsking = true;
  const answer = await get("/api/seat", AbortSignal.timeout(PATIENCE_MS)).catch(() => null);
  isAsking = false;
  if (!answer || answer.seen === choices.seen) return;
  choices = answer;
  changed();
}

/** @param {string} action */
async function play(action) {
  const own = (sending = { action, seen: choices.seen });
  changed();
  if (!(await sendCommand("move", own)) && sending === own) sending = null;
  changed();
}

/**
 * @param {Game} game
 * @param {Live} live
 * @returns {Record<string, Light>}
 */
function lightsOf({ moves, state }, { guests, roll }) {
  /** @type {(meaning: string, squares: (string | undefined)[]) => Record<string, Light>} */
  const lit = (meaning, squares) => {
    const light = legendLight(meaning);
    return Object.fromEntries(squares.flatMap((square) => (square && light ? [[square, light]] : [])));
  };
  const kings = Object.keys(state.pieces).filter((at) => [...state.checks].some((it) => state.pieces[at] === `${it}K`));
  return {
    ...lastMoveLights(moves.at(-1)),
    ...lit("check", kings),
    ...lit("landing", [roll?.square]),
    ...lit("advice", squaresOf(guests.find((guest) => guest?.waiting)?.waiting ?? sending?.action ?? "")),
  };
}

/** @type {import("../lib/types.js").View} Its argument is the guest's army. */
export function seatView(root, closed, army) {
  const board = new Board("grid", army);
  const [words, dice] = [h("div", { role: "status" }), h("div", { class: "throws" })];
  const [seats, buttons] = [h("div", { class: "seating" }), h("div", { class: "contents" })];
  const sheet = h("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": t("moves.title") });
  const [drawWords, drawDice, drawSeats, drawButtons, drawSheet] = [words, dice, seats, buttons, sheet].map(region);
  const roll = button(t("dice.roll"), () => sendCommand("roll", { seen: store.game?.seen }), { class: "roll primary" });
  const status = h("section", { class: "card status" }, words);
  const tray = h(
    "section",
    { class: "card dice", "aria-label": t("dice.title") },
    h("div", { class: "tray" }, dice, roll),
  );
  const left = h("div", { class: "side first" }, status, tray, seats);
  const controls = h("div", { class: "actions" }, buttons, soundButton());
  const right = h("div", { class: "side second" }, controls, card(t("moves.title"), sheet));
  fill(root, h("div", { class: "table playing" }, board.element, left, right));

  let [shown, drawn, tapped] = [/** @type {Game | null} */ (null), "", ""];
  let waited = /** @type {string | null} */ (null);
  const pickIn = picker(board, play, (square) => {
    tapped = store.game?.state.pieces[square] ?? "";
    changed();
  });

  /** @type {(game: Game, before: Game) => void} */
  function tellOfChange(game, before) {
    const last = game.moves.length === before.moves.length + 1 ? game.moves.at(-1) : undefined;
    tapped = "";
    if (last) board.glide(last);
    if (last?.by === "@" && last.to) board.quake(last.to);
    if (last) sound(last);
    if (game.moves.length < before.moves.length) toast(t("guests.taken-back"));
    else if (waited && !game.actions.slice(before.actions.length).includes(waited)) toast(t("guests.lapsed"), "bad");
  }

  watch((game, live) => {
    const [{ state, seen }, own] = [game, live.guests[ARMIES.indexOf(army)]];
    if (sending && (sending.seen !== seen || own?.waiting)) sending = null;
    const mayMove = state.turn === army && !own?.waiting && !sending && !isStopped(live);
    if (mayMove && choices.seen !== seen) askForChoices();
    const [legal, lights] = [mayMove && choices.seen === seen ? choices.legal : [], lightsOf(game, live)];
    // Drawing lets go of the piece in hand, so a clock's tick must not do it.
    if (drawn !== (drawn = JSON.stringify([seen, legal.length, lights]))) pickIn({ state, legal }, lights);
    board.element.toggleAttribute("data-may-move", legal.length > 0);
    if (shown && shown.seen !== seen) tellOfChange(game, shown);
    waited = state.turn === army ? (own?.waiting ?? null) : null;

    const mover = state.turn !== "-" ? state.turn : (state.winners[0] ?? "@");
    const about = `${t("guests.you", { army: t(`army.${army}`) })} · ${roundText(game)}`;
    status.style.setProperty("--army", colourOf(mover));
    drawWords([
      h(
        "div",
        { class: "headline" },
        emblem(mover),
        h("div", {}, h("small", {}, about), h("h1", {}, headline(game, live))),
      ),
      h(
        "p",
        {},
        h("span", { class: "news" }, news(game).join(" ")),
        " ",
        h("span", { class: "demand" }, guestSentence(game, live, army, sending?.action ?? null)),
      ),
      tapped && h("p", { class: "about" }, howItMoves(game, tapped)),
    ]);
    const thrown = latestRoll(game, live);
    drawDice(throws(thrown.dice, thrown.square));
    roll.hidden = !own?.rolls || isStopped(live);
    tray.classList.toggle("due", !roll.hidden);
    document.title = `${mayMove ? t("guests.your-move") : headline(game, live)} · rlyeh`;
    drawSeats(seatList(game, state, live));
    drawButtons(guestButtons(game, live, army));
    if (game === shown) return;
    drawSheet(scoreSheet(game, (move) => h("span", { class: "move" }, moveText(move))));
    [sheet.scrollTop, shown] = [sheet.scrollHeight, game];
  }, closed);
}
