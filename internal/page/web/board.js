// Draws the board. A cell is 100 units wide.

/** @import {Label, Link, Picture, Result} from "./shapes.js" */
import { byId, find, isStale, reveal, svg } from "./dom.js";
import { icon, isMorris, man, nameOf } from "./men.js";
import { coordinates, placeAt } from "./places.js";
import { state } from "./state.js";

/**
 * What a tab lays over the men.
 * @typedef {object} Overlay
 * @property {string} [chosen]
 * @property {string[]} [last] The squares of the move just played.
 * @property {Record<string, {result: Result | "", title: string}>} [targets] With no result a target is a plain dot.
 * @property {Label[]} [labels] The squares of an explanation.
 * @property {boolean} [tinted] Whether targets colour their whole square.
 * @property {HTMLElement[]} [choices] Buttons to lay over the board.
 */

export const board = find("board", SVGSVGElement);

/** @type {Picture} */
let picture = state.view.picture;
/** @type {Overlay} */
let overlay = {};
let cursor = "";

/** The signs on targets, so that colour is not the only cue. */
const signs = { win: "M-9 1l6 7 12-15", draw: "M-9-5H9M-9 5H9", loss: "M-8-8L8 8M8-8L-8 8", unknown: "M-6-5q1-6 7-5t2 8q-3 2-3 4M0 10v.1", "": "" };

/** @param {string} place */
export const iconOn = (place) => icon(picture.men[place] ?? "P");

const isLarge = () => Math.max(picture.files, picture.ranks) > 12;
const isZoomed = () => isLarge() && state.address.zoomed;
/** The course is shown from White's side. */
const isFlipped = () => state.address.flipped && state.address.tab !== "learn";

export const cellWidth = () => 100 * (board.getScreenCTM()?.a ?? 1);

/** @param {string} place */
function corner(place) {
  const { file, rank } = coordinates(place);
  return isFlipped() ? { x: 100 * (picture.files - 1 - file), y: 100 * rank } : { x: 100 * file, y: 100 * (picture.ranks - 1 - rank) };
}

/** @param {string} place */
const centre = (place) => ({ x: corner(place).x + 50, y: corner(place).y + 50 });

/** @type {(place: string, name: string) => SVGElement} */
const cell = (place, name) => svg("rect", { ...corner(place), width: 100, height: 100, rx: isMorris(picture) ? 50 : 0, class: name });

function places() {
  if (isMorris(picture)) return picture.points;
  return Array.from({ length: picture.files * picture.ranks }, (_, i) => placeAt(i % picture.files, Math.floor(i / picture.files)));
}

