// The legend. docs/lights.md is made from the same texts and marks.

import { buttonMarkup, legendLight } from "../board/cell.js";
import { lightMarks } from "../board/marks.js";
import { fill, h, picture } from "../lib/dom.js";
import { store } from "../lib/store.js";
import { t } from "../text/index.js";
import { BUTTON_ROWS, GROUPS, LOOKS, colourKey } from "../text/legend.js";

/** @param {string} meaning */
function entry(meaning) {
  const { legend } = store.layout;
  const light = legend.find((other) => other.meaning === meaning);
  if (!light) return null;
  const { under, over } = lightMarks(light);
  const look = `${t(colourKey(light, legend))}, ${t(`beat.${light.beat}`)}`;
  const words = h(
    "div",
    {},
    h("b", {}, t(`light.${meaning}`)),
    h("small", {}, look),
    h("p", {}, t(`light.${meaning}.help`)),
  );
  return h("li", {}, picture(under + over, "swatch"), words);
}

function buttonTable() {
  const head = ["corner.button", "corner.when", "corner.press", "corner.hold", "corner.lamp"].map((key) =>
    h("th", { scope: "col" }, t(key)),
  );
  const rows = BUTTON_ROWS.map(([name, when]) => {
    const cells = ["press", "hold", "lamp"].map((column) => h("td", {}, t(`${name}.${when}.${column}`)));
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, picture(buttonMarkup(name)), name.toUpperCase()),
      h("td", {}, t(`when.${when}`)),
      cells,
    );
  });
  const table = h("table", { class: "buttons" }, h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows));
  return h("div", { class: "wide", tabindex: 0, role: "group", "aria-label": t("corner.title") }, table);
}

/** @type {import("../lib/types.js").View} */
export function lightsView(root) {
  const groups = Object.entries(GROUPS).map(([group, meanings]) => [
    h("h2", {}, t(`lights.${group}`)),
    h("ul", { class: "legend" }, meanings.map(entry)),
  ]);
  const looks = Object.entries(LOOKS).map(([colour, meaning]) => {
    const { under, over } = lightMarks(legendLight(meaning));
    return h(
      "li",
      {},
      picture(under + over, "swatch"),
      h("div", {}, h("b", {}, t(`look.${colour}`)), h("small", {}, t(`colour.${colour}`))),
    );
  });
  const corners = [
    h("h2", {}, t("corner.title")),
    h("p", {}, t("corner.intro")),
    buttonTable(),
    h("p", {}, t("corner.more")),
  ];
  fill(
    root,
    h(
      "div",
      { class: "page" },
      h("h1", {}, t("lights.title")),
      h("p", {}, t("lights.intro")),
      h("ul", { class: "legend" }, looks),
      groups,
      corners,
    ),
  );
}
