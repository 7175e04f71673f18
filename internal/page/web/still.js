// Scrolling. A line of moves that the user has pressed stays under the finger, however the words above it grow and shrink.

import { byId } from "./dom.js";

const bodies = byId("bodies");
const scrollers = [bodies, byId("words"), document.documentElement];

/** @type {{line: Element, top: number} | null} */
let held = null;

addEventListener("click", ({ target }) => {
  const line = target instanceof Element ? target.closest(".line") : null;
  held = line && { line, top: line.getBoundingClientRect().top };
}, { capture: true });
for (const kind of ["pointerdown", "wheel", "keydown", "resize"]) addEventListener(kind, () => (held = null), { capture: true, passive: true });

/** @param {Element} line */
export const isHeld = (line) => held?.line === line;

/** Puts the held line back where it was. Where there is too little to scroll, it adds blank space. */
export function keepStill() {
  Object.assign(bodies.style, { paddingTop: "", paddingBottom: "" });
  if (!held || held.line.getClientRects().length === 0) return;
  const { line, top } = held, drift = () => Math.round(line.getBoundingClientRect().top - top);
  const scroll = () => scrollers.forEach((scroller) => (scroller.scrollTop += drift()));
  scroll();
  if (drift() < 0) bodies.style.paddingTop = `${-drift()}px`;
  if (drift() <= 0) return;
  bodies.style.paddingBottom = `${drift() + innerHeight}px`;
  scroll();
}

export function showTop() {
  held = null;
  for (const scroller of scrollers) scroller.scrollTop = 0;
}
