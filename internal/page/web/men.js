// The men: their names and their drawings, which index.html holds.

/** @import {Picture} from "./shapes.js" */
import { svg } from "./dom.js";
import { coordinates } from "./places.js";
import { state } from "./state.js";

/** @type {Record<string, string>} */
const names = { P: "pawn", N: "knight", B: "bishop", R: "rook", Q: "queen", K: "king", A: "archbishop", C: "chancellor", Z: "amazon" };

/** @param {string} letter */
const sideOf = (letter) => (letter === letter.toUpperCase() ? "white" : "black");

/** @type {(letter: string, picture: Picture) => boolean} */
const isLettered = (letter, { lettered = "" }) => lettered.includes(letter.toUpperCase());

/** @param {Picture} picture */
export const isMorris = (picture) => picture.points.length > 0;

/**
 * @param {string} letter
 * @param {Picture} [picture] The board that it belongs to.
 */
export function nameOf(letter, picture = state.view.picture) {
  const capital = letter.toUpperCase();
  return `${sideOf(letter)} ${isMorris(picture) ? "stone" : isLettered(letter, picture) ? capital : names[capital]}`;
}

/** @type {(letter: string, picture: Picture, at: {x: number, y: number}) => SVGElement} */
export function man(letter, picture, at) {
  const capital = letter.toUpperCase(), paint = { class: `man ${sideOf(letter)}` };
  if (!isLettered(letter, picture)) return svg("use", { href: `#${isMorris(picture) ? "stone" : capital}`, ...paint, ...at });
  return svg("g", paint, svg("use", { href: "#lettered", ...at }), svg("text", { x: at.x + 50, y: at.y + 58 }, capital));
}

/** @param {string} letter */
export const icon = (letter) => svg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" }, man(letter, state.view.picture, { x: 0, y: 0 }));

/**
 * Draws an ordinary board or one of Morris, small.
 * @param {Picture} picture
 */
export function thumbnail(picture) {
  /** @param {string} place */
  const corner = (place) => ({ x: 100 * coordinates(place).file, y: 100 * (picture.ranks - 1 - coordinates(place).rank) });
  /** @param {string} place */
  const centre = (place) => `${corner(place).x + 50} ${corner(place).y + 50}`;
  return svg("svg", { class: isMorris(picture) ? "thumbnail" : "thumbnail chequered", viewBox: `0 0 ${100 * picture.files} ${100 * picture.ranks}`, "aria-hidden": "true" },
    ...picture.links.map(({ from, to }) => svg("path", { class: "line", d: `M${centre(from)}L${centre(to)}` })),
    ...Object.entries(picture.men).map(([place, letter]) => man(letter, picture, corner(place))));
}