/** @param {Link} link */
function linkShape({ kind, from, to }) {
  const a = centre(from), b = centre(to);
  if (kind === "line" || kind === "mill") return svg("path", { d: `M${a.x} ${a.y}L${b.x} ${b.y}`, class: kind });
  if (kind === "hold") return svg("circle", { cx: a.x, cy: a.y, r: 11, class: kind });
  const angle = (Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI, shaft = Math.hypot(b.x - a.x, b.y - a.y) - 50;
  return svg("path", { d: `M24-6H${shaft}v-13l30 19-30 19v-13H24z`, transform: `translate(${a.x} ${a.y}) rotate(${angle})`, class: kind });
}

/** @param {number} margin */
function ground(margin) {
  const shapes = [svg("rect", { width: 100 * picture.files, height: 100 * picture.ranks, rx: isMorris(picture) ? 12 : 0, class: "square" })];
  for (const place of places()) {
    const { file, rank } = coordinates(place), { x, y } = centre(place);
    if (isMorris(picture)) shapes.push(svg("circle", { cx: x, cy: y, r: 10, class: "point" }));
    else if ((file + rank) % 2 === 0) shapes.push(cell(place, "square dark"));
  }
  const style = { class: "coordinate", "font-size": 0.66 * margin };
  for (let file = 0; file < picture.files; file++) {
    shapes.push(svg("text", { x: centre(placeAt(file, 0)).x, y: 100 * picture.ranks + margin / 2, ...style }, picture.fileLabels?.[file] ?? placeAt(file, 0).charAt(0)));
  }
  for (let rank = 0; rank < picture.ranks; rank++) {
    shapes.push(svg("text", { x: -margin / 2, y: centre(placeAt(0, rank)).y, ...style }, picture.rankLabels?.[rank] ?? String(rank + 1)));
  }
  // The edges, which have the coordinates, may be out of view.
  if (isZoomed()) shapes.push(...places().map((place) => svg("text", { x: corner(place).x + 5, y: corner(place).y + 94, class: "square-name" }, nameOnBoard(place))));
  return [...shapes, ...picture.links.map(linkShape)];
}

/** @param {string} place */
function nameOnBoard(place) {
  const { file, rank } = coordinates(place);
  return picture.fileLabels ? `${picture.fileLabels[file]},${picture.rankLabels?.[rank]}` : place;
}

/** @param {Label} label */
function labelShape({ place, number }) {
  const { x, y } = corner(place);
  const where = picture.men[place] ? { x: x + 18, y: y + 21, class: "aside" } : { x: x + 50, y: y + 52, class: "" };
  const shape = svg("g", { class: "label", "data-label": place }, svg("rect", { x: x + 6, y: y + 6, width: 88, height: 88, rx: 12 }), svg("text", where, number > 0 ? String(number) : ""));
  shape.style.setProperty("--number", String(number));
  return shape;
}

/** @type {(place: string, result: Result | "") => SVGElement} */
function badge(place, result) {
  const { x, y } = centre(place), shift = picture.men[place] ? 27 : 0;
  const scale = (result ? 1 : 0.65) * (picture.files > 14 && !shift ? 1.7 : 1);
  return svg("g", { class: `badge ${result || "unknown"}`, transform: `translate(${x + shift} ${y - shift}) scale(${scale})`, "data-target": place },
    svg("circle", { r: 19 }), svg("path", { d: signs[result] }));
}

/** @param {string} place */
function describe(place) {
  const letter = picture.men[place];
  return [place, letter && nameOf(letter, picture), overlay.targets?.[place]?.title].filter(Boolean).join(", ");
}

/** @param {Link} mark */
const liesUnder = (mark) => mark.kind === "mill" || mark.kind === "hold";

function paint() {
  const margin = 12 + 2.8 * Math.max(picture.files, picture.ranks), targets = Object.entries(overlay.targets ?? {});
  if (!places().includes(cursor)) cursor = places()[0] ?? "";
  board.setAttribute("viewBox", `${-margin} 0 ${100 * picture.files + margin} ${100 * picture.ranks + margin}`);
  board.style.setProperty("--files", String(picture.files));
  board.replaceChildren(
    ...ground(margin),
    ...picture.marks.filter(liesUnder).map(linkShape),
    ...(overlay.last ?? []).map((place) => cell(place, "last")),
    ...(overlay.labels ?? []).map(labelShape),
    ...(overlay.tinted ? targets.map(([place, { result }]) => cell(place, `tint ${result}`)) : []),
    ...(overlay.chosen ? [cell(overlay.chosen, "chosen")] : []),
    ...Object.entries(picture.men).map(([place, letter]) => man(letter, picture, corner(place))),
    ...picture.marks.filter((mark) => !liesUnder(mark)).map(linkShape),
    ...targets.map(([place, { result }]) => badge(place, result)),
    cell(cursor, "cursor"),
    ...places().map((place) => {
      const area = cell(place, picture.men[place] || overlay.targets?.[place] ? "place active" : "place");
      area.dataset.place = place;
      area.append(svg("title", {}, describe(place)));
      return area;
    }),
  );
}

/** The man with the most others near it. */
function busiestPlace() {
  const reach = 400, men = Object.keys(picture.men);
  /** @param {string} place */
  const crowd = (place) => men.filter((other) => Math.hypot(corner(other).x - corner(place).x, corner(other).y - corner(place).y) <= reach).length;
  return men.reduce((best, place) => (crowd(place) > crowd(best) ? place : best), men[0] ?? cursor);
}

/** @param {string} place */
const bringIntoView = (place) => reveal(byId("frame"), board.querySelector(`[data-place="${place}"]`));

/** Enlarges a large board if the user has asked, and keeps the play in view. */
function drawZoom() {
  const { address, view } = state;
  byId("zoom").hidden = !isLarge();
  byId("zoom").ariaPressed = String(isZoomed());
  byId("frame").classList.toggle("zoomed", isZoomed());
  // Where the user is placing men, the board must stay put.
  const moment = address.tab === "setup" || address.tab === "map" ? picture.files : view.position;
  if (isStale("zoom", [isZoomed(), isFlipped(), moment]) && isZoomed()) bringIntoView(overlay.chosen || (view.last.at(-1) ?? busiestPlace()));
}

/** @type {(next: Picture, over?: Overlay) => void} */
export function draw(next, over = {}) {
  const { choices = [], ...marks } = over;
  picture = next;
  overlay = marks;
  if (isStale("board", [picture, marks, choices.length, isFlipped(), isZoomed()])) {
    paint();
    byId("choice").hidden = choices.length === 0;
    byId("choice").replaceChildren(...choices);
    choices[0]?.focus({ preventScroll: true });
  }
  drawZoom();
}

export const cursorPlace = () => cursor;

/**
 * Moves the keyboard's cursor to the next place that way on the screen.
 * @type {(right: number, down: number) => void}
 */
export function moveCursor(right, down) {
  const from = corner(cursor);
  /** @param {string} place */
  const ahead = (place) => (corner(place).x - from.x) * right + (corner(place).y - from.y) * down;
  const inLine = places().filter((place) => ahead(place) > 0 && (right ? corner(place).y === from.y : corner(place).x === from.x));
  cursor = inLine.sort((a, b) => ahead(a) - ahead(b))[0] ?? cursor;
  byId("cursor").textContent = describe(cursor);
  paint();
  bringIntoView(cursor);
}
