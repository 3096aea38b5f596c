import { pieceMarkup } from "../lib/armies.js";
import { dialog } from "../lib/dialog.js";
import { h, picture } from "../lib/dom.js";
import { store } from "../lib/store.js";
import { t } from "../text/index.js";

/**
 * @param {string} army
 * @returns {Promise<string>} The kind's letter, or nothing.
 */
export function askPromotion(army) {
  return dialog(t("promotion.title"), (close) => {
    /** @param {string} kind */
    const choice = (kind) =>
      h("button", { type: "button", onclick: () => close(kind) }, picture(pieceMarkup(army + kind)), t(`kind.${kind}`));
    return h("div", { class: "promotions" }, store.layout.promotions.map(choice));
  });
}
