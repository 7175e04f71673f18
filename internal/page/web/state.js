// The page's one state. An address and the view of it change together, and the board,
// the text, the verdict and the URL are all drawn from them. So a request that fails changes nothing.

/** @import {View} from "./shapes.js" */
/** @import {Address} from "./types.js" */
import { fromURL, toURL } from "./address.js";
import * as api from "./api.js";
import { capital } from "./dom.js";
import { sketch } from "./places.js";

const noSteps = { codes: [], names: [] };

/** @type {() => Address} */
export const addressInHistory = () => ({ ...fromURL(location), ...history.state });

const first = addressInHistory();

export const state = {
  address: first,
  /** @type {View} */
  view: {
    game: "chess", position: "", turn: "white", last: [], entries: 1, steps: noSteps, judgeAnswer: null,
    picture: sketch(first.ply === 0 ? first.text : ""),
    verdict: "", result: "unknown", remarks: [], notes: [], playable: false, fixes: [], hasClock: true,
    moves: [], onlyMove: false, line: noSteps, lineTitle: "", coach: null, missing: null, proof: { due: false, limit: "", outlook: "", seconds: 0 },
  },
  /**
   * What went wrong last. A text that was refused stays in the box, and a request that got no answer can be tried again.
   * @type {{message: string, text?: string, retry?: () => void} | null}
   */
  trouble: null,
  /** How many requests are not answered yet, beside long work. */
  waiting: 0,
};

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export function onChange(listener) {
  listeners.push(listener);
}

export function changed() {
  for (const listener of listeners) listener();
}

let isChangeDue = false;

/** Is `changed` for news that may come faster than it can be drawn. */
export function changedSoon() {
  if (isChangeDue) return;
  isChangeDue = true;
  setTimeout(() => {
    isChangeDue = false;
    changed();
  }, 50);
}

/**
 * @param {unknown} error
 * @param {() => void} retry Is offered if the reply broke off.
 * @param {string} [text] What was refused.
 */
export function complain(error, retry, text) {
  const message = capital(error instanceof Error ? error.message : String(error));
  state.trouble = { message, text, retry: error instanceof api.Unreachable ? retry : undefined };
  changed();
}

/**
 * Shows that the page is waiting for as long as a request takes.
 * @template T
 * @param {Promise<T>} request
 */
export async function awaited(request) {
  state.waiting++;
  document.body.ariaBusy = "true";
  try {
    return await request;
  } finally {
    state.waiting--;
    document.body.ariaBusy = String(state.waiting > 0);
  }
}

/** @typedef {"push" | "step" | "replace" | "none"} Entry How an address enters the browser's history. A run of steps is one entry. */

let wasStep = false;

/** @param {Entry} entry */
function remember(entry) {
  const url = toURL(state.address, state.view);
  const isNew = (entry === "push" || (entry === "step" && !wasStep)) && JSON.stringify(history.state) !== JSON.stringify(state.address);
  wasStep = entry === "step";
  if (isNew) history.pushState(state.address, "", url);
  else if (entry !== "none") history.replaceState(state.address, "", url);
}

let queue = Promise.resolve(true);

/**
 * Runs a request after those that were made before it, so that each starts from the state that the last has left.
 * @param {() => Promise<boolean>} request
 */
function inTurn(request) {
  queue = queue.then(request, request);
  return awaited(queue);
}

/**
 * Goes to another address, and says whether that succeeded.
 * @param {Partial<Address> | (() => Partial<Address> | null)} change A function is called when its turn comes, and may decline.
 * @param {Entry} [entry]
 * @param {string} [typed] The text to leave in the box if it fails.
 * @returns {Promise<boolean>}
 */
export const go = (change, entry = "push", typed = undefined) => inTurn(async () => {
  const changes = typeof change === "function" ? change() : change;
  if (!changes) return false;
  const address = { ...state.address, ...changes };
  const goesOn = state.view.coach && address.text === state.address.text && address.entry === state.address.entry;
  try {
    state.view = await api.view(address);
  } catch (error) {
    const from = state.address;
    complain(error, () => go(() => (state.address === from ? changes : null), entry, typed), typed);
    return false;
  }
  const { steps: { codes }, coach } = state.view;
  // Whoever starts to practise sits behind their own men.
  const flipped = coach && !goesOn ? coach.side === "black" : address.flipped;
  state.address = { ...address, moves: codes, ply: Math.min(address.ply, codes.length), flipped };
  state.trouble = null;
  changed();
  remember(entry);
  return true;
});

/**
 * Changes a part of the address on which the view does not depend.
 * @param {Partial<Address>} changes
 */
export const amend = (changes) => inTurn(async () => {
  state.address = { ...state.address, ...changes };
  changed();
  remember("replace");
  return true;
});

/**
 * Asks for the view again, as the solver may know more by now.
 * @param {() => void} [onReply] Is called before the page is drawn again.
 * @returns {Promise<boolean>}
 */
export const refresh = (onReply) => inTurn(async () => {
  try {
    state.view = await api.view(state.address).finally(onReply);
  } catch (error) {
    complain(error, refresh);
    return false;
  }
  changed();
  return true;
});

/** Names the question that the address asks. */
export const question = () => api.bodyOf({ ...state.address, square: "" });

/** The judge's answer, if it is the headline. */
export const judgeAnswer = () => (state.address.tab === "analyse" ? state.view.judgeAnswer : null);

/** The moves that lead to the position on show. */
export const played = () => state.address.moves.slice(0, state.address.ply);
