// Keeps the texts in the browser's database, and tells when it cannot.

import { connect, readPieces, store, takeOver } from "./database.js";
import { changes, erase, keeper, keys, noteChange, texts, write } from "./texts.js";

/**
 * @typedef {"refused" | "full" | "unsaved" | "waiting" | "elsewhere" | "unsaved-elsewhere" | null} Trouble
 */

/** Where version 1 kept the texts, in local storage. */
const [OLD_PREFIX, OLD_WRITER] = ["rlyeh.1.table.", "rlyeh.1.writer"];
/** These give way to games. */
const SPARE = ["analysis/", "catalogue", "trace/"];
const [RETRY_MS, HANDOVER_MS] = [2000, 1500];

const otherTabs = new BroadcastChannel("rlyeh");
/** @type {IDBDatabase | undefined} */
let database;
let trouble = /** @type {Trouble} */ (null);
let tell = /** @type {(trouble: Trouble) => void} */ (() => {});
/** @type {Promise<void> | undefined} */
let saving;
let [isWantedElsewhere, hasLetGo, retry] = [false, false, 0];

/** @param {Event} event */
const askToStay = (event) => event.preventDefault();

/** @param {Trouble} now */
function note(now) {
  if (now === trouble) return;
  keeper.isFailing = now === "full" || now === "unsaved";
  if (keeper.isFailing) addEventListener("beforeunload", askToStay);
  else removeEventListener("beforeunload", askToStay);
  if (!hasLetGo) otherTabs.postMessage(keeper.isFailing);
  tell((trouble = now));
}

function letGo() {
  database?.close();
  hasLetGo = true;
  note("elsewhere");
}

/** @param {IDBDatabase} opened */
function use(opened) {
  database = opened;
  opened.onversionchange = () => ((isWantedElsewhere = true), save());
}

/** The browser has closed the database, as Safari may at any time, and as all do when their data is cleared. */
async function reconnect() {
  const { database: opened, from } = await connect(database?.version);
  use(opened);
  if (from === 0) for (const key of texts.keys()) noteChange(key, 0);
}

/**
 * Removes what is spare or purged. That goes by itself, since a full disk refuses any transaction that adds.
 * @param {IDBDatabase} database
 */
async function makeRoom(database) {
  SPARE.flatMap(keys).forEach(erase);
  /** @type {(key: string) => boolean} */
  const isUnwanted = (key) => SPARE.some((start) => key.startsWith(start)) || texts.has(key.replace(/^\w+/, "deleted"));
  const gone = new Map([...changes].filter(([key]) => !texts.has(key) && isUnwanted(key)));
  // Chromium frees room some time after a removal, and counts it only at the next one.
  const isDone = await store(database, new Map([["catalogue", 0], ...gone]), new Map()).then(Boolean, () => false);
  if (isDone) for (const key of gone.keys()) if (!texts.has(key)) changes.delete(key);
  return isDone && gone.size > 0;
}

/** @returns {Promise<Trouble>} */
async function storeChanges() {
  while (database && changes.size) {
    const batch = new Map(changes);
    changes.clear();
    try {
      await store(database, batch, texts);
    } catch (error) {
      for (const [key, from] of batch) noteChange(key, from);
      const { name } = /** @type {DOMException} */ (error ?? {});
      if (name === "QuotaExceededError") {
        if (!(await makeRoom(database))) return "full";
      } else if (name === "InvalidStateError") {
        const why = await reconnect().catch((/** @type {DOMException} */ why) => why);
        if (why) return why.name === "VersionError" ? "elsewhere" : "unsaved";
      } else return "unsaved";
    }
  }
  return null;
}

function save() {
  if (!database || hasLetGo) return;
  saving ??= Promise.resolve().then(async () => {
    const found = await storeChanges();
    saving = undefined;
    clearTimeout(retry);
    if (found) retry = window.setTimeout(save, RETRY_MS);
    else if (changes.size) return save();
    // A tab that holds what it could not store keeps the games, or that would be lost.
    if (found === "elsewhere" || (!found && isWantedElsewhere)) (note(null), letGo());
    else note(found);
  });
}

/** @returns {Promise<boolean>} Once all that was written has been stored, or has failed to be: which. */
export async function saved() {
  while (saving) await saving;
  return !keeper.isFailing;
}

/** Whether all that was written is on disk now. */
export function isSaved() {
  return Boolean(database) && !hasLetGo && !saving && !changes.size;
}

/**
 * Stores all of these new texts, or none.
 * @param {[key: string, text: string][]} added
 */
export async function keepAll(added) {
  if (!added.length) return true;
  for (const [key, text] of added) write(key, text);
  if (await saved()) return true;
  for (const [key] of added) erase(key);
  await saved();
  return false;
}

/** Version 1's copy goes only once this one's is on disk. */
async function migrate() {
  const old = Object.keys(localStorage).filter((name) => name.startsWith(OLD_PREFIX));
  for (const [name, key] of old.map((name) => [name, name.slice(OLD_PREFIX.length)]))
    if (!texts.has(key)) write(key, localStorage[name]);
  // Without its name there, a tab of version 1 stops writing.
  if (database) localStorage.removeItem(OLD_WRITER);
  if (database && (await saved())) old.forEach((name) => localStorage.removeItem(name));
}

/**
 * Takes over from any other tab, and reads what is stored.
 * @param {typeof tell} onTrouble
 */
export async function openStorage(onTrouble) {
  tell = onTrouble;
  const slow = setTimeout(() => tell("waiting"), HANDOVER_MS);
  const opened = await takeOver().catch(() => undefined);
  clearTimeout(slow);
  tell(null);
  if (opened) {
    use(opened);
    for (const [key, pieces] of await readPieces(opened)) {
      texts.set(key, pieces.join(""));
      // One record for each text keeps the next start quick.
      if (pieces.length > 1) noteChange(key, 0);
    }
  } else note("refused");
  keeper.hear = save;
  otherTabs.onmessage = ({ data }) => hasLetGo && note(data ? "unsaved-elsewhere" : "elsewhere");
  save();
  await migrate().catch(() => {});
}
