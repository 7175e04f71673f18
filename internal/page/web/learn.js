// The tab that lists the lessons, and other things to try. Its board shows the lesson that comes next.

/** @import {Chapter, Lesson} from "./shapes.js" */
/** @import {Tab, Words} from "./types.js" */
import { emptyMorrisBoard, inLesson } from "./address.js";
import { draw as drawBoard } from "./board.js";
import { chapters, isPassed, lessons, nextLesson } from "./course.js";
import { button, byId, capital, find, html, refill, say } from "./dom.js";
import { loadPositions } from "./entry.js";
import { thumbnail } from "./men.js";
import { awaited, go, state } from "./state.js";
import { showTop } from "./still.js";

const examples = {
  "Morris from the empty board": emptyMorrisBoard,
  "An archbishop on 10×10": "10/10/10/10/4k5/10/10/10/10/A4K4 w",
  "A piece of your own": "8/8/8/4k3/8/8/8/KM6 w M=WF",
  "A rook on 26×26": `${"26/".repeat(12)}13k12/${"26/".repeat(12)}KR24 w`,
  "SPOJ KNGCHECK": `1\n${"- - - - - - - -\n".repeat(2)}- - - - WH - - -\n- - - - - - - -\n- - - BK - - - -\n- - WP - - - - -\n${"- - - - - - - -\n".repeat(2)}`,
  "Timus 1216": "8\nc2 d4 h3",
  "Kattis Cowboy Checkers": "W--W--W\n|W-.-W|\n||B..||\nB....B.\n||.B.||\n|.-.-B|\n.--.--.",
};

byId("examples").append(...Object.entries(examples).map(([name, text]) => button(() => awaited(loadPositions(text)), {}, name)));

function goOn() {
  const next = nextLesson();
  if (next) void go(inLesson(next));
}

byId("continue").addEventListener("click", goOn);

/** @param {Lesson} lesson */
function tile(lesson) {
  const isDone = isPassed(lesson.id), task = `${capital(lesson.side)} ${lesson.goal === "hold" ? "draws" : "wins"}`;
  const attributes = { "data-lesson": lesson.id, class: isDone ? "done" : "", "aria-current": String(lesson.id === state.address.lesson) };
  return html("li", {}, button(() => go(inLesson(lesson)).then(showTop), attributes,
    thumbnail(lesson.picture), html("span", {}, html("b", {}, lesson.title), html("small", {}, isDone ? "✓ Passed" : task))));
}

/**
 * Lists some chapters in an element.
 * @type {(id: string, shown: Chapter[]) => void}
 */
export function drawChapters(id, shown) {
  const marks = shown.map((chapter) => chapter.lessons.map((lesson) => [lesson.id, isPassed(lesson.id)]));
  refill(id, [marks, state.address.lesson], () => shown.flatMap((chapter) => [html("h3", {}, chapter.title), html("ol", {}, ...chapter.lessons.map(tile))]));
}

/** @returns {Words} */
function draw() {
  const passed = lessons.filter(({ id }) => isPassed(id)), next = nextLesson();
  drawBoard(next?.picture ?? state.view.picture);
  drawChapters("chapters", chapters);
  say("continue", next ? `${passed.length > 0 ? "Next" : "Start"}: ${next.title}` : "");
  find("course-bar", HTMLProgressElement).value = passed.length / lessons.length;
  const lead = passed.length > 0
    ? `You have passed ${passed.length} of the ${lessons.length} lessons.`
    : `Play ${lessons.length} classic endings against an opponent that never errs. It says why a move fails, and all that it says is proved.`;
  return { headline: "Learn the endings", lead, remarks: [] };
}

/** @type {Tab} */
export const learn = { draw, hands: { tap: goOn, canLift: () => false, drop() {} }, mayBuild: () => false, mayProve: () => false };
