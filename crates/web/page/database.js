// The IndexedDB database that holds the texts. Each record is a piece of one, under its key and its offset there, so
// a move adds only its own lines.
//
// One tab at a time has it. The next asks for a higher version, which the browser grants once the last has let go.

const [NAME, STORE] = ["rlyeh.2", "texts"];

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @param {number} [version]
 * @returns {Promise<{database: IDBDatabase, from?: number}>} With the version that it had, if this has raised it.
 */
export async function connect(version) {
  const request = indexedDB.open(NAME, version);
  let from;
  request.onupgradeneeded = ({ oldVersion }) => {
    if (!(from = oldVersion)) request.result.createObjectStore(STORE);
  };
  return { database: await outcome(request), from };
}

/** Takes the database from any other tab. */
export async function takeOver() {
  /** @type {number | undefined} */
  let version;
  for (;;) {
    const opened = await connect(version).catch((error) => {
      // Two tabs were opened at once.
      if (error?.name !== "VersionError") throw error;
    });
    if (opened?.from !== undefined) return opened.database;
    opened?.database.close();
    version = opened ? opened.database.version + 1 : undefined;
  }
}

/**
 * @param {IDBDatabase} database
 * @returns {Promise<Map<string, string[]>>} Each text's pieces, in order.
 */
export async function readPieces(database) {
  const store = database.transaction(STORE).objectStore(STORE);
  const [places, pieces] = await Promise.all([outcome(store.getAllKeys()), outcome(store.getAll())]);
  /** @type {Map<string, string[]>} */
  const found = new Map();
  for (const [index, [key]] of /** @type {[string, number][]} */ (places).entries())
    (found.get(key) ?? found.set(key, []).get(key))?.push(pieces[index]);
  return found;
}

/**
 * Stores all of the changes, or none. It ends once they are on disk.
 * @param {IDBDatabase} database
 * @param {Map<string, number>} changes From where each text has changed.
 * @param {Map<string, string>} texts
 */
export function store(database, changes, texts) {
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(STORE, "readwrite", { durability: "strict" });
    const records = transaction.objectStore(STORE);
    [transaction.oncomplete, transaction.onabort] = [resolve, () => reject(transaction.error)];
    try {
      for (const [key, from] of changes) {
        if (!from) records.delete(IDBKeyRange.bound([key, 0], [key, Infinity]));
        if (texts.has(key)) records.put(texts.get(key)?.slice(from), [key, from]);
      }
      // So that it ends even if the page is being closed.
      transaction.commit();
    } catch (error) {
      reject(error);
      transaction.abort();
    }
  });
}
