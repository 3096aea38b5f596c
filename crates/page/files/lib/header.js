// The bar above every view.

import { language, setLanguage, t } from "../text/index.js";
import { button, h } from "./dom.js";
import { changed } from "./store.js";

/**
 * @param {Record<string, string>} tabs Each view's address, by its name.
 * @param {string} current
 * @param {() => void} showAgain Called once the language has changed.
 */
export function header(tabs, current, showAgain) {
  const icon = document.querySelector("link[rel=icon]")?.getAttribute("href") ?? "";
  const links = Object.entries(tabs).map(([name, href]) =>
    h("a", { href, "aria-current": name === current ? "page" : null }, t(`nav.${name}`)),
  );
  const [other, label] = language() === "en" ? ["es", "Español"] : ["en", "English"];
  const switchLanguage = () => {
    setLanguage(other);
    showAgain();
    changed();
  };
  return [
    h("span", { class: "brand" }, h("img", { src: icon, alt: "" }), "R’Lyeh"),
    h("nav", {}, links),
    button(label, switchLanguage, { lang: other, "data-key": "language" }),
  ];
}
