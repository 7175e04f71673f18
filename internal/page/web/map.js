// The tab that shows, for one man, the result with that man on each square.

/** @import {MapCell, Result} from "./shapes.js" */
/** @import {Tab, Words} from "./types.js" */
import { loaded } from "./address.js";
import { bodyOf } from "./api.js";
import { draw as drawBoard } from "./board.js";
import { isBuilding } from "./build.js";
import { capital, counted, html, refill } from "./dom.js";
import { isWanted, Job, longer, offerOfLonger } from "./job.js";
import { nameOf } from "./men.js";
import { amend, go, question, state } from "./state.js";

const job = new Job("map");
/** @type {Record<string, MapCell>} */
let cells = {};
/** The time that the last try at this map had. */
let seconds = 0;
let isFinished = false;

const chosenMan = () => (state.address.tab === "map" && state.view.playable ? state.view.picture.men[state.address.square] : undefined);

/** @param {number} allowed In seconds. */
async function start(allowed) {
  seconds = allowed;
  isFinished = false;
  isFinished = await job.run({}, bodyOf(state.address, seconds), (news) => {
    for (const [place, cell] of Object.entries(news.cells ?? {})) {
      if ((cells[place]?.result ?? "unknown") === "unknown") cells[place] = cell;
    }
  }, () => start(allowed));
}

job.listen(() => start(isFinished ? longer(seconds) : seconds));

/** Keeps the work in step with the address, in every tab. */
export function drawMapping() {
  const { address, view } = state, isDue = chosenMan() && !isBuilding();
  if (job.follow(isDue ? `${question()} ${address.square} ${view.missing?.table}` : "")) cells = {};
  if (isDue && !job.hasRun && isWanted()) void start(view.proof.seconds);
  if (job.running || !job.hasRun) return job.draw("", "");
  if (!isFinished) return job.draw("The map is not finished.", "Go on");
  const unknown = Object.values(cells).filter((cell) => cell.result === "unknown"), isOpen = unknown.some((cell) => cell.isOpen);
  const why = isOpen ? "could not be proved in the time" : view.missing ? `cannot be told without the table ${view.missing.table}` : "cannot be reached by any table or proof";
  job.draw(unknown.length > 0 ? `${counted(unknown.length, "square")} ${why}.` : "", isOpen ? offerOfLonger(seconds) : "");
}

function drawLegend() {
  const mover = capital(state.view.turn);
  /** @type {[Result, string][]} */
  const meanings = [["win", `✓ ${mover} wins`], ["draw", "= Draw"], ["loss", `✕ ${mover} loses`], ["unknown", "? Not proved"]];
  const rows = meanings.map(([result, meaning]) => ({ result, meaning, count: Object.values(cells).filter((cell) => cell.result === result).length }));
  refill("legend", rows, () => rows.filter((row) => row.count > 0).map((row) => html("li", { class: row.result }, `${row.meaning}: ${counted(row.count, "square")}`)));
}

/** @returns {Words} */
function draw() {
  const { address, view } = state, letter = chosenMan();
  const words = { headline: view.verdict, remarks: view.remarks };
  drawLegend();
  if (!letter) {
    drawBoard(view.picture, { last: view.last });
    return { ...words, lead: view.playable ? "Choose a man, and every square shows the result with that man standing there." : "" };
  }
  drawBoard({ ...view.picture, marks: [] }, { chosen: address.square, tinted: true, targets: cells });
  const man = nameOf(letter);
  if (isBuilding()) return { ...words, lead: `The map of the ${man} follows when the table is built.` };
  if (job.running) return { ...words, lead: `Mapping the ${man} …` };
  return { ...words, lead: `The result with the ${man} on each square where that is legal. Tap one to put it there.` };
}

/** @param {string} place */
function tap(place) {
  const cell = cells[place];
  if (place in state.view.picture.men) void amend({ square: place });
  else if (cell) void go({ ...loaded(cell.position), square: place });
}

/** @type {Tab} */
export const map = { draw, hands: { tap, canLift: () => false, drop() {} }, mayBuild: () => true, mayProve: () => !chosenMan() };
