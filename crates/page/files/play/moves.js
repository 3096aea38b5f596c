// The score sheet: a column for each army, and under each round what Cthulhu did and what followed.

import { emblem, eventText } from "../lib/armies.js";
import { h } from "../lib/dom.js";
import { t } from "../text/index.js";
import { wasPlacedByHand } from "./news.js";

/** @import { Game, Move } from "../lib/types.js" */

/**
 * @param {Game} game
 * @param {Move} move
 * @returns {string[]} What the notation does not show.
 */
export function remarks(game, move) {
  const events = move.events.filter((event) => event.kind !== "removed" || move.by === "@");
  return [
    ...events.map((event) => eventText(game, event)),
    ...(move.replayed ? [t("moves.replayed")] : []),
    ...(wasPlacedByHand(game, move) ? [t("moves.placed")] : []),
  ];
}

/**
 * @param {Game} game
 * @param {(move: Move, index: number) => HTMLElement} entry
 */
export function scoreSheet(game, entry) {
  if (!game.moves.length) return h("p", { class: "quiet" }, t("moves.none"));
  const armies = [...game.armies];
  /** @type {Map<number, {cells: HTMLElement[], below: import("../lib/dom.js").Leaf[]}>} */
  const rounds = new Map();
  game.moves.forEach((move, index) => {
    const round = rounds.get(move.round) ?? { cells: armies.map(() => h("td")), below: [] };
    rounds.set(move.round, round);
    const cell = round.cells[armies.indexOf(move.by)];
    if (cell) cell.append(entry(move, index));
    else round.below.push(entry(move, index));
    round.below.push(...remarks(game, move).map((remark) => ` ${remark} `));
  });
  /** @type {(label: string, sign?: Node) => HTMLElement} */
  const heading = (label, sign) => h("th", { scope: "col" }, sign, h("span", { class: "unseen" }, label));
  const rows = [...rounds].map(([round, { cells, below }]) => [
    h("tr", {}, h("th", { scope: "row" }, round), cells),
    below.length > 0 && h("tr", { class: "notes" }, h("td"), h("td", { colspan: armies.length }, below)),
  ]);
  const head = h(
    "tr",
    {},
    heading(t("round", { round: "" })),
    armies.map((army) => heading(t(`army.${army}`), emblem(army))),
  );
  return h("table", { class: "sheet" }, h("thead", {}, head), h("tbody", {}, rows));
}
