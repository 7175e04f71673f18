// Says why a position has its result. An explanation stays on show for as long as the board keeps to its tree.

/** @import {Label, Reasons} from "./shapes.js" */
import { bodyOf } from "./api.js";
import { isBuilding } from "./build.js";
import { byId, refill, say } from "./dom.js";
import { isWanted, Job } from "./job.js";
import { markPlayed, Tree } from "./line.js";
import { go, judgeAnswer, played, state } from "./state.js";

/**
 * @typedef {object} Explanation
 * @property {string[]} root The moves that lead to its position.
 * @property {Reasons} reasons
 * @property {Tree} tree
 * @property {boolean} lacksTable Whether a table would give a fuller one.
 */

const job = new Job("explain");
/** @type {Explanation[]} Those of the text on show, the latest first. */
let known = [];
let knownFor = "";

export const isExplaining = () => job.running !== null;

/** Returns the explanation that has the position on the board, and its place in the tree. Of several, it is the one that starts nearest. */
function current() {
  const moves = played();
  return known.toSorted((a, b) => b.root.length - a.root.length)
    .filter(({ root }) => root.every((code, i) => code === moves[i]))
    .map((each) => ({ ...each, place: each.tree.find(moves.slice(each.root.length)) }))
    .find(({ place, lacksTable }) => place !== undefined && !(place === -1 && lacksTable && !state.view.missing));
}

function start() {
  const mostKept = 50, root = played(), lacksTable = Boolean(state.view.missing);
  void job.run({}, bodyOf(state.address), ({ explanation: reasons }) => {
    if (reasons) known = [{ root, reasons, tree: new Tree(reasons.tree), lacksTable }, ...known].slice(0, mostKept);
  }, start);
}

job.listen(start);
byId("explain-here").addEventListener("click", start);

const canExplain = () => state.address.tab === "analyse" && state.view.result !== "unknown" && state.view.moves.length > 0 && !judgeAnswer() && !isBuilding();

/** Keeps the work in step with the address, in every tab. */
export function drawExplaining() {
  const { text, entry, fifty } = state.address, subject = JSON.stringify([text, entry, fifty]);
  if (subject !== knownFor) known = [];
  knownFor = subject;
  job.follow(canExplain() ? `${subject} ${played()} ${state.view.missing?.table}` : "");
  const isDue = canExplain() && !current();
  if (isDue && !job.hasRun && isWanted()) start();
  // With a table it is so quick that a card would only flash.
  if (job.running) job.draw(state.view.missing ? "Working out why …" : "", "");
  else job.draw(isDue ? "The result is proved." : "", "Say why");
}

/** Returns the tree's main line from the board on, after the moves that are played, unless the user has moves ahead that the tree lacks. */
export function explainedLine() {
  const shown = judgeAnswer() ? undefined : current();
  if (!shown || shown.tree.find(state.address.moves.slice(shown.root.length)) === undefined) return undefined;
  const { moves, ply } = shown.tree.lineThrough(shown.place ?? -1);
  return moves.length > ply ? [...shown.root, ...moves] : undefined;
}

/**
 * Draws the sentences and the tree, and returns what goes with the position on the board.
 * @returns {{labels: Label[], note: string}}
 */
export function drawExplanation() {
  const shown = judgeAnswer() ? undefined : current(), box = byId("why");
  // The last one keeps its room until the next has come, so that nothing jumps.
  box.hidden = !shown && (box.hidden || !job.running);
  box.inert = !shown;
  byId("explain-here").hidden = !shown || shown.place === -1 || !canExplain();
  if (!shown) return { labels: [], note: "" };
  const { root, reasons, tree, place = -1 } = shown, branch = tree.branches[place];
  const labels = branch ? branch.labels ?? [] : reasons.labels;
  /** @param {number} chosen */
  function show(chosen) {
    const { moves, ply } = tree.lineThrough(chosen);
    void go({ moves: [...root, ...moves], ply: root.length + ply }, "step");
  }
  refill("summary", reasons.summary, () => [reasons.summary]);
  say("squares", reasons.legend);
  // It keeps its room, so that the tree does not move.
  byId("squares").style.visibility = labels.length > 0 ? "" : "hidden";
  say("caveat", reasons.caveats.join(" "));
  refill("tree", [root, reasons.tree], () => tree.buttons(show, "after"));
  markPlayed(byId("tree"), place);
  return { labels, note: branch?.note ?? "" };
}
