// Cthulhu's dice: the roll button, what was thrown, and telling the page about real dice.

import { cameraThrow } from "../camera/throw.js";
import { post, remove } from "../lib/api.js";
import { attempt } from "../lib/attempt.js";
import { sendForActions, sendForGame } from "../lib/commands.js";
import { dialog, form } from "../lib/dialog.js";
import { button, fileButton, h, picture, region } from "../lib/dom.js";
import { can, store } from "../lib/store.js";
import { toast } from "../lib/toast.js";
import { t } from "../text/index.js";
import { rewrite } from "./corrections.js";
import { settled } from "./hand.js";

/** @import { Game, Live } from "../lib/types.js" */

/** For each face, its pips on a grid of three by three. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number} [face] */
function die(face = 0) {
  const pips = PIPS[face].map(
    (pip) => `<circle cx="${27 + (pip % 3) * 23}" cy="${27 + Math.floor(pip / 3) * 23}" r="9"/>`,
  );
  return picture(`<rect x="3" y="3" width="94" height="94" rx="20"/>${pips.join("")}`, face ? "die" : "die blank");
}

/**
 * @param {number[]} dice None, the rank's two, or all four.
 * @param {string} square
 */
export function throws(dice, square) {
  const labels = [`${t("dice.rank")} ${square.slice(1)}`, `${t("dice.file")} ${square.slice(0, 1)}`];
  return labels.map((label, index) => {
    const pair = dice.slice(2 * index, 2 * index + 2);
    const attributes = { class: "throw", role: "img", "aria-label": `${label}: ${pair.join(" + ") || t("dice.none")}` };
    return h("div", attributes, die(pair[0]), die(pair[1]), h("small", {}, label));
  });
}

/** The roll follows the moves that this page's own hand is still making. */
export async function roll() {
  const game = store.game;
  await settled();
  if (game) await attempt(() => sendForGame(game, "/api/roll"));
}

/**
 * Gives the dice of the landing at `index`. He may have landed by the wrong ones while these were being typed.
 * @param {Game} game
 * @param {number} index
 * @param {number[]} dice
 */
function sendDice(game, index, dice) {
  const now = store.game?.id === game.id ? store.game : game;
  if (now.moves[index]?.by === "@") return rewrite(now, "correct", { index, dice });
  return attempt(() => sendForActions(game, "/api/roll", { dice }));
}

/**
 * @param {Game} game
 * @param {number[]} known
 * @param {number} index Of the landing, which may be yet to come.
 */
function typeDice(game, known, index = game.moves.length) {
  return askDice(known, (dice) => sendDice(game, index, dice));
}

/**
 * @param {number[]} known
 * @param {(dice: number[]) => Promise<unknown>} send Tells whether they were taken.
 */
export function askDice(known, send) {
  const inputs = [0, 1, 2, 3].map((index) => {
    const label = t("dice.die", { line: t(index < 2 ? "dice.rank" : "dice.file"), number: (index % 2) + 1 });
    const input = h("input", {
      inputmode: "numeric",
      pattern: "[1-6]",
      maxlength: 1,
      required: true,
      autocomplete: "off",
    });
    input.setAttribute("aria-label", label);
    input.value = String(known[index] ?? "");
    input.autofocus = index === known.length % 4;
    input.addEventListener("focus", () => input.select());
    input.addEventListener("input", () => input.validity.valid && inputs[index + 1]?.focus());
    return input;
  });
  return dialog(t("dice.type"), (close) =>
    form(
      t("dice.send"),
      async () => (await send(inputs.map((input) => Number(input.value)))) && close("done"),
      h("p", {}, t("dice.type.help")),
      h(
        "div",
        { class: "typed-dice" },
        ["dice.rank", "dice.file"].map((key, line) =>
          h("fieldset", {}, h("legend", {}, t(key)), inputs.slice(2 * line, 2 * line + 2)),
        ),
      ),
    ),
  );
}

/**
 * @param {Game} game
 * @param {Live} live
 * @param {File} photo
 */
function sendPhoto(game, live, photo) {
  const path = `/api/dice/photo?seen=${game.seen}&after=${live.throws.length}`;
  toast(t("dice.reading"));
  return attempt(async () => toast(t("dice.read", { dice: (await post(path, photo)).dice.join(" + ") })));
}

/**
 * @param {Game} game
 * @param {Live} live
 * @param {number[]} dice
 */
function realDiceButtons(game, live, dice) {
  if (live.roll)
    return ["typed", "camera"].includes(live.roll.way) ? [button(t("dice.correct"), () => typeDice(game, dice))] : [];
  return [
    button(t("dice.type"), () => typeDice(game, dice)),
    ...(can("camera")
      ? fileButton(
          t(dice.length ? "dice.photo.file" : "dice.photo.rank"),
          { accept: "image/*", capture: "environment" },
          (photo) => sendPhoto(game, live, photo),
        )
      : []),
    dice.length > 0 && button(t("dice.forget"), () => attempt(() => remove("/api/dice/throw"))),
  ];
}

/**
 * The dice that are due, as far as they have been thrown, or else the last round's.
 * @param {Game} game
 * @param {Live} live
 */
export function latestRoll({ state, moves }, { roll, throws: first }) {
  const last = state.turn === "@" ? undefined : moves.findLast((move) => move.by === "@");
  return {
    last,
    dice: roll?.dice ?? last?.dice ?? first.flat(),
    square: roll?.square ?? last?.to ?? "",
    way: roll?.way ?? last?.way,
  };
}

/** @param {AbortSignal} closed */
export function dicePanel(closed) {
  const camera = can("camera") ? cameraThrow(closed, die) : null;
  const rollButton = button(t("dice.roll"), () => rollButton.getAttribute("aria-disabled") === "true" || roll(), {
    "aria-keyshortcuts": "R",
  });
  const [shown, more] = [h("div", { class: "throws" }), h("div", { class: "row" })];
  const element = h(
    "section",
    { class: "card dice", "aria-label": t("dice.title") },
    h("div", { class: "tray" }, shown, rollButton),
    camera?.element,
    more,
  );
  const [drawShown, drawMore] = [region(shown), region(more)];
  /** @type {(game: Game, live: Live) => void} */
  const update = (game, live) => {
    const isDue = game.state.turn === "@";
    const { last, dice, square, way } = latestRoll(game, live);
    const canRoll = isDue && !live.roll;
    rollButton.setAttribute("aria-disabled", String(!canRoll));
    rollButton.className = canRoll && ["press", "automatic"].includes(game.dice) ? "roll primary" : "roll";
    element.classList.toggle("due", isDue);
    drawShown(throws(dice, square));
    camera?.update(game, live);
    drawMore([
      isDue && way && h("small", {}, t(`way.${way}`)),
      ...(isDue ? realDiceButtons(game, live, dice) : []),
      last &&
        ["typed", "camera"].includes(way ?? "") &&
        button(t("dice.correct"), () => typeDice(game, dice, game.moves.indexOf(last))),
    ]);
  };
  return { element, update };
}
