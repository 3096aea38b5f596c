// What the players can do besides moving.

import { ARMIES, playerName } from "../lib/armies.js";
import { attempt } from "../lib/attempt.js";
import { sendForGame } from "../lib/commands.js";
import { dialog, form } from "../lib/dialog.js";
import { button, h } from "../lib/dom.js";
import { store } from "../lib/store.js";
import { t } from "../text/index.js";
import { diceFields, readChoices, seatFields } from "./choices.js";
import { askCorrection } from "./corrections.js";
import { offerDownloads } from "./downloads.js";
import { putBack } from "./hand.js";
import { undo } from "./undo.js";

/** @import { Game, Live } from "../lib/types.js" */

/** @param {Game} game */
function changeSettings(game) {
  return dialog(t("action.settings"), (close) =>
    form(
      t("save"),
      async (data) =>
        (await attempt(() => sendForGame(game, "/api/game/settings", readChoices(data)))) && close("done"),
      h(
        "div",
        { class: "seat-grid" },
        [...game.armies].map((army) => seatFields(army, game)),
      ),
      diceFields(game),
    ),
  );
}

/** @param {Game} game */
async function resignOrDraw(game) {
  const { names, state } = game;
  const action = await dialog(t("action.end"), (close) => [
    h("p", {}, t("end.help")),
    button(t("cancel"), () => close("")),
    ...[...state.living].map((army) =>
      button(t("end.resign", { name: playerName(names, army) }), () => close(`resign-${army}`)),
    ),
    button(t("end.draw"), () => close("draw")),
  ]);
  if (action) await attempt(() => sendForGame(game, "/api/game/declare", { action }));
}

/**
 * @param {Game} game
 * @param {Live} live
 * @returns {[label: string, isPossible: boolean, act: (game: Game) => unknown][]}
 */
export function actions({ state, moves, computers }, { board }) {
  const [isOn, isPaused] = [state.turn !== "-", board?.phase === "paused"];
  const personToMove = ARMIES.includes(state.turn) && !computers[ARMIES.indexOf(state.turn)];
  return [
    [t("action.undo"), moves.length > 0, undo],
    [t("action.suggest"), personToMove, (game) => attempt(() => sendForGame(game, "/api/game/suggest"))],
    [
      t(isPaused ? "action.unpause" : "action.pause"),
      isOn,
      (game) => putBack().then(() => attempt(() => sendForGame(game, "/api/game/pause", { on: !isPaused }))),
    ],
    [t("action.correct"), true, askCorrection],
    [t("action.settings"), true, changeSettings],
    [t("action.end"), isOn, resignOrDraw],
    [t("action.download"), true, ({ id }) => offerDownloads(id)],
    [t("review.open"), moves.length > 0, ({ id }) => (location.hash = `#/review/${id}`)],
  ];
}

/** @param {ReturnType<typeof actions>} offered */
export function actionButtons(offered) {
  return offered.map(([label, isPossible, act], index) =>
    button(label, () => isPossible && store.game && act(store.game), {
      "aria-disabled": !isPossible,
      "aria-describedby": act === undo && isPossible ? "undo-reach" : null,
      "data-key": index,
    }),
  );
}
