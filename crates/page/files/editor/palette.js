// The editor's tools: a piece to place, the rubber, or the mark for a piece that has not moved.

import { ARMIES, pieceMarkup, pieceName } from "../lib/armies.js";
import { h, picture } from "../lib/dom.js";
import { t } from "../text/index.js";

export function palette() {
  /** @type {(value: string, label: string, face: Node | string) => HTMLElement} */
  const tool = (value, label, face) =>
    h(
      "label",
      { title: label, class: typeof face === "string" ? "worded" : null },
      h("input", { type: "radio", name: "tool", value, "aria-label": label, checked: value === "sP" }),
      face,
    );
  const pieces = [
    ...ARMIES.flatMap((army) => [..."KQRBNMCSP"].map((kind) => army + kind)),
    "D1",
    "D2",
    "D3",
    "D4",
    "@",
  ];
  const element = h(
    "fieldset",
    { class: "palette", "aria-label": t("edit.tools") },
    pieces.map((piece) => tool(piece, pieceName(piece), picture(pieceMarkup(piece)))),
    ["remove", "unmoved"].map((name) => tool(name, t(`edit.${name}`), t(`edit.${name}`))),
  );
  return { element, chosen: () => /** @type {HTMLInputElement} */ (element.querySelector(":checked")).value };
}
