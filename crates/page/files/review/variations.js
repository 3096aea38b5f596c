// Every variation of a game, as a tree in which each move can be opened.

import { confirm } from "../lib/dialog.js";
import { button, card, h } from "../lib/dom.js";
import { lineText, moveText } from "../lib/notation.js";
import { t } from "../text/index.js";
import { annotate } from "./notes.js";
import { actionsOf } from "./tree.js";

/** @import { Move, Review } from "../lib/types.js" */
/** @import { Address, Excursion } from "./tree.js" */

/** @type {(address: Address) => string} */
const keyOf = ({ index, path }) => [index, ...path].join("/");

/**
 * @param {Review} game
 * @param {(line: Excursion) => void} open
 */
export function variationTree(game, open) {
  /** @type {Map<string, HTMLElement>} */
  const entries = new Map();
  /** @type {(text: string | undefined) => HTMLElement | ""} */
  const said = (text) => (text ? h("span", { class: "said" }, ` ${text} `) : "");

  /**
   * @param {Move} parent
   * @param {Address} address
   * @param {string[]} lead The actions from the game to the parent.
   * @returns {HTMLElement | ""}
   */
  function linesOf(parent, address, lead) {
    const items = parent.variations.map((line, number) => {
      const [own, key] = [actionsOf(line), `${keyOf(address)}:${number}`];
      const moves = line.flatMap((move, at) => {
        const inner = { index: address.index, path: [...address.path, [number, at]] };
        const round = move.round === line[at - 1]?.round ? "" : `${move.round}.\u00a0`;
        const show = () => open({ step: address.index, actions: [...lead, ...own], played: lead.length + at + 1 });
        const entry = button(round + moveText(move), show, { class: "move", "data-key": keyOf(inner) });
        entries.set(keyOf(inner), entry);
        return [
          entry,
          " ",
          said(move.comment),
          move.variations.length ? linesOf(move, inner, [...lead, ...own.slice(0, at)]) : "",
        ];
      });
      const remove = async () =>
        (await confirm(t("notes.remove"), lineText(line))) && annotate(game, "variation", { ...address, remove: own });
      /** @type {(sign: string, label: string, act: () => unknown) => HTMLElement} */
      const tool = (sign, label, act) =>
        button(sign, act, { class: "move tool", "aria-label": label, title: label, "data-key": sign + key });
      const promote = () => annotate(game, "variation", { ...address, promote: own });
      return h(
        "li",
        {},
        said(line[0].framing?.[0]),
        moves,
        (number > 0 || address.path.length > 0) && tool("↑", t("lines.promote"), promote),
        tool("×", t("notes.remove"), remove),
        line[0].framing?.[1] && h("p", { class: "said" }, line[0].framing[1]),
      );
    });
    return items.length ? h("ul", {}, items) : "";
  }

  const trees = game.moves.flatMap((move, index) =>
    move.variations.length
      ? [h("small", {}, `${move.round}.\u00a0${moveText(move)}`), linesOf(move, { index, path: [] }, [])]
      : [],
  );
  const list = h("div", { class: "variations" }, trees);
  return {
    element: trees.length > 0 && card(t("lines.title"), list),
    /** @param {Address | undefined} address Of the move on show. */
    update(address) {
      list.querySelector("[aria-current]")?.removeAttribute("aria-current");
      if (address) entries.get(keyOf(address))?.setAttribute("aria-current", "true");
    },
  };
}
