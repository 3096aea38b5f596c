// The table view of a game on paper. A tap anywhere does what comes next.

import { Board } from "../board/board.js";
import { legendLight } from "../board/cell.js";
import { ARMIES, playerName, resultText } from "../lib/armies.js";
import { attempt } from "../lib/attempt.js";
import { dialog } from "../lib/dialog.js";
import { button, fill, h, region } from "../lib/dom.js";
import { recall } from "../lib/preferences.js";
import { onChange, store } from "../lib/store.js";
import { askDice, throws } from "../play/dice.js";
import { roundName, rulesText } from "../play/house.js";
import { playSound } from "../play/sounds.js";
import { tableFace } from "../table/face.js";
import { t } from "../text/index.js";
import { askHowItMoves } from "./how.js";
import { perform } from "./sheet.js";

/** @import { Companion, State } from "../lib/types.js" */

/** A second tap so soon is the same finger, or two people passing one turn. */
const BOUNCE_MS = 500;

/**
 * @param {Companion} game
 * @returns {[sentence: string, help?: string]}
 */
function demand({ turn, names, living, won, paused, away, can_undo: hasBegun, own_dice: ownDice, square }) {
  if (turn === "-") return [won ? resultText(names, living) : t("paper.points")];
  if (paused && (away || hasBegun || turn === "@")) return [t("paper.paused"), away ? t("paper.away") : ""];
  if (paused) return [t("paper.begin", { name: playerName(names, turn) })];
  if (turn !== "@") return [t("paper.move", { name: playerName(names, turn) }), t("paper.move.tap")];
  return square ? [t("demand.land", { square }), t("paper.land.tap")] : [t(ownDice ? "paper.throw" : "paper.roll")];
}

/** @param {Companion} game */
function news({ fallen, flagged, names }) {
  if (!fallen) return "";
  const name = playerName(names, fallen);
  return flagged ? t("event.fell", { name, cause: t("fall.out-of-time") }) : t("paper.fell", { name });
}

/**
 * His square, large, and where its rank and file cross.
 * @param {string} square
 * @param {number[]} dice
 */
function landing(square, dice) {
  const lines = store.layout.squares.filter((site) => site[0] === square[0] || site.slice(1) === square.slice(1));
  const lights = Object.fromEntries(
    lines.map((site) => [site, legendLight(site === square ? "landing" : "dice-line")]),
  );
  const [board, state] = [new Board("img"), { pieces: { [square]: "@" }, living: "", holders: [], turn: "@" }];
  board.draw({ state: /** @type {State} */ (/** @type {unknown} */ (state)), lights });
  const called = h("div", {}, h("b", { class: "square" }, square), h("div", { class: "throws" }, throws(dice, square)));
  return h("div", { class: "landing" }, called, board.element);
}

/**
 * @param {Companion} game
 * @returns {Promise<string>} An army's letter, or nothing.
 */
function askWhoFell({ living, names }) {
  return dialog(t("paper.falls.title"), (close) => [
    h("p", {}, t("paper.falls.help")),
    ...[...living].map((army) => button(playerName(names, army), () => close(army))),
  ]);
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} closed
 */
export async function showCompanion(root, closed) {
  let game = await perform("look");
  let [timer, tapped] = [0, -BOUNCE_MS];
  const controls = h("div", { class: "contents" });
  const [face, drawControls] = [tableFace(closed, "#/paper", controls), region(controls)];

  /** @param {Parameters<typeof perform>[0]} what */
  async function act(what) {
    const before = game;
    // If it fails, the clocks must still go on.
    lookIn(1000);
    if (!(await attempt(async () => (game = await perform(what)))) || closed.aborted) return false;
    if (game.living.length < before.living.length) (playSound("fall"), face.voice.announce(news(game)));
    else if (game.square && game.square !== before.square) playSound("landing");
    else if (game.turn !== before.turn) playSound("move");
    draw();
    return true;
  }

  /** @param {number} millis */
  function lookIn(millis) {
    clearTimeout(timer);
    if (game.running && !closed.aborted) timer = window.setTimeout(() => act("look"), millis);
  }

  const typeDice = () => askDice(game.dice ?? [], (dice) => act({ dice }));
  function tap() {
    if (performance.now() - tapped < BOUNCE_MS || game.turn === "-") return;
    tapped = performance.now();
    return game.turn === "@" && game.own_dice && !game.dice && !game.paused ? typeDice() : act("tap");
  }

  function draw() {
    const { turn, names, living, clocks, square, dice, running, round, house_rules: rules } = game;
    const [sentence, help] = demand(game);
    const isLanding = square && dice && !game.paused;
    face.draw({
      seats: [...game.armies].map((army) => {
        const millis = clocks[ARMIES.indexOf(army)];
        const [isToMove, hasFallen] = [turn === army, !living.includes(army)];
        return {
          army,
          name: playerName(names, army),
          seconds: millis && Math.ceil(millis / 1000),
          isToMove,
          hasFallen,
        };
      }),
      // The small board must lie as the real one does.
      facing: ARMIES.includes(turn) ? turn : (recall("seat") ?? "s"),
      middle: [
        h(
          "p",
          { class: "news" },
          news(game) || [roundName(round, rules, turn === "-"), rulesText(rules)].filter(Boolean).join(" · "),
        ),
        h("p", { class: isLanding ? "about" : "demand" }, sentence),
        isLanding && landing(square, dice),
        help && h("p", { class: "about" }, help),
        !game.isStored && h("p", { class: "about callout" }, t("paper.unsaved")),
      ],
    });
    const fall = async () => {
      const fell = await askWhoFell(game);
      if (fell) await act({ fell });
    };
    drawControls([
      button(t("action.undo"), () => act("undo"), { disabled: !game.can_undo, "data-repeats": true }),
      clocks.some((millis) => millis !== null) && button(t("action.pause"), () => act("pause"), { disabled: !running }),
      game.own_dice && dice && button(t("dice.correct"), typeDice),
      button(t("paper.falls"), fall, { disabled: turn === "-" }),
      button(t("paper.how"), askHowItMoves),
    ]);
    face.voice.follow(sentence, Boolean(isLanding));
    lookIn((clocks[ARMIES.indexOf(running ?? "")] ?? 0) % 1000 || 1000);
  }

  face.cloth.append(
    h("button", {
      type: "button",
      class: "anywhere",
      "aria-label": t("paper.tap"),
      "data-repeats": true,
      onclick: tap,
    }),
  );
  if (closed.aborted) return;
  fill(root, face.element);
  onChange(draw, closed);
  document.addEventListener("visibilitychange", () => act("look"), { signal: closed });
  closed.addEventListener("abort", () => clearTimeout(timer));
}
