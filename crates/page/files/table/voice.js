// Says the table's sentences aloud, in the browser's own voice.

import { button } from "../lib/dom.js";
import { recall, remember } from "../lib/preferences.js";
import { language, t } from "../text/index.js";

/** A sentence that has gone again within this time is not worth saying. */
const PATIENCE_MS = 900;

export class Voice {
  #standing = "";
  #timer = 0;

  /** @param {AbortSignal} closed */
  constructor(closed) {
    closed.addEventListener("abort", () => (clearTimeout(this.#timer), globalThis.speechSynthesis?.cancel()));
  }

  /** A browser speaks only once it has been asked to in a click. */
  button() {
    const label = () => t(recall("voice") === "on" ? "voice.on" : "voice.off");
    const element = button(label(), () => {
      remember("voice", recall("voice") === "on" ? "off" : "on");
      element.textContent = label();
      speechSynthesis.cancel();
      this.announce(this.#standing);
    });
    element.toggleAttribute("data-repeats");
    element.hidden = !globalThis.speechSynthesis;
    return element;
  }

  /** @param {string} text It is said after whatever is being said. */
  announce(text) {
    if (!text || recall("voice") !== "on") return;
    globalThis.speechSynthesis?.speak(Object.assign(new SpeechSynthesisUtterance(text), { lang: language() }));
  }

  /**
   * Says a sentence once, however long it stands.
   * @param {string} text
   * @param {boolean} isUrgent Whether it is said even if it goes at once.
   */
  follow(text, isUrgent) {
    if (text === this.#standing) return;
    this.#standing = text;
    clearTimeout(this.#timer);
    if (isUrgent) this.announce(text);
    else this.#timer = window.setTimeout(() => this.announce(text), PATIENCE_MS);
  }
}
