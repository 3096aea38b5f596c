// The live game.

import { Board } from "../board/board.js";
import { lastMoveLights } from "../board/cell.js";
import { listen } from "../board/input.js";
import { lessonCard } from "../course/card.js";
import { get } from "../lib/api.js";
import { colourOf, playerName } from "../lib/armies.js";
import { attempt } from "../lib/attempt.js";
import { sendForActions } from "../lib/commands.js";
import { button, card, fill, h, region } from "../lib/dom.js";
import { changed, store, watch } from "../lib/store.js";
import { study } from "../lib/study.js";
import { actionText, moveText } from "../lib/notation.js";
import { actionButtons, actions } from "../play/actions.js";
import { dicePanel, roll } from "../play/dice.js";
import * as hand from "../play/hand.js";
import { remarks, scoreSheet } from "../play/moves.js";
import { oddsReport } from "../play/odds.js";
import { seatList } from "../play/seats.js";
import { sound, soundButton } from "../play/sounds.js";
import { statusPanel } from "../play/status.js";
import { undoLine } from "../play/undo.js";
import { t } from "../text/index.js";

/** @import { Game, Live, Odds, State, View } from "../lib/types.js" */

/** The piece that the status card explains and the squares that it reaches, until the game goes on. */
let tapped = /** @type {{seen: string, piece?: string, reach: string[]} | null} */ (null);
/** An earlier position that is shown in place of the game's, until the game goes on. */
let visited = /** @type {{seen: string, index: number, state: State} | null} */ (null);

/**
 * @param {Game} game
 * @param {string} square
 */
async function explainPiece({ seen, state, position }, square) {
  const own = (tapped = { seen, piece: state.pieces[square], reach: /** @type {string[]} */ ([]) });
  if (own.piece) await attempt(async () => (own.reach = (await study(position)).reach[square] ?? []));
  changed();
}

/**
 * @param {Game} game
 * @param {number} index Of a move.
 */
async function visit({ id, seen, moves }, index) {
  visited = null;
  if (index < moves.length - 1)
    await attempt(async () => (visited = { seen, index, state: (await get(`/api/games/${id}`)).states[index + 1] }));
  changed();
}

/**
 * @param {Game} game
 * @param {Live} live
 * @returns {Omit<import("../board/cell.js").Scene, "odds">}
 */
function sceneOf(game, live) {
  if (visited) return { state: visited.state, lights: lastMoveLights(game.moves[visited.index]) };
  const light = { meaning: "reach", colour: colourOf(tapped?.piece?.[0] ?? "@"), beat: "steady" };
  const reach = (live.demand?.lifted ? [] : (tapped?.reach ?? [])).map((square) => [square, light]);
  const lights = { ...live.lights, ...Object.fromEntries(reach) };
  return { state: { ...game.state, pieces: hand.pieces() }, lights, held: hand.held(), hasButtons: live.hand !== null };
}

/**
 * A real board's pieces are moved by real hands: there a click can only settle a doubt.
 * @type {import("../board/input.js").Gestures}
 */
const GESTURES = {
  held: hand.held,
  drop: hand.drop,
  press: (site, long) => store.live?.hand && hand.press(site, long),
  touch(square) {
    const { game, live } = store;
    const wasVisiting = visited !== null;
    [tapped, visited] = [null, null];
    changed();
    if (wasVisiting) return;
    const wasHolding = hand.held() !== null;
    if (game && !hand.held() && live?.board?.doubt.includes(square))
      attempt(() => sendForActions(game, "/api/game/victim", { square }));
    else if (live?.hand) hand.touch(square);
    // A piece that is lifted is explained by the board itself.
    if (game && !wasHolding && !hand.held()) explainPiece(game, square);
  },
};

/** While it is open, the odds follow the game and show on the board. */
function oddsPanel() {
  const body = h("div", { class: "stack" });
  const element = h("details", { class: "card", ontoggle: changed }, h("summary", {}, t("odds.title")), body);
  let [odds, asked] = [/** @type {Odds | null} */ (null), /** @type {Game | null} */ (null)];
  /** @param {Game} game */
  const update = (game) => {
    if (!element.open) return null;
    if (asked !== game) {
      asked = game;
      attempt(async () => {
        const answer = await get("/api/odds");
        if (asked !== game) return;
        fill(body, oddsReport(game, (odds = answer)));
        changed();
      });
    }
    return odds;
  };
  return { element, update };
}

/** @type {View} */
export function playView(root, closed) {
  const [board, status, dice, odds] = [new Board("grid"), statusPanel(), dicePanel(closed), oddsPanel()];
  const lesson = lessonCard();
  const [seats, buttons, reach] = [
    h("div", { class: "seating" }),
    h("div", { class: "contents" }),
    h("div", { class: "reach" }),
  ];
  const sheet = h("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": t("moves.title") });
  const narrator = h("p", { class: "unseen", "aria-live": "polite" });
  const [drawSeats, drawButtons, drawReach, drawSheet] = [seats, buttons, reach, sheet].map(region);
  board.grid.setAttribute("aria-describedby", "keys");
  listen(board, GESTURES);
  board.grid.addEventListener(
    "keydown",
    (event) => event.key.toLowerCase() === "r" && !event.ctrlKey && !event.metaKey && roll(),
  );
  const controls = h("div", { class: "actions" }, buttons, board.turnButton(), soundButton());
  const keys = h("p", { id: "keys", class: "quiet keys" }, t("board.keys"));
  const left = h("div", { class: "side first" }, lesson.element, status.element, dice.element, seats, keys);
  const right = h("div", { class: "side second" }, controls, reach, odds.element, card(t("moves.title"), sheet));
  fill(root, h("div", { class: "table playing" }, board.element, left, right, narrator));

  /** @type {Game | null} */
  let shown = null;
  let marked = visited;
  watch((game, live) => {
    const last = game.id === shown?.id && game.moves.length === shown.moves.length + 1 ? game.moves.at(-1) : undefined;
    // A move made on this page is already drawn where it ends.
    const arrives = last?.from && board.cell(last.from)?.dataset.piece;
    if (tapped?.seen !== game.seen) tapped = null;
    if (visited?.seen !== game.seen) visited = null;
    board.draw({ ...sceneOf(game, live), odds: odds.update(game) });
    board.element.classList.toggle("visiting", visited !== null);
    board.element.classList.toggle("playable", live.hand !== null);
    if (last && arrives) board.glide(last);
    if (last?.by === "@" && last.to) board.quake(last.to);
    if (last) sound(last);
    if (last)
      fill(
        narrator,
        [
          last.by === "-" ? "" : playerName(game.names, last.by),
          `${actionText(last.text)}.`,
          ...remarks(game, last),
        ].join(" "),
      );
    status.update(game, live, tapped?.piece);
    lesson.update(game, live);
    dice.update(game, live);
    drawSeats(seatList(game, game.state, live));
    drawButtons(actionButtons(actions(game, live)));
    drawReach(visited ? button(t("trial.leave"), () => visit(game, Infinity), { class: "primary" }) : undoLine(game));
    if (game === shown && visited === marked) return;
    drawSheet(
      scoreSheet(game, (move, index) =>
        button(moveText(move), () => visit(game, index), {
          class: "move",
          title: move.dice?.join(" "),
          "aria-current": index === visited?.index ? "step" : null,
          "data-key": index,
          tabindex: -1,
        }),
      ),
    );
    if (game !== shown) sheet.scrollTop = sheet.scrollHeight;
    [shown, marked] = [game, visited];
  }, closed);
}
