// The buttons under the board, and the keys that do the same.

/** @import {Address, Tab} from "./types.js" */
import { cutAt } from "./address.js";
import { byId, find } from "./dom.js";
import { amend, go, state } from "./state.js";

/**
 * The tab's own line, or else the address's moves, and past their end the view's line.
 * @param {Tab} tab
 */
const wholeLine = (tab) => tab.line?.() ?? [...state.address.moves, ...(state.address.ply === state.address.moves.length ? state.view.line.codes : [])];

/**
 * Where each step along a line leads, or null if nowhere.
 * @type {Record<string, (moves: string[]) => Partial<Address> | null>}
 */
const steps = {
  first: () => (state.address.ply > 0 ? { ply: 0 } : null),
  back: () => (state.address.ply > 0 ? { ply: state.address.ply - 1 } : null),
  forward: (moves) => (state.address.ply < moves.length ? { moves, ply: state.address.ply + 1 } : null),
  last: (moves) => (state.address.ply < moves.length ? { moves, ply: moves.length } : null),
};

/** @type {Record<string, string>} */
const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last" };

/** @param {Tab} tab */
function takenBack(tab) {
  const { ply } = state.address;
  if (tab.takeBack) return tab.takeBack();
  return ply > 0 ? cutAt(state.address, ply - 1) : null;
}

/** @param {Event} event */
export const isTyping = (event) => event.target instanceof Element && event.target.matches("textarea, select, input:not([type=checkbox], [type=file])");

/** @param {string} key */
function moveAmongChoices(key) {
  const choices = [...byId("choice").querySelectorAll("button")], now = choices.findIndex((choice) => choice === document.activeElement);
  choices.at((now + (key === "ArrowLeft" ? -1 : 1)) % choices.length)?.focus();
}

/** @param {() => Tab} tab */
export function listenToControls(tab) {
  for (const [id, step] of Object.entries(steps)) byId(id).addEventListener("click", () => go(() => step(wholeLine(tab())), "step"));
  byId("take-back").addEventListener("click", () => go(() => takenBack(tab())));
  byId("flip").addEventListener("click", () => amend({ flipped: !state.address.flipped }));
  byId("zoom").addEventListener("click", () => amend({ zoomed: !state.address.zoomed }));
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") tab().hands.cancel?.();
    const step = steps[keys[event.key] ?? ""];
    if (!step || isTyping(event) || event.altKey || event.ctrlKey || event.metaKey || state.address.tab === "learn") return;
    event.preventDefault();
    if (!byId("choice").hidden) return moveAmongChoices(event.key);
    // A key that is held down must not run ahead of the board.
    if (!event.repeat || state.waiting === 0) void go(() => step(wholeLine(tab())), "step");
  });
}

/** @param {Tab} tab */
export function drawControls(tab) {
  for (const [id, step] of Object.entries(steps)) find(id, HTMLButtonElement).disabled = !step(wholeLine(tab));
  find("take-back", HTMLButtonElement).disabled = !takenBack(tab);
}
