// Setting the clocks, as an arbiter would.

import { ARMIES, clockText, playerName } from "../lib/armies.js";
import { attempt } from "../lib/attempt.js";
import { sendForGame } from "../lib/commands.js";
import { dialog, form } from "../lib/dialog.js";
import { field, h } from "../lib/dom.js";
import { store } from "../lib/store.js";
import { t } from "../text/index.js";

/** @import { Game } from "../lib/types.js" */

/** @param {string} text Such as `4:30` or `1:05:00`. A number alone is minutes. */
function secondsOf(text) {
  const parts = text.split(/[:.]/).map(Number);
  return (parts.length === 1 ? [...parts, 0] : parts).reduce((sum, part) => sum * 60 + part, 0);
}

/** @param {Game} game */
export function setClocks(game) {
  const inputs = ARMIES.map((army, index) => {
    const seconds = game.state.living.includes(army) ? store.live?.clocks[index] : null;
    if (typeof seconds !== "number") return null;
    return h("input", {
      value: clockText(seconds),
      pattern: "\\d+([:.][0-5]\\d){0,2}",
      required: true,
      autocomplete: "off",
    });
  });
  // A clock that nobody has changed has run on meanwhile, and is left alone.
  const changed = () => inputs.map((it) => (it && it.value !== it.defaultValue ? secondsOf(it.value) : null));
  return dialog(t("action.clocks"), (close) =>
    form(
      t("save"),
      async () => (await attempt(() => sendForGame(game, "/api/game/clocks", { seconds: changed() }))) && close("done"),
      h("p", {}, t("clocks.help")),
      inputs.map((input, index) => input && field(playerName(game.names, ARMIES[index]), input)),
    ),
  );
}
