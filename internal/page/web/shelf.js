// Keeps large things in the browser, so that they outlast a reload.

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const settled = (request) => new Promise((resolve, reject) => {
  request.addEventListener("success", () => resolve(request.result));
  request.addEventListener("error", () => reject(request.error));
});

/**
 * Makes one request of a store, which has a database to itself. It fails if the browser's storage is forbidden or full.
 * @template T
 * @param {string} database
 * @param {string} store
 * @param {(store: IDBObjectStore) => IDBRequest<T>} ask
 * @param {IDBTransactionMode} [mode]
 */
export async function onShelf(database, store, ask, mode = "readwrite") {
  const opening = indexedDB.open(database);
  opening.addEventListener("upgradeneeded", () => opening.result.createObjectStore(store));
  const connection = await settled(opening), transaction = connection.transaction(store, mode);
  const request = ask(transaction.objectStore(store));
  // Otherwise the store stays locked for other pages until this one is idle, and for good if the browser freezes it first.
  // A read is left to end by itself, since Chromium loses a large result if it is committed early.
  if (mode === "readwrite") transaction.commit();
  // It waits for the transaction, and lets go so that the user can clear the storage.
  connection.close();
  await new Promise((resolve, reject) => {
    transaction.addEventListener("complete", resolve);
    transaction.addEventListener("abort", () => reject(transaction.error));
  });
  return request.result;
}
