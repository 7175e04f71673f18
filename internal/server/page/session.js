// The position on show: its place in the URL, its verdict, and the building of its tables.

/** @import {View} from "./types.js" */
import * as api from "./api.js";
import { byId, capital, find, html, say } from "./dom.js";

export const fifty = find("fifty", HTMLInputElement);
const bar = find("build-bar", HTMLProgressElement);

/** @type {View | null} */
let shown = null;
let latest = 0;
/** @type {{table: string, cancel: AbortController} | null} */
let building = null;
/** The tables whose builds were cancelled or failed, which start again only when asked. */
const declined = new Set();
/** @type {(view: View) => void} */
let arrived = () => {};

export const current = () => shown;

/** @param {(view: View) => void} listener Is told of each position that no mode asked for. */
export function onArrival(listener) {
  arrived = listener;
}

/** @param {unknown} error */
export function complain(error) {
  say("error", capital(error instanceof Error ? error.message : String(error)));
}

/**
 * Asks about a position and makes it the current one. It gives null if that failed, or a later request overtook it.
 * @param {string} text
 * @param {"push" | "replace"} [entry] How it enters the browser's history.
 * @param {string[]} [moves] The codes of the moves to play from there.
 */
export async function open(text, entry = "push", moves = []) {
  const request = ++latest;
  document.body.ariaBusy = "true";
  try {
    const view = await api.view(text, moves, fifty.checked);
    if (request !== latest) return null;
    adopt(view, entry);
    return view;
  } catch (error) {
    if (request === latest) complain(error);
    return null;
  } finally {
    if (request === latest) document.body.ariaBusy = "false";
  }
}

/**
 * Opens a position and hands it to the current mode.
 * @type {(text: string, entry?: "push" | "replace") => Promise<void>}
 */
export async function visit(text, entry) {
  const view = await open(text, entry);
  if (view) arrived(view);
}

/** @param {string} position */
export const link = (position) => `?${new URLSearchParams({ position, ...(fifty.checked && { fifty: "true" }) })}`.replaceAll("%2F", "/");

/** @type {(view: View, entry: "push" | "replace") => void} */
function adopt(view, entry) {
  shown = view;
  if (entry === "push" && link(view.position) !== location.search) history.pushState(null, "", link(view.position));
  else history.replaceState(null, "", link(view.position));
  find("text", HTMLTextAreaElement).value = view.position;
  say("error", "");
  headline(view.verdict, [...view.remarks, ...view.notes]);
  if (building && building.table !== view.missing?.table) building.cancel.abort();
  if (view.missing?.unasked && isWanted() && !declined.has(view.missing.table)) void build();
  showBuild();
}

/** Whether long work may start unasked. A page that another site has opened waits for its user. */
export const isWanted = () => "trusted" in document.body.dataset || navigator.userActivation?.hasBeenActive;

/**
 * Takes a view that knows more of the current position, and says whether it is of that position.
 * @param {View} view
 */
export function improve(view) {
  if (view.position !== shown?.position) return false;
  shown = view;
  showBuild();
  return true;
}

/** @type {(verdict: string, remarks: string[]) => void} */
export function headline(verdict, remarks) {
  byId("verdict").textContent = verdict;
  byId("remarks").replaceChildren(...remarks.map((remark) => html("p", {}, remark)));
}

function showBuild() {
  const missing = shown?.missing, isBuilding = building?.table === missing?.table;
  // That no table will ever hold the position is beside the point where a proof may.
  byId("build").hidden = !missing || !missing.buildable && Boolean(shown?.provable || shown?.proved);
  if (!missing) return;
  byId("build-text").textContent = missing.buildable
    ? `${isBuilding ? "Building" : "This needs"} the table ${missing.table}: ${missing.estimate}.`
    : `${missing.reason}.`;
  byId("build-start").hidden = isBuilding || !missing.buildable;
  byId("build-cancel").hidden = bar.hidden = !isBuilding;
}

async function build() {
  const table = shown?.missing?.table;
  if (!shown || !table || building?.table === table) return;
  const mine = (building = { table, cancel: new AbortController() });
  bar.removeAttribute("value");
  showBuild();
  try {
    await api.build(shown.position, fifty.checked, mine.cancel.signal, (report) => {
      bar.value = report.done;
      byId("build-text").textContent = `Building ${report.table}: about ${report.left} left.`;
    });
    // If it is somehow still missing, it must not be built round and round.
    declined.add(table);
    building = null;
    await visit(shown.position, "replace");
  } catch (error) {
    if (!mine.cancel.signal.aborted) {
      declined.add(table);
      complain(error);
    }
  }
  if (building === mine) building = null;
  showBuild();
}

byId("build-start").addEventListener("click", build);
byId("build-cancel").addEventListener("click", () => {
  declined.add(building?.table);
  building?.cancel.abort();
});
