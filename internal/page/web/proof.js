// The proof of a position that no table holds. Its time belongs to the position: other work and other tabs only pause it.

/** @import {Tab} from "./types.js" */
import { bodyOf } from "./api.js";
import { isBuilding } from "./build.js";
import { isWanted, Job, longer, offerOfLonger } from "./job.js";
import { question, state } from "./state.js";

/**
 * The seconds that a position has, and those that are spent. It is over once they have run out, or the user has stopped it.
 * @typedef {{seconds: number, spent: number, isOver: boolean, isStopped?: boolean}} Attempt
 */

const job = new Job("prove");
/** @type {Map<string, Attempt>} */
const attempts = new Map();

export const isProving = () => job.running !== null;

function attempt() {
  const { address, view } = state, key = `${view.position} ${address.fifty}`;
  const found = attempts.get(key) ?? { seconds: view.proof.seconds, spent: 0, isOver: false };
  attempts.set(key, found);
  return found;
}

async function start() {
  const mine = attempt(), started = Date.now() - 1000 * mine.spent;
  const hasEnded = await job.run({}, bodyOf(state.address, mine.seconds, mine.spent), ({ view, progress }) => {
    mine.spent = (Date.now() - started) / 1000;
    if (view) {
      state.view = view;
      job.progress = null;
    } else if (progress?.verdict && state.view.result === "unknown") {
      state.view = { ...state.view, verdict: progress.verdict };
    }
  }, start);
  mine.isOver ||= hasEnded && state.view.proof.limit === "time";
}

job.listen(() => {
  Object.assign(attempt(), { seconds: longer(attempt().seconds), spent: 0, isOver: false, isStopped: false });
  void start();
}, () => Object.assign(attempt(), { isOver: true, isStopped: true }));

function whatIsOpen() {
  const { proof, result, missing } = state.view;
  // The card of the table says more.
  if (proof.limit === "reach") return missing ? "" : "No table or proof reaches this position: it has too many men.";
  if (proof.limit === "memory") return "A proof needs more memory than there is.";
  if (proof.due && attempt().isStopped) return "The proof was stopped.";
  if (proof.limit !== "time") return "";
  if (result !== "unknown") return "Some moves are not proved.";
  return attempt().isOver ? proof.outlook : "No table holds this, but a proof may tell.";
}

/** @param {Tab} tab */
export function drawProof(tab) {
  const { proof, missing } = state.view, isAside = isBuilding() || !tab.mayProve();
  job.follow(isAside ? "" : question());
  if (!isAside && proof.due && !missing?.unasked && !job.hasRun && isWanted() && attempt().seconds > 0 && !attempt().isOver) void start();
  job.draw(isAside || isProving() ? "" : whatIsOpen(), proof.due ? offerOfLonger(attempt().seconds) : "");
}
