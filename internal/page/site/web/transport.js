// Carries the page's requests to a worker in this browser, so that nothing leaves it. It takes the place of the server's transport.js.

/** @import {FromWorker, ToWorker} from "./messages.js" */
import { byId, find } from "./dom.js";

export const silence = "The solver could not be loaded, or has run out of memory.";

/** @type {Map<number, {hear: (line: string) => void, end: () => void}>} */
const open = new Map();
let asked = 0;
/** @type {Worker | null} */
let worker = null;

/** @param {{loaded: number, size: number} | null} download */
function showDownload(download) {
  const megabytes = (/** @type {number} */ bytes) => (bytes / 1e6).toFixed(1);
  byId("download-card").hidden = !download;
  if (!download) return;
  byId("download-text").textContent = download.loaded < download.size ? `Loading the solver: ${megabytes(download.loaded)} of ${megabytes(download.size)} MB.` : "Starting the solver …";
  find("download-bar", HTMLProgressElement).value = download.loaded / download.size;
}

/** Breaks off every reply. The next request starts a new worker. */
function giveUp() {
  worker?.terminate();
  worker = null;
  showDownload(null);
  for (const { end } of open.values()) end();
}

/** @param {FromWorker} message */
function receive(message) {
  switch (message.kind) {
    case "download": return showDownload(message);
    case "line": return open.get(message.id)?.hear(message.line);
    case "end": return open.get(message.id)?.end();
    case "failure": return giveUp();
    case "ready":
      showDownload(null);
      // It waits until now so that nothing is downloaded twice. Without HTTPS there is none, and the page needs the network to start.
      navigator.serviceWorker?.register("offline.js").catch(() => {});
  }
}

/** @param {ToWorker} message */
function send(message) {
  if (!worker) {
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.addEventListener("message", ({ data }) => receive(data));
    worker.addEventListener("error", giveUp);
  }
  worker.postMessage(message);
}

/**
 * Hands on each line of a reply, until that ends or the signal cancels the work.
 * @param {string} route
 * @param {URLSearchParams} parameters
 * @param {Blob} content
 * @param {AbortSignal} signal
 * @param {(line: string) => void} hear
 */
export async function carry(route, parameters, content, signal, hear) {
  const id = ++asked, body = new Uint8Array(await content.arrayBuffer());
  signal.throwIfAborted();
  await new Promise((resolve) => {
    open.set(id, { hear, end: () => resolve(null) });
    signal.addEventListener("abort", () => {
      if (open.has(id)) send({ kind: "cancel", id });
      resolve(null);
    });
    send({ kind: "ask", id, route, query: String(parameters), body });
  });
  open.delete(id);
}
