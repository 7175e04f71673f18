// The tab in which the user plays a position out against perfect defence.

/** @import {Mode, Move, View} from "./types.js" */
import * as api from "./api.js";
import { byId, capital, find } from "./dom.js";
import { Picker } from "./picker.js";
import * as session from "./session.js";

/** @type {{view: View, move?: Move}[]} The positions so far, each with the move that led to it. The user has the side to move in the first. */
let game = [];
/** The position that stands in for a deal while the ending's table is built. */
let awaited = "";

const picker = new Picker(play, false);
const goals = { win: "You can win: find the way.", draw: "You can hold the draw.", loss: "You are lost: resist as long as you can.", unknown: "" };

/** @type {(view: View, text: string, moves: Move[], played?: Move, isMistake?: boolean) => void} */
function show(view, text, moves, played, isMistake = false) {
  session.headline(`You play ${capital(game[0]?.view.turn ?? view.turn)}.`, view.notes);
  byId("coach").textContent = text;
  byId("coach").classList.toggle("mistake", isMistake);
  find("take-back", HTMLButtonElement).disabled = find("restart", HTMLButtonElement).disabled = game.length < 2;
  picker.offer(view, moves, played);
}

/**
 * Opens the position after the game so far, so that the server can tell whether that has ended.
 * @param {Move[]} more Moves to play on top.
 */
function reopen(...more) {
  const moves = [...game.flatMap((step) => step.move ?? []), ...more];
  return session.open(game[0]?.view.position ?? "", "replace", moves.map((move) => move.code));
}

/** @type {(view: View, played?: Move) => void} */
function prompt(view, played) {
  const stop = view.ended || (view.missing || !view.solvable ? "Practice needs a position whose table is there." : "");
  show(view, (played ? `${played.name}. ` : "") + (stop || goals[view.result]), stop ? [] : view.moves, played);
}

/**
 * Plays a move for either side. It gives null if the user has gone elsewhere meanwhile.
 * @param {Move} move
 */
async function advance(move) {
  const mine = game, view = await reopen(move);
  if (!view || game !== mine) return null;
  game.push({ view, move });
  return view;
}

/** @param {Move} move */
async function play(move) {
  const before = game.at(-1)?.view, view = await advance(move), mine = game;
  if (!before || !view) return;
  if (move.result !== before.result) {
    const answer = (view.line.length > 0 ? view.line.slice(0, 7) : view.moves.slice(0, 1)).map((m) => m.number + m.name).join(" ");
    const refutation = view.ended || `The answer is ${answer}${view.line.length > 7 ? " …" : "."}`;
    show(view, `${move.name} turns a ${before.result} into a ${move.result}. ${refutation} Take it back and try again.`, [], move, true);
    return;
  }
  // The server puts first the reply that leaves the user the fewest ways to go right.
  const [reply] = view.moves;
  if (!reply || view.ended || view.missing) return prompt(view, move);
  show(view, `${move.name} …`, [], move);
  await new Promise((resolve) => setTimeout(resolve, 300));
  const next = game === mine && (await advance(reply));
  if (next) prompt(next, reply);
}

/** @param {number} length How many positions of the game to keep. */
async function rewind(length) {
  game = game.slice(0, length);
  const mine = game;
  const view = await reopen();
  if (view && game === mine) prompt(view);
}

async function deal() {
  const view = session.current(), ending = find("ending", HTMLInputElement).value;
  const board = view && view.game !== "morris" ? `${view.picture.files}x${view.picture.ranks}` : "8x8";
  const dealt = await api.deal(ending, board, find("difficulty", HTMLSelectElement).value).catch(session.complain);
  if (!dealt) return;
  awaited = dealt.ready ? "" : dealt.position;
  await session.visit(dealt.position);
}

byId("take-back").addEventListener("click", () => rewind(game.length - 1 - (game.length % 2)));
byId("restart").addEventListener("click", () => rewind(1));
byId("dealer").addEventListener("submit", (event) => {
  event.preventDefault();
  void deal();
});

/** @type {Mode} */
export const practise = {
  enter(view) {
    game = [{ view }];
    if (view.position === awaited && !view.missing) void deal();
    else prompt(view);
  },
  leave() {
    game = [];
    awaited = "";
  },
  tap: (place) => picker.tap(place),
  lift: (from) => picker.lift(from),
  drop: (_, to) => picker.drop(to),
};
