// Where the browser keeps the page's state: text in localStorage, and photos and past games in IndexedDB.

/** @import { Host } from "../state/types.js" */

/**
 * Merely naming `localStorage` throws where it is blocked, so each use names it afresh.
 * @type {Host["storage"]}
 */
export const localStore = {
  getItem: (name) => localStorage.getItem(name),
  setItem: (name, text) => localStorage.setItem(name, text),
  removeItem: (name) => localStorage.removeItem(name),
};

/**
 * Returns a function that runs one transaction on a database's stores, and resolves to its request's result.
 * @param {string} name @param {number} version @param {string[]} stores
 * @returns {(mode: IDBTransactionMode, ask: (...stores: IDBObjectStore[]) => IDBRequest | void) => Promise<any>}
 */
const database = (name, version, stores) => async (mode, ask) => {
  /** @type {IDBDatabase} */
  const opened = await new Promise((resolve, reject) => {
    const request = indexedDB.open(name, version);
    request.onupgradeneeded = () => stores.forEach((store) => request.result.createObjectStore(store));
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  return new Promise((resolve, reject) => {
    const transaction = opened.transaction(stores, mode);
    const request = ask(...stores.map((store) => transaction.objectStore(store)));
    transaction.oncomplete = () => resolve(request?.result);
    transaction.onabort = () => reject(transaction.error);
    opened.close();
  });
};

const withPhotos = database("tilesight-page", 1, ["photos"]);
const withGames = database("tilesight-games", 1, ["summaries", "sheets"]);

/**
 * Photos are kept as bytes, since Safari's private tabs store no Blob.
 * @type {Host["photos"]}
 */
export const photoStore = {
  async get(id) {
    const kept = await withPhotos("readonly", (photos) => photos.get(id));
    return kept && new Blob([kept.bytes], { type: kept.type });
  },
  async put(id, photo) {
    const kept = { bytes: await photo.arrayBuffer(), type: photo.type };
    return withPhotos("readwrite", (photos) => photos.put(kept, id));
  },
  delete: (id) => withPhotos("readwrite", (photos) => photos.delete(id)),
};

/**
 * Summaries lie apart from their sheets, so that the list of games reads little.
 * @type {Host["games"]}
 */
export const gameStore = {
  summaries: () => withGames("readonly", (summaries) => summaries.getAll()),
  sheet: (id) => withGames("readonly", (_, sheets) => sheets.get(id)),
  put: (games) =>
    withGames("readwrite", (summaries, sheets) => {
      for (const { summary, sheet } of games) {
        summaries.put(summary, summary.id);
        sheets.put(sheet, summary.id);
      }
    }),
  delete: (id) => withGames("readwrite", (...stores) => stores.forEach((store) => store.delete(id))),
};
