// The table's texts, by key. Memory has them all, and the browser's storage as many as it will take.
//
// Only the tab that was opened last may write, and it writes each text whole. So no text is ever a mix of two tabs'.

const PREFIX = "rlyeh.1.table.";
const WRITER = "rlyeh.1.writer";

/** @typedef {"refused" | "full" | "elsewhere" | null} Trouble */

/** @type {Map<string, string>} */
const texts = new Map();
/** @type {Set<string>} */
const unsaved = new Set();
let [me, hasClaimed] = ["", false];
let trouble = /** @type {Trouble} */ (null);
let tell = /** @type {(trouble: Trouble) => void} */ (() => {});

/** @param {Trouble} now */
function note(now) {
  if (now !== trouble) tell((trouble = now));
}

/** Saves all that waits, or else says why not. */
function flush() {
  if (trouble === "elsewhere") return;
  try {
    if (hasClaimed && localStorage.getItem(WRITER) !== me) return note("elsewhere");
    const erased = [...unsaved].filter((key) => !texts.has(key));
    for (const key of erased) localStorage.removeItem(PREFIX + key);
    if (!hasClaimed) localStorage.setItem(WRITER, me);
    hasClaimed = true;
    for (const key of unsaved) {
      if (texts.has(key)) localStorage.setItem(PREFIX + key, texts.get(key) ?? "");
      unsaved.delete(key);
    }
    note(null);
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "QuotaExceededError")) return note("refused");
    // An analysis can be worked out again, so it gives way to a game.
    const analyses = keys().filter((key) => key.startsWith("analysis/"));
    for (const key of analyses) {
      texts.delete(key);
      unsaved.add(key);
    }
    if (analyses.length) flush();
    else note("full");
  }
}

/**
 * Takes over from any other tab, and reads what is stored.
 * @param {typeof tell} onTrouble
 */
export function openStorage(onTrouble) {
  [me, tell] = [crypto.getRandomValues(new Uint8Array(8)).reduce((id, byte) => id + (256 + byte), ""), onTrouble];
  flush();
  try {
    for (const [key, text] of Object.entries(localStorage))
      if (key.startsWith(PREFIX)) texts.set(key.slice(PREFIX.length), text);
  } catch {
    note("refused");
  }
  addEventListener("storage", flush);
  addEventListener("pageshow", flush);
}

/** @param {string} key */
export function read(key) {
  return texts.get(key);
}

export function keys() {
  return [...texts.keys()];
}

/**
 * @param {string} key
 * @param {string} text
 * @returns {boolean} False if it would have been saved but for lack of room.
 */
export function write(key, text) {
  texts.set(key, text);
  unsaved.add(key);
  flush();
  return trouble !== "full";
}

/** @param {string} key */
export function erase(key) {
  texts.delete(key);
  unsaved.add(key);
  flush();
}
