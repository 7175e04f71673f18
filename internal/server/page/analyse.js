// The tab that lists every move with its value, and steps through the main line.

/** @import {Mode, Move, Result, View} from "./types.js" */
import { button, byId, find, html } from "./dom.js";
import { Picker } from "./picker.js";
import * as proof from "./proof.js";
import * as session from "./session.js";

/** The line being stepped through, and how many of its moves are played. */
let line = { start: "", moves: /** @type {Move[]} */ ([]), played: 0 };

const picker = new Picker(play, true);

/** @param {Move} move */
async function play(move) {
  const view = await session.open(move.after);
  if (view) show(view, move);
}

/** @param {number} played */
async function stepTo(played) {
  if (played < 0 || played > line.moves.length) return;
  // A whole line is one entry of the history. A quick second step may overtake the first, so ask what is on show.
  const entry = session.current()?.position === line.start ? "push" : "replace", move = line.moves[played - 1];
  line.played = played;
  const view = await session.open(move?.after ?? line.start, entry);
  if (view) show(view, move, true);
}

/** @param {number} by */
export const step = (by) => stepTo(line.played + by);

/** @type {[Result, string][]} */
const groups = [["win", "✓ Winning"], ["draw", "= Drawing"], ["unknown", "? Unknown"], ["loss", "✕ Losing"]];

/** @type {(view: View, result: Result, title: string) => HTMLElement[]} */
function group(view, result, title) {
  const moves = view.moves.filter((move) => move.result === result);
  if (moves.length === 0) return [];
  const count = view.onlyMove && moves[0] === view.moves[0] ? "only move" : moves.length;
  const rows = [...Map.groupBy(moves, (move) => move.distance)].map(([distance, alike]) =>
    html("div", { class: "row" },
      ...(distance ? [html("span", {}, distance)] : []),
      html("div", {}, ...alike.map((move) => button(() => play(move), { "data-move": move.name }, move.name)))));
  return [html("section", { class: result }, html("h3", {}, `${view.solvable ? title : "Legal moves"} (${count})`), ...rows)];
}

/** @type {(view: View, played?: Move, inLine?: boolean) => void} */
function show(view, played, inLine = false) {
  if (byId("analyse").hidden) return;
  fill(view, played, inLine);
  void proof.start(view, (proved) => fill(proved, played, inLine));
}

/** @type {(view: View, played: Move | undefined, inLine: boolean) => void} */
function fill(view, played, inLine) {
  if (!inLine) line = { start: view.position, moves: view.line, played: 0 };
  session.headline(view.verdict, [...view.remarks, ...view.notes]);
  picker.offer(view, view.moves, played);
  byId("moves").replaceChildren(...groups.flatMap(([result, title]) => group(view, result, title)));
  byId("fifty-box").hidden = !view.hasClock;
  byId("line-box").hidden = line.moves.length === 0;
  byId("line").replaceChildren(...line.moves.flatMap((move, i) => [
    button(() => stepTo(i + 1), { "aria-current": String(i + 1 === line.played) }, ...(move.number ? [html("small", {}, move.number)] : []), move.name),
    " ",
  ]));
  find("back", HTMLButtonElement).disabled = line.played === 0;
  find("forward", HTMLButtonElement).disabled = line.played === line.moves.length;
}

byId("back").addEventListener("click", () => step(-1));
byId("forward").addEventListener("click", () => step(1));

/** @type {Mode} */
export const analyse = {
  enter: (view) => show(view),
  leave: proof.stop,
  tap: (place) => picker.tap(place),
  lift: (from) => picker.lift(from),
  drop: (_, to) => picker.drop(to),
};
