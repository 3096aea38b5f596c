// What the players can do besides moving.

import { ARMIES, playerName } from "../lib/armies.js";
import { attempt } from "../lib/attempt.js";
import { sendForGame } from "../lib/commands.js";
import { dialog, form } from "../lib/dialog.js";
import { button, h } from "../lib/dom.js";
import { can, store } from "../lib/store.js";
import { t } from "../text/index.js";
import { diceFields, readChoices, seatFields } from "./choices.js";
import { setClocks } from "./clocks.js";
import { askCorrection } from "./corrections.js";
import { offerDownloads } from "./downloads.js";
import { putBack } from "./hand.js";
import { showInvitations } from "./invitations.js";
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
  const { names, state, computers } = game;
  const people = [...state.living].filter((army) => !computers[ARMIES.indexOf(army)]);
  /** @type {(label: string, route: string, body: object) => {label: string, route: string, body: object}} */
  const choice = (label, route, body) => ({ label, route, body });
  const choices = [
    ...[...state.living].map((army) =>
      choice(t("end.resign", { name: playerName(names, army) }), "declare", { action: `resign-${army}` }),
    ),
    ...people
      .filter((army) => !store.live?.guests[ARMIES.indexOf(army)])
      .map((army) => {
        const on = !store.live?.board?.draw_offers.includes(army);
        return choice(t(on ? "end.offer" : "end.withdraw", { name: playerName(names, army) }), "offer", { army, on });
      }),
    choice(t(people.length < state.living.length ? "end.draw.ask" : "end.draw"), "declare", { action: "draw" }),
    choice(t("end.adjourn"), "adjourn", {}),
  ];
  const chosen = await dialog(t("action.end"), (close) => [
    h("p", {}, t("end.help")),
    button(t("cancel"), () => close("")),
    ...choices.map(({ label }, index) => button(label, () => close(String(index)))),
  ]);
  if (!chosen) return;
  const { route, body } = choices[Number(chosen)];
  await attempt(() => sendForGame(game, `/api/game/${route}`, body));
}

/**
 * @param {Game} game
 * @param {Live} live
 * @returns {[label: string, isPossible: boolean, act: (game: Game) => unknown][]}
 */
export function actions({ state, moves, computers }, { board, clocks, guests }) {
  const [isOn, isPaused] = [state.turn !== "-", board?.phase === "paused"];
  const mover = ARMIES.indexOf(state.turn);
  const personToMove = mover >= 0 && !computers[mover] && !guests[mover];
  /** @type {ReturnType<typeof actions>} */
  const withGuests = can("guests") ? [[t("guests.open"), true, showInvitations]] : [];
  /** @type {ReturnType<typeof actions>} */
  const withClocks = clocks.some((seconds) => seconds !== null) ? [[t("action.clocks"), isOn, setClocks]] : [];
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
    ...withGuests,
    ...withClocks,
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
