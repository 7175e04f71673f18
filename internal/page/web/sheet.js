// One game of a review: its strip of results, its findings and its moves.

/** @import {Finding, Sheet} from "./shapes.js" */
/** @import {Review, Words} from "./types.js" */
import { loaded, practiceFrom } from "./address.js";
import { button, byId, capital, counted, html, refill } from "./dom.js";
import { markPlayed, Tree } from "./line.js";
import { go, played, state } from "./state.js";
import { showTop } from "./still.js";

/** @type {Record<string, {name: string, meaning: string}>} What the signs of a sheet's standings mean. */
const standings = {
  "W": { name: "white-wins", meaning: "White wins" },
  "w": { name: "white-holds", meaning: "White cannot lose" },
  "=": { name: "drawn", meaning: "It is a draw" },
  "b": { name: "black-holds", meaning: "Black cannot lose" },
  "B": { name: "black-wins", meaning: "Black wins" },
  "?": { name: "open", meaning: "Not proved" },
};

/** @param {Sheet} sheet */
const mistakesOf = (sheet) => sheet.findings.filter(({ kind }) => kind === "mistake");

/**
 * Shows a game after some plies. Unless told, it shows a study at its start, and a game before its first mistake or else at its end.
 * @type {(review: Review, game: number, plies?: number) => void}
 */
export function openSheet({ id, sheets }, game, plies) {
  const sheet = sheets[game];
  if (!sheet || sheet.fault) return;
  const { start, moves: { codes }, verdict } = sheet, [first] = mistakesOf(sheet);
  const ply = plies ?? (verdict ? 0 : first ? first.path.length - 1 : codes.length);
  void go({ ...loaded(start), review: id, game, moves: codes, ply, fifty: false }).then(() => {
    showTop();
    if (plies !== undefined) byId("findings").querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  });
}

/** @type {(start: string[], whole: string[]) => boolean} */
const isStartOf = (start, whole) => start.every((code, i) => code === whole[i]);

/** @type {WeakMap<Sheet, Tree>} */
const trees = new WeakMap();

/**
 * Returns the record's own tree, or else its moves with the review's marks.
 * @param {Sheet} sheet
 */
function treeOf(sheet) {
  const marks = new Map([...sheet.onlyMoves.map((ply) => /** @type {const} */ ([ply, "!"])), ...mistakesOf(sheet).map(({ path }) => /** @type {const} */ ([path.length, "?"]))]);
  const marked = () => ({ ...sheet.moves, names: sheet.moves.names.map((name, i) => name + (marks.get(i + 1) ?? "")) });
  const tree = trees.get(sheet) ?? (sheet.variations ? new Tree(sheet.variations) : Tree.ofLine(marked()));
  trees.set(sheet, tree);
  return tree;
}

/**
 * Returns the record's line through the position on the board, if it has one.
 * @param {Sheet} sheet
 */
export function lineInSheet(sheet) {
  const tree = treeOf(sheet), place = tree.find(played());
  return place === undefined ? undefined : tree.lineThrough(place).moves;
}

/** @type {(moves: string[], ply: number) => Promise<boolean>} */
const show = (moves, ply) => go({ moves, ply }, "step");

/** @param {Finding} finding */
function heldMoves({ path, held, open }) {
  const mostHeld = 8;
  const instead = held.names.slice(0, mostHeld).flatMap((name, i) => [button(() => show(path.with(-1, held.codes[i] ?? ""), path.length), {}, name), " "]);
  const more = [held.names.length > mostHeld && `and ${held.names.length - mostHeld} more`, open > 0 && `${counted(open, "move")} not proved`].filter(Boolean).join("; ");
  return html("p", { class: "line held" }, html("small", {}, "Instead: "), ...instead, html("small", {}, more));
}

/** @param {Finding} finding */
function findingCard(finding) {
  const { kind, path, what, why, held, open, line, exercise, needsFifty } = finding, whole = [...path, ...line.codes];
  const parts = [
    why && html("p", { class: "why" }, why),
    line.codes.length > 0 && html("p", { class: "line refutation" }, html("small", {}, "On the board: "), ...Tree.ofLine(line).buttons((place) => show(whole, path.length + place + 1))),
    held.codes.length + open > 0 && heldMoves(finding),
    exercise && button(() => go(() => ({ ...practiceFrom(state.address, exercise), fifty: needsFifty })), { class: "exercise" }, "Practise from here"),
  ];
  return html("div", { class: `card ${kind}` }, button(() => show(whole, path.length), { class: "plain" }, html("b", {}, what)), ...parts.filter((part) => part instanceof Node));
}

