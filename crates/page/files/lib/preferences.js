// What this browser remembers. Where storage is forbidden, choices last until the page is closed.

/** @type {Map<string, string>} */
const unsaved = new Map();

/**
 * @param {string} name
 * @returns {string | null}
 */
export function recall(name) {
  try {
    return unsaved.get(name) ?? localStorage.getItem(`rlyeh.1.${name}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string} value
 * @returns {boolean} Whether it is stored.
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`rlyeh.1.${name}`, value);
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
  return !unsaved.has(name);
}
