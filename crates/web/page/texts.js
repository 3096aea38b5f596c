// The table's texts, by key, as the module reads and writes them. They are all in memory, since it cannot wait.

/** @type {Map<string, string>} */
export const texts = new Map();

/**
 * The keys whose texts have changed, each with the length of its beginning that has not.
 * @type {Map<string, number>}
 */
export const changes = new Map();

/** Whoever stores the changes. A worker has nobody. */
export const keeper = { isFailing: false, hear: () => {} };

/**
 * @param {string} key
 * @param {number} from
 */
export function noteChange(key, from) {
  changes.set(key, Math.min(from, changes.get(key) ?? from));
  keeper.hear();
}

/** @param {string} key */
export function read(key) {
  return texts.get(key);
}

/** @param {string} key */
export function size(key) {
  return texts.get(key)?.length;
}

/** @param {string} prefix */
export function keys(prefix) {
  return [...texts.keys()].filter((key) => key.startsWith(prefix));
}

/**
 * @param {string} key
 * @param {string} text
 */
export function write(key, text) {
  texts.set(key, text);
  noteChange(key, 0);
}

/**
 * @param {string} key
 * @param {string} text
 * @returns {boolean} False, with nothing changed, while earlier changes cannot be stored.
 */
export function append(key, text) {
  if (keeper.isFailing) return false;
  const before = texts.get(key) ?? "";
  texts.set(key, before + text);
  noteChange(key, before.length);
  return true;
}

/** @param {string} key */
export function erase(key) {
  if (texts.delete(key)) noteChange(key, 0);
}