/** @param {Sheet} sheet */
function strip(sheet) {
  const slips = new Set(mistakesOf(sheet).map(({ path }) => path.length));
  return [...sheet.standings].map((sign, ply) => {
    const title = `${ply > 0 ? `After ${sheet.moves.names[ply - 1]}` : "At the start"}: ${standings[sign]?.meaning}`;
    const cell = html("span", { class: `${standings[sign]?.name} ${slips.has(ply) ? "slip" : ""}`, title, "data-branch": ply - 1 });
    cell.addEventListener("click", () => show(sheet.moves.codes, ply));
    return cell;
  });
}

/** @param {Sheet} sheet */
const key = (sheet) => Object.entries(standings).filter(([sign]) => sheet.standings.includes(sign))
  .map(([, { name, meaning }]) => html("span", {}, html("i", { class: name }), meaning));

/**
 * Returns the sign of what the review has proved of the position after some moves. The solver may have forgotten it since.
 * @type {(sheet: Sheet, moves: string[]) => string}
 */
function signAfter(sheet, moves) {
  const signs = sheet.findings.flatMap(({ path, held, line, heldSign, lineSign }) => [
    held.codes.some((code) => String(path.with(-1, code)) === String(moves)) ? heldSign : "",
    moves.length >= path.length && isStartOf(moves, [...path, ...line.codes]) ? lineSign : "",
  ]);
  return [isStartOf(moves, sheet.moves.codes) ? sheet.standings.charAt(moves.length) : "", ...signs].find((sign) => sign && sign !== "?") ?? "?";
}

/** @param {Sheet} sheet */
function drawVerdict({ verdict }) {
  byId("study").hidden = !verdict;
  byId("study").className = `card ${verdict?.kind === "sound" ? "sound" : verdict?.kind === "unknown" ? "doubt" : "flaw"}`;
  byId("study-task").textContent = verdict?.task ?? "";
  byId("study-verdict").textContent = verdict?.text ?? "";
}

/**
 * Returns the fault that has just been played, or else the mistake that comes next.
 * @param {Sheet} sheet
 */
function findingOnBoard({ findings }) {
  const moves = played(), faults = findings.filter(({ kind, path }) => ["mistake", "flaw"].includes(kind) && isStartOf(moves, path));
  return faults.find(({ path }) => path.length === moves.length) ?? faults.find(({ kind, path }) => kind === "mistake" && path.length === moves.length + 1);
}

/** @type {(sheet: Sheet, isInRecord: boolean) => Pick<Words, "lead" | "tone">} */
function leadOf(sheet, isInRecord) {
  const moves = played(), finding = findingOnBoard(sheet);
  if (finding) return { lead: `${finding.path.length > moves.length ? "Next, " : ""}${finding.what}`, tone: "mistake" };
  if (!isInRecord) return { lead: `A variation, after ${state.view.steps.names.at(moves.length - 1)}. Step back to return to the game.` };
  if (sheet.verdict) return {};
  return { lead: sheet.judged > 0 ? `${counted(sheet.judged, "move")} judged, ${counted(mistakesOf(sheet).length, "mistake")}.` : "No move is judged so far. Only endings with few pieces and short mates are in reach." };
}

/**
 * @param {Sheet} sheet
 * @param {Review} review That of which it is a part.
 * @returns {Words}
 */
export function drawSheet(sheet, review) {
  const { view } = state, moves = played(), tree = treeOf(sheet), place = tree.find(moves);
  /** @param {number} chosen */
  const choose = (chosen) => go(tree.lineThrough(chosen), "step");
  byId("sheet-title").textContent = [sheet.title, sheet.score].filter(Boolean).join(", ");
  drawVerdict(sheet);
  refill("strip", [sheet.moves, sheet.standings, sheet.findings.length], () => strip(sheet));
  refill("strip-key", sheet.standings, () => key(sheet));
  refill("findings", sheet.findings, () => sheet.findings.map(findingCard));
  const onBoard = findingOnBoard(sheet);
  [...byId("findings").children].forEach((card, i) => (card.ariaCurrent = String(sheet.findings[i] === onBoard)));
  refill("sheet-moves", tree.branches, () => tree.buttons(choose));
  markPlayed(byId("strip"), isStartOf(moves, sheet.moves.codes) ? moves.length - 1 : undefined);
  markPlayed(byId("sheet-moves"), place);

  const sign = signAfter(sheet, moves);
  const headline = view.result === "unknown" && sign !== "?" ? `${capital(view.turn)} to move. ${standings[sign]?.meaning}.` : view.verdict;
  const rule = review.options.fifty === "true" || !view.hasClock ? "" : "The game was judged without the 50-move rule.";
  return { headline, ...leadOf(sheet, place !== undefined), remarks: [sheet.contradiction, rule, review.warning, ...sheet.warnings].filter(Boolean) };
}
