// The tab that explains a position, and lists every move with its value. A judge's input has its answer here.

/** @import {Move, Result} from "./shapes.js" */
/** @import {Tab, Words} from "./types.js" */
import { inTab, isAtPractice, practiceFrom } from "./address.js";
import { button, byId, html, refill, say } from "./dom.js";
import { drawExplanation, explainedLine, isExplaining } from "./explanation.js";
import { markPlayed, Tree } from "./line.js";
import { arrowFor, Picker, play } from "./picker.js";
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

/** Draws the moves so far and the play from their end as one line, which a press on any of them leaves as it is. */
function drawLine() {
  const { address: { ply }, view: { steps, line, lineTitle } } = state;
  const codes = [...steps.codes, ...line.codes], names = [...steps.names, ...line.names];
  byId("line-box").hidden = codes.length === 0;
  byId("line-title").textContent = steps.codes.length === 0 ? lineTitle : line.codes.length === 0 ? "Moves" : `Moves, then ${lineTitle.toLowerCase()}`;
  refill("line", [codes, names], () => Tree.ofLine({ codes, names }).buttons((place) => go({ moves: codes, ply: place + 1 }, "step")));
  markPlayed(byId("line"), ply - 1);
}

/** Draws the step forward as an arrow. */
function withNextMove() {
  const { address: { moves, ply }, view } = state, code = (explainedLine() ?? moves)[ply];
  return [...view.picture.marks, ...(picker.from ? [] : arrowFor(code))];
}

/** @returns {Words} */
function draw() {
  const { view } = state, judged = judgeAnswer(), { labels, note } = drawExplanation();
  const isKnown = view.result !== "unknown", moves = judged && !isKnown ? [] : view.moves;
  picker.draw({ ...view.picture, marks: judged?.marks ?? withNextMove() }, labels);
  byId("analyse-offers").hidden = Boolean(judged) || !isKnown || view.moves.length === 0;
  byId("return-box").hidden = !isAtPractice(state.address);
  say("return", state.address.lesson ? "Back to the lesson" : "Back to your game");
  refill("moves", [moves, view.onlyMove], () => groups.flatMap(([result, title]) => group(moves, result, title)));
  drawLine();
  if (!judged) return { headline: view.verdict, lead: picker.prompt() || note, remarks: [...view.remarks, ...view.notes] };
  const [reason, ...more] = judged.reasons;
  return { headline: judged.answer, lead: picker.prompt() || reason, remarks: [...more, `This is the answer to ${judged.title}.`, ...(isKnown ? [`As a game: ${view.verdict}`] : [])] };
}

byId("return").addEventListener("click", () => go(() => inTab(state.address, state.view, "practise")));
byId("practise-here").addEventListener("click", () => go(() => practiceFrom(state.address, state.view.position)));

/** @type {Tab} */
export const analyse = { draw, hands: picker, line: explainedLine, mayBuild: () => !judgeAnswer(), mayProve: () => !judgeAnswer() && !isExplaining() };
