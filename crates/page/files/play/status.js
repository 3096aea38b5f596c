// What is going on, in a headline and the board's own sentence, with a button for whatever the board is waiting to be told.

import { askPromotion } from "../board/promotion.js";
import { isSolved } from "../course/course.js";
import { LESSONS, lessonOf } from "../course/lessons.js";
import { post } from "../lib/api.js";
import { ARMIES, colourOf, emblem, playerName, resultText } from "../lib/armies.js";
import { attempt } from "../lib/attempt.js";
import { sendForActions, sendForGame } from "../lib/commands.js";
import { button, h, region } from "../lib/dom.js";
import { store } from "../lib/store.js";
import { t } from "../text/index.js";
import { rewrite } from "./corrections.js";
import { demandSentences, howItMoves } from "./demand.js";
import { press } from "./hand.js";
import { roundName, rulesText } from "./house.js";
import { news } from "./news.js";
import { answerText, troubleText } from "./obstacle.js";
import { rematch } from "./rematch.js";

/** @import { Game, Live } from "../lib/types.js" */

/**
 * @param {Game} game
 * @param {Live} live
 */
export function headline({ state, names }, { board }) {
  if (state.turn === "-") return resultText(names, state.winners);
  if (board?.phase === "paused") return t("status.paused");
  if (state.turn === "@") return t("status.cthulhu");
  return t(state.checks.includes(state.turn) ? "status.check" : "status.turn", { name: playerName(names, state.turn) });
}

/**
 * @param {Game} game
 * @param {Live} live
 * @returns {[label: string, act: () => unknown][]}
 */
function questions(game, { board, demand, promotion, hand, held }) {
  /** @type {(label: string, send: () => unknown) => [string, () => unknown]} */
  const sends = (label, send) => [label, () => attempt(send)];
  if (!board) return [];
  if (board.phase === "self-test") return [sends(t("test.stop"), () => post("/api/board/self-test", { on: false }))];
  const go = store.layout.buttons.find(({ button }) => button === "go")?.site ?? "";
  if (hand && demand?.kind === "confirm") return [[t("action.confirm"), () => press(go, true)]];
  if (game.state.turn === "-" && !board.doubt.length) {
    return [
      [t("action.rematch"), () => rematch(game)],
      [t("review.open"), () => (location.hash = `#/review/${game.id}`)],
      [t("new.title"), () => (location.hash = "#/new")],
    ];
  }
  if (board.phase === "paused")
    return [sends(t("action.resume"), () => sendForGame(game, "/api/game/pause", { on: false }))];
  if (board.phase === "lobby") return [sends(t("action.resume"), () => post(`/api/games/${game.id}/resume`))];
  if (board.takeback !== null)
    return [[t("undo.confirm"), () => rewrite(game, "undo", { keep: board.takeback, confirm: true })]];
  if (board.doubt.length)
    return board.doubt.map((square) =>
      sends(answerText(board, square), () => sendForActions(game, "/api/game/victim", { square })),
    );
  if (held) return [sends(t("action.play-on"), () => sendForGame(game, "/api/game/pause", { on: false }))];
  if (!game.actions.length && !promotion && !lessonOf(game) && !LESSONS.some(isSolved))
    return [[t("course.title"), () => (location.hash = "#/learn")]];
  if (!promotion || hand) return [];
  const promote = async () => {
    const kind = await askPromotion(game.state.pieces[promotion]?.[0] ?? ARMIES[0]);
    if (kind) await attempt(() => sendForActions(game, "/api/game/promote", { kind }));
  };
  return [[t("promotion.change"), promote]];
}

/** @param {Game} game */
export function roundText({ state, house_rules: rules }) {
  const left = state.rounds_left;
  const others = rules.filter(({ name, number }) => number === null && (name !== "truce" || state.truce));
  const facts = [left && (left === 1 ? t("house.last") : t("house.left", { count: left })), rulesText(others)];
  return [roundName(state.round, rules, state.turn === "-"), ...facts].filter(Boolean).join(" · ");
}

export function statusPanel() {
  const [words, buttons] = [h("div", { role: "status" }), h("div", { class: "row" })];
  const element = h("section", { class: "card status" }, words, buttons);
  const [drawWords, drawButtons] = [region(words), region(buttons)];
  /** @type {(game: Game, live: Live, tapped?: string) => void} `tapped` is a piece to explain. */
  const update = (game, live, tapped) => {
    const { turn, winners } = game.state;
    const [army, round, told] = [turn !== "-" ? turn : (winners[0] ?? "@"), roundText(game), news(game).join(" ")];
    const [title, detail, asked] = [headline(game, live), demandSentences(live).join(" "), questions(game, live)];
    const trouble = live.board ? troubleText(live.board) : "";
    const [piece, isNew] = [
      live.demand?.lifted ?? tapped,
      live.hand && !game.moves.length && live.demand?.kind === "move" && live.demand.sentences.length === 1,
    ];
    element.style.setProperty("--army", colourOf(army));
    drawWords([
      h("div", { class: "headline" }, emblem(army), h("div", {}, h("small", {}, round), h("h1", {}, title))),
      h(
        "p",
        {},
        h("span", { class: "news" }, told),
        " ",
        h("span", { class: "demand" }, isNew ? t("status.how.virtual") : detail),
      ),
      piece && h("p", { class: "about" }, howItMoves(game, piece)),
      trouble && h("p", { class: "quiet" }, trouble),
    ]);
    drawButtons(
      asked.map(([label, act], index) => button(label, act, { class: index && turn === "-" ? "" : "primary" })),
    );
  };
  return { element, update };
}
