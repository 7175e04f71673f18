// Turns the mouse, touch and the keyboard into taps and drags.

/** @import {Hands} from "./types.js" */
import { board, cellWidth, cursorPlace, iconOn, moveCursor } from "./board.js";

/** @param {PointerEvent | Touch} event */
function placeUnder(event) {
  const element = document.elementFromPoint(event.clientX, event.clientY);
  return (element instanceof SVGElement && element.dataset.place) || null;
}

/**
 * Follows a pointer until it is lifted. Once it has moved, the ghost, if any, follows it.
 * @param {PointerEvent} start
 * @param {() => SVGElement | null} makeGhost
 * @param {(place: string | null, dragged: boolean) => void} done
 */
export function track(start, makeGhost, done) {
  const ended = new AbortController(), options = { signal: ended.signal };
  /** @type {SVGElement | null | undefined} */
  let ghost;
  const end = () => {
    ended.abort();
    ghost?.remove();
  };
  addEventListener("pointermove", (event) => {
    if (ghost === undefined && Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > 6) {
      ghost = makeGhost();
      ghost?.classList.add("ghost");
      if (ghost) document.body.append(ghost);
    }
    if (ghost) Object.assign(ghost.style, { left: `${event.clientX}px`, top: `${event.clientY}px`, width: `${Math.max(cellWidth(), 36)}px` });
  }, options);
  addEventListener("pointerup", (event) => {
    end();
    done(placeUnder(event), Boolean(ghost));
  }, options);
  addEventListener("pointercancel", end, options);
}

/** @type {Record<string, [number, number]>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {() => Hands} hands */
export function listenToBoard(hands) {
  // A swipe scrolls the page, unless it starts on a man that can be dragged.
  board.addEventListener("touchstart", (event) => {
    const [touch, second] = event.touches, place = touch && placeUnder(touch);
    if (place && !second && hands().canLift(place)) event.preventDefault();
  }, { passive: false });
  // A click leaves the focus alone, so that the arrow keys go on stepping through the line.
  board.addEventListener("mousedown", (event) => {
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
  board.addEventListener("pointerdown", (event) => {
    const from = placeUnder(event);
    if (!from || event.button !== 0) return;
    // A redraw replaces the square that a touch began on, so the board itself takes the pointer.
    board.setPointerCapture(event.pointerId);
    const lift = () => {
      if (!hands().canLift(from)) return null;
      hands().lift?.(from);
      return iconOn(from);
    };
    track(event, lift, (to, dragged) => {
      if (dragged) hands().drop(from, to);
      else if (to === from) hands().tap(from);
    });
  });
  board.addEventListener("keydown", (event) => {
    const arrow = arrows[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (arrow) moveCursor(...arrow);
    else if (event.key === "Enter" || event.key === " ") hands().tap(cursorPlace());
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
}
