// Keeps the last review in the browser, so that it outlasts a reload. It is too large for the history.

/** @import {Sheet} from "./shapes.js" */

/** @typedef {{content: Blob, name: string, fifty: boolean, sheets: Sheet[], isFinished: boolean, wantsTime: boolean, warning: string}} Review */

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const settled = (request) => new Promise((resolve, reject) => {
  request.addEventListener("success", () => resolve(request.result));
  request.addEventListener("error", () => reject(request.error));
});

/** @param {IDBTransactionMode} mode */
async function open(mode) {
  const request = indexedDB.open("verdict");
  request.addEventListener("upgradeneeded", () => request.result.createObjectStore("reviews"));
  return (await settled(request)).transaction("reviews", mode).objectStore("reviews");
}

/** @param {Review} review */
export const keep = async (review) => settled((await open("readwrite")).put(review, "last"));

/** @returns {Promise<Review | undefined>} */
export const kept = async () => settled((await open("readonly")).get("last"));
