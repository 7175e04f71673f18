// The names of the places on a board, and the board of a FEN.

/** @import {Picture} from "./shapes.js" */

/** @type {(file: number, rank: number) => string} */
export const placeAt = (file, rank) => String.fromCharCode(97 + file) + (rank + 1);

/** @param {string} place */
export const coordinates = (place) => ({ file: place.charCodeAt(0) - 97, rank: Number(place.slice(1)) - 1 });

/** @param {Picture} picture */
export function writtenBoard({ points, men, files, ranks }) {
  if (points.length > 0) return points.map((point) => men[point] ?? ".").join("");
  /** @param {number} rank */
  const row = (rank) => Array.from({ length: files }, (_, file) => men[placeAt(file, rank)] ?? ".").join("").replace(/\.+/g, (run) => String(run.length));
  return Array.from({ length: ranks }, (_, i) => row(ranks - 1 - i)).join("/");
}

/**
 * Returns a board to show until the first view comes. It is empty unless the text starts as an ordinary FEN does.
 * @type {(text: string) => Picture}
 */
export function sketch(text) {
  const side = 8, rows = /^([1-8KQRBNP]+\/){7}[1-8KQRBNP]+(?= |$)/i.exec(text)?.[0].split("/") ?? [];
  const squares = rows.map((row) => [...row.replace(/\d/g, (run) => ".".repeat(Number(run)))]);
  const men = squares.flatMap((row, i) => row.map((letter, file) => [placeAt(file, side - 1 - i), letter])).filter(([, letter]) => letter !== ".");
  return { files: side, ranks: side, men: squares.every((row) => row.length === side) ? Object.fromEntries(men) : {}, points: [], links: [], marks: [] };
}
