// The proof of a position that no table holds: a short one first, and then one with the server's whole budget.

/** @import {View} from "./types.js" */
import * as api from "./api.js";
import { byId } from "./dom.js";
import * as session from "./session.js";

/** @type {AbortController | null} */
let running = null;

export function stop() {
  running?.abort();
  running = null;
  byId("proof").hidden = true;
}

/**
 * Proves the current position, if that may tell more, and hands on each better view of it.
 * @type {(view: View, tell: (view: View) => void) => Promise<void>}
 */
export async function start(view, tell) {
  stop();
  if (!session.isWanted()) return;
  const mine = (running = new AbortController());
  try {
    for (const length of /** @type {const} */ (["short", "full"])) {
      if (!view.provable) break;
      byId("proof-text").textContent = view.result === "unknown" ? "No table holds this. Looking for a proof …" : "Proving the other moves …";
      byId("proof").hidden = false;
      view = await api.prove(view.position, session.fifty.checked, length, mine.signal);
      if (running !== mine || !session.improve(view)) break;
      tell(view);
    }
  } catch (error) {
    if (!mine.signal.aborted) session.complain(error);
  }
  if (running === mine) stop();
}

byId("proof-stop").addEventListener("click", stop);
