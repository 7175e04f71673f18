// The lessons, and which of them the user has passed.

/** @import {Chapter} from "./shapes.js" */
/** @import {Address} from "./types.js" */
import { byId } from "./dom.js";

/** @type {Chapter[]} */
export const chapters = JSON.parse(byId("course").textContent ?? "");

export const lessons = chapters.flatMap((chapter) => chapter.lessons);

/** @param {Pick<Address, "lesson" | "text">} address */
export const lessonOf = ({ lesson, text }) => lessons.find(({ id, position }) => id === lesson && position === text);

/** Those of this visit, for a browser that keeps nothing. */
const passedNow = new Set();

/** @param {string} id */
const keyOf = (id) => `verdict passed ${id}`;

/** @param {string} id */
export function isPassed(id) {
  try {
    return passedNow.has(id) || localStorage.getItem(keyOf(id)) !== null;
  } catch {
    return false;
  }
}

/** @param {string} id */
export function pass(id) {
  passedNow.add(id);
  try {
    localStorage.setItem(keyOf(id), "");
  } catch {
    // The storage is full or forbidden.
  }
}

/**
 * Returns the first lesson that is not passed, going round from the one after some lesson.
 * @param {string} [id]
 */
export function nextLesson(id) {
  const start = lessons.findIndex((lesson) => lesson.id === id) + 1;
  return [...lessons.slice(start), ...lessons.slice(0, start)].find((lesson) => !isPassed(lesson.id));
}
