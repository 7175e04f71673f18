// The tab that lists every move with its value, and the line. A judge's input has its answer here.

/** @import {Move, Result} from "./shapes.js" */
/** @import {Tab, Words} from "./types.js" */
import { continued } from "./address.js";
import { button, byId, html, refill } from "./dom.js";
import { lineOf, markPlayed } from "./line.js";
import { Picker, play } from "./picker.js";
import { judgeAnswer, go, state } from "./state.js";

const picker = new Picker(() => state.view.moves, true);

/** @type {[Result, string][]} */
const groups = [["win", "✓ Winning"], ["draw", "= Drawing"], ["unknown", "? Unknown"], ["loss", "✕ Losing"]];

/** @type {(all: Move[], result: Result, title: string) => HTMLElement[]} */
function group(all, result, title) {
  const moves = all.filter((move) => move.result === result);
  if (moves.length === 0) return [];
  const count = state.view.onlyMove && moves[0] === all[0] ? "only move" : moves.length;
  const rows = [...Map.groupBy(moves, (move) => move.distance)].map(([distance, alike]) =>
    html("div", { class: "row" },
      ...(distance ? [html("span", {}, distance)] : []),
      html("div", {}, ...alike.map((move) => button(() => play(move), { "data-move": move.name }, move.name)))));
  return [html("section", { class: result }, html("h3", {}, `${title} (${count})`), ...rows)];
}

function drawLines() {
  const { address: { ply }, view: { steps, line, lineTitle, position } } = state;
  /** @param {number} played */
  const follow = (played) => go(() => (state.view.position === position ? continued(state.address, line.codes, played) : null), "step");
  byId("played-box").hidden = steps.names.length === 0;
  refill("played", steps, () => lineOf(steps.names, (played) => go({ ply: played }, "step")));
  markPlayed(byId("played"), ply);
  byId("line-box").hidden = line.names.length === 0;
  byId("line-title").textContent = lineTitle;
  refill("line", [line, position], () => lineOf(line.names, follow));
}

/** @returns {Words} */
function draw() {
  const { view } = state, judged = judgeAnswer();
  const isKnown = view.result !== "unknown", moves = judged && !isKnown ? [] : view.moves;
  picker.draw(judged ? { ...view.picture, marks: judged.marks } : view.picture);
  refill("moves", [moves, view.onlyMove], () => groups.flatMap(([result, title]) => group(moves, result, title)));
  drawLines();
  if (!judged) return { headline: view.verdict, lead: picker.prompt(), remarks: [...view.remarks, ...view.notes] };
  const [reason, ...more] = judged.reasons;
  return { headline: judged.answer, lead: picker.prompt() || reason, remarks: [...more, `This is the answer to ${judged.title}.`, ...(isKnown ? [`As a game: ${view.verdict}`] : [])] };
}

/** @type {Tab} */
export const analyse = { draw, hands: picker };
