// One game of a review: its strip of results, its mistakes and its moves.

/** @import {Mistake, Sheet, Suspect} from "./shapes.js" */
/** @import {Review} from "./shelf.js" */
/** @import {Words} from "./types.js" */
import { loaded } from "./address.js";
import { button, byId, capital, counted, html, refill } from "./dom.js";
import { lineOf, markPlayed } from "./line.js";
import { go, state } from "./state.js";

/** @type {Record<string, {name: string, meaning: string}>} What the signs of a sheet's standings mean. */
const standings = {
  "W": { name: "white-wins", meaning: "White wins" },
  "w": { name: "white-holds", meaning: "White cannot lose" },
  "=": { name: "drawn", meaning: "It is a draw" },
  "b": { name: "black-holds", meaning: "Black cannot lose" },
  "B": { name: "black-wins", meaning: "Black wins" },
  "?": { name: "open", meaning: "Not proved" },
};

/**
 * Shows a game before its first mistake, or else at its end.
 * @param {Sheet} sheet
 */
export function openSheet({ index, start, moves, mistakes: [first] }) {
  void go({ ...loaded(start), game: index, moves: moves.codes, ply: first ? first.ply - 1 : moves.codes.length, fifty: false }).then(() => scrollTo(0, 0));
}

/**
 * Reports whether the board shows a position of the game, and not of a variation.
 * @param {Sheet} sheet
 */
export const isInGame = (sheet) => state.address.moves.slice(0, state.address.ply).every((code, i) => code === sheet.moves.codes[i]);

/** @type {(moves: string[], ply: number) => void} */
function show(moves, ply) {
  void go({ moves, ply, practice: -1 }, "step").then(() => byId("frame").scrollIntoView({ block: "nearest" }));
}

/** @type {(sheet: Sheet, mistake: Mistake) => HTMLElement} */
function mistakeCard({ moves: { codes } }, { ply, what, held, open, refutation, isCursed }) {
  const mostHeld = 8, before = codes.slice(0, ply - 1);
  const instead = held.names.slice(0, mostHeld).flatMap((name, i) => [button(() => show([...before, held.codes[i] ?? ""], ply), {}, name), " "]);
  const more = [held.names.length > mostHeld && `and ${held.names.length - mostHeld} more`, open > 0 && `${counted(open, "move")} not proved`].filter(Boolean).join("; ");
  const practise = () => go({ tab: "practise", moves: before, ply: ply - 1, practice: ply - 1, fifty: isCursed }).then(() => scrollTo(0, 0));
  return html("div", { class: "card mistake" },
    button(() => show(codes, ply), { class: "plain" }, html("b", {}, what)),
    html("p", { class: "line held" }, html("small", {}, "Instead: "), ...instead, html("small", {}, more)),
    html("p", { class: "line refutation", ...(refutation.names.length === 0 && { hidden: "" }) },
      html("small", {}, "Then: "), ...lineOf(refutation.names, (played) => show([...codes.slice(0, ply), ...refutation.codes], ply + played))),
    button(practise, { class: "primary" }, "Practise from here"));
}

/** @type {(sheet: Sheet, suspect: Suspect) => HTMLElement} */
const suspectCard = ({ moves: { codes } }, { ply, what }) => html("div", { class: "card suspect" }, button(() => show(codes, ply), { class: "plain" }, what));

/** @param {Sheet} sheet */
const strip = (sheet) => [...sheet.standings].map((sign, ply) => {
  const title = `${ply > 0 ? `After ${sheet.moves.names[ply - 1]}` : "At the start"}: ${standings[sign]?.meaning}`;
  const isMistake = sheet.mistakes.some((mistake) => mistake.ply === ply);
  const cell = html("span", { class: `${standings[sign]?.name} ${isMistake ? "slip" : ""}`, title, "data-played": ply });
  cell.addEventListener("click", () => show(sheet.moves.codes, ply));
  return cell;
});

/** @param {Sheet} sheet */
const key = (sheet) => Object.entries(standings).filter(([sign]) => sheet.standings.includes(sign))
  .map(([, { name, meaning }]) => html("span", {}, html("i", { class: name }), meaning));

/** @param {Sheet} sheet */
function markedNames({ moves, mistakes, onlyMoves }) {
  const marks = new Map([...mistakes.map(({ ply }) => /** @type {const} */ ([ply, "?"])), ...onlyMoves.map((ply) => /** @type {const} */ ([ply, "!"]))]);
  return moves.names.map((name, i) => name + (marks.get(i + 1) ?? ""));
}

/**
 * @param {Sheet} sheet
 * @param {Review} review That of which it is a part.
 * @returns {Words}
 */
export function drawSheet(sheet, review) {
  const { address: { ply }, view } = state;
  const isPlayed = isInGame(sheet);
  const names = markedNames(sheet);
  refill("strip", [sheet.moves, sheet.standings, names], () => strip(sheet));
  refill("strip-key", sheet.standings, () => key(sheet));
  refill("mistakes", [sheet.moves, sheet.mistakes, sheet.suspects],
    () => [...sheet.mistakes.map((mistake) => mistakeCard(sheet, mistake)), ...(sheet.suspects ?? []).map((suspect) => suspectCard(sheet, suspect))]);
  refill("sheet-moves", [sheet.moves, names], () => lineOf(names, (played) => show(sheet.moves.codes, played)));
  for (const id of ["strip", "sheet-moves"]) markPlayed(byId(id), isPlayed ? ply : -1);
  byId("sheet-title").textContent = [sheet.title, sheet.score].filter(Boolean).join(", ");

  // The review may have proved what the server has forgotten since.
  const sign = isPlayed ? sheet.standings.charAt(ply) : "?";
  const headline = view.result === "unknown" && sign !== "?" ? `${capital(view.turn)} to move. ${standings[sign]?.meaning}.` : view.verdict;
  const mistake = isPlayed && (sheet.mistakes.find((each) => each.ply === ply) ?? sheet.mistakes.find((each) => each.ply === ply + 1));
  const total = sheet.judged > 0
    ? `${counted(sheet.judged, "move")} judged, ${counted(sheet.mistakes.length, "mistake")}.`
    : "No move is judged so far. Only endings with few pieces and short mates are in reach.";
  const rule = review.fifty || !view.hasClock ? "" : "The game was judged without the 50-move rule.";
  const remarks = [sheet.contradiction, rule, review.warning, ...sheet.warnings].filter(Boolean);
  if (mistake) return { headline, lead: `${mistake.ply > ply ? "Next, " : ""}${mistake.what}`, isMistake: true, remarks };
  return { headline, lead: isPlayed ? total : `A variation, after ${view.steps.names.at(ply - 1)}. Step back to return to the game.`, remarks };
}
