// The tab in which the user plays a position out against an opponent that never errs. A lesson is such a game with a goal.

/** @import {Address, Tab, Words} from "./types.js" */
import { continued, cutAt, inLesson, inTab } from "./address.js";
import { isBuilding } from "./build.js";
import { chapters, lessonOf, nextLesson, pass } from "./course.js";
import { isDealing } from "./deal.js";
import { byId, capital, refill, say } from "./dom.js";
import { drawChapters } from "./learn.js";
import { markPlayed, Tree } from "./line.js";
import { arrowFor, Picker } from "./picker.js";
import { isProving } from "./proof.js";
import { awaited, go, question, state } from "./state.js";
import { showTop } from "./still.js";

const picker = new Picker(() => (state.view.coach?.mayMove ? state.view.moves : []), false);

/** @type {Address | null} The last one for which the reply was sent. */
let answered = null;

/** Plays the opponent's move once the user's has been seen. */
export function drawReply() {
  const pause = 300, reply = state.view.coach?.reply, asked = question();
  if (!reply || answered === state.address) return;
  answered = state.address;
  const play = () => go(() => (question() === asked ? continued(state.address, [reply], 1) : null), "replace");
  void awaited(new Promise((resolve) => setTimeout(resolve, pause)).then(play));
}

/** Goes back to the user's last turn. */
function takeBack() {
  const { ply } = state.address;
  return ply > 0 ? cutAt(state.address, ply - 2 + (ply % 2)) : null;
}

byId("try-again").addEventListener("click", () => go(takeBack));
byId("restart").addEventListener("click", () => go(() => cutAt(state.address, 0)));
// After a mistake, the game goes on with the move that punishes it.
byId("play-on").addEventListener("click", () => go(() => {
  const punishment = state.view.coach?.punishment;
  return { ...(punishment && continued(state.address, [punishment], 1)), lesson: "" };
}));
byId("next-lesson").addEventListener("click", () => {
  const next = nextLesson(state.address.lesson);
  void go(next ? inLesson(next) : { tab: "learn" }).then(showTop);
});
// After a mistake it is the position before it that needs explaining.
byId("show-why").addEventListener("click", () => go(() => ({ ...inTab(state.address, state.view, "analyse"), ...(state.view.coach?.isMistake && takeBack()) })));

function drawButtons() {
  const { address, view: { coach, moves, playable } } = state, next = nextLesson(address.lesson);
  say("next-lesson", !coach?.isPassed ? "" : next ? `Next: ${next.title}` : "All lessons");
  byId("try-again").hidden = !coach?.isMistake;
  byId("play-on").hidden = !(coach?.isPassed || (coach?.punishment && !address.lesson)) || moves.length === 0;
  byId("restart").hidden = address.moves.length === 0;
  byId("show-why").hidden = !playable;
}

/** Reports whether the game waits to know more: its result, or what to make of the user's move. */
function lacksAnswer() {
  const { coach, result } = state.view;
  return coach !== null && !coach.isMistake && !coach.isPassed && !coach.reply && (result === "unknown" || (state.address.ply % 2 === 1 && state.view.proof.due));
}

/** A lesson that a proof can judge does not trouble the student with a table. */
const mayBuild = () => !lessonOf(state.address) || Boolean(state.view.missing?.unasked) || (lacksAnswer() && !state.view.proof.due);

/** @returns {Words} */
function draw() {
  const { address, view } = state, { coach, steps } = view, lesson = lessonOf(address);
  if (lesson && coach?.isPassed) pass(lesson.id);
  picker.draw({ ...view.picture, marks: [...view.picture.marks, ...arrowFor(coach?.punishment)] });
  say("advice", lesson?.advice ?? "");
  drawButtons();
  drawChapters("chapter", chapters.filter(({ lessons }) => lesson && lessons.includes(lesson)));
  for (const id of ["dealer", "whole-game"]) byId(id).hidden = Boolean(lesson);
  byId("game-box").hidden = steps.codes.length === 0;
  refill("game-moves", steps, () => Tree.ofLine(steps).buttons((place) => go({ ply: place + 1 }, "step")));
  markPlayed(byId("game-moves"), address.ply - 1);
  if (!coach) return { headline: view.verdict || (lesson?.title ?? ""), remarks: view.remarks };
  const side = `You play ${capital(coach.side)}.`;
  if (lesson && coach.isPassed) return { headline: `✓ ${lesson.title}`, lead: `${coach.text} The lesson is passed.`, tone: "passed", remarks: [] };
  const isWaiting = lacksAnswer() && !coach.mayMove && (isProving() || isBuilding());
  const lead = picker.prompt() || (isWaiting ? "Working it out …" : coach.text);
  return { headline: lesson?.title ?? side, lead: lesson && address.ply === 0 ? `${side} ${lead}` : lead, tone: coach.isMistake ? "mistake" : undefined, remarks: view.notes };
}

/** @type {Tab} */
export const practise = { draw, hands: picker, takeBack, mayBuild, mayProve: () => lacksAnswer() && !isDealing() };
