// A table with no electronics: the set to print, and a companion for its game.

import { attempt } from "../lib/attempt.js";
import { confirm } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { installOffer } from "../lib/install.js";
import { remember } from "../lib/preferences.js";
import { watch } from "../lib/store.js";
import { showCompanion } from "../paper/companion.js";
import { hasSheet, perform } from "../paper/sheet.js";
import { radioCards } from "../play/choices.js";
import { explain } from "../text/faults.js";
import { language, t } from "../text/index.js";
import { newGameForm, startOnBoard } from "./new-game.js";

const TABLE = "#/paper/table";

/** @type {import("../lib/types.js").View} */
export async function paperView(root, closed, place) {
  if (place === "table" && hasSheet()) {
    // A phone may close an installed page while it is locked, and opens it again at its first address.
    remember("opening", TABLE);
    closed.addEventListener("abort", () => remember("opening", ""));
    return showCompanion(root, closed);
  }
  const notes = h("div", { class: "contents" });
  const last = hasSheet()
    ? await perform("look").catch((error) => void fill(notes, h("p", { class: "callout" }, explain(error))))
    : undefined;
  const underWay = last && last.turn !== "-" && last.can_undo;

  /** @type {Parameters<typeof newGameForm>[2]} */
  const start = async (game, data) => {
    if (data.get("keeps") === "moves") return startOnBoard(game, data);
    if (underWay && !(await confirm(t("paper.replace"), t("paper.replace.help")))) return "";
    return (await attempt(() => perform({ start: game }))) ? TABLE : "";
  };
  const ways = h(
    "div",
    { class: "row" },
    last && h("a", { class: "button primary", href: TABLE }, t("paper.resume", { round: last.round })),
    h("a", { class: "button", href: `/print/${language()}`, target: "_blank" }, t("paper.print")),
  );
  const about = [h("h1", {}, t("paper.title")), h("p", {}, t("paper.intro")), ways, notes, installOffer(closed)];
  const page = h("div", { class: "page paper" }, about);
  if (!closed.aborted) fill(root, page);
  watch((game, live) => {
    if (page.querySelector("form")) return;
    const kept = last && {
      armies: last.armies,
      names: last.names,
      time_controls: last.time_controls,
      house_rules: last.house_rules,
    };
    const form = newGameForm({ ...game, ...kept, dice: last?.own_dice ? "table" : "automatic" }, "", start);
    // Moves can be tapped in only on a virtual board.
    form.prepend(radioCards(t("paper.keeps"), "keeps", live.hand ? ["turns", "moves"] : ["turns"], "turns"));
    page.append(form);
  }, closed);
}
