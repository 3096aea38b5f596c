import { fetchText } from "../lib/api.js";
import { ARMIES, emblem } from "../lib/armies.js";
import { card, fill, h } from "../lib/dom.js";
import { language, t } from "../text/index.js";

/** @param {AbortSignal} closed */
export async function ruleBook(closed) {
  const book = h("div");
  // The daemon's own text and diagrams, with nothing of any player's in them.
  book.innerHTML = await fetchText(`/rules/${language()}`, { signal: closed });
  for (const table of book.querySelectorAll("table")) table.tabIndex = 0;
  const chapters = [...book.querySelectorAll("h3")].map((heading) => {
    /** @param {Event} event */
    const onclick = (event) => {
      event.preventDefault();
      heading.tabIndex = -1;
      heading.focus({ preventScroll: true });
      heading.scrollIntoView();
    };
    return h("li", {}, h("a", { href: location.hash, onclick }, heading.textContent));
  });
  book.querySelector("h3")?.before(card(t("rules.contents"), h("ol", { class: "contents-list" }, chapters)));
  return book;
}

/** @type {import("../lib/types.js").View} */
export async function rulesView(root, closed) {
  const book = await ruleBook(closed);
  const cards = ARMIES.map((army) =>
    h(
      "a",
      { class: "button", href: `/cards/${language()}/${army}`, target: "_blank" },
      emblem(army),
      t(`army.${army}`),
    ),
  );
  const title = h("h1", { class: "unseen" }, t("nav.rules"));
  const course = h("div", {}, h("a", { class: "button primary", href: "#/learn" }, t("course.title")));
  const printing = card(t("rules.cards"), h("div", { class: "row" }, cards));
  fill(root, h("div", { class: "page reading" }, title, course, printing, book));
}
