// The proof of a position that no table holds.

import { isBuilding } from "./build.js";
import { isWanted, Job, longer, offerOfLonger } from "./job.js";
import { judgeAnswer, question, state } from "./state.js";

const job = new Job("prove");
/** The time that the last try at this position had. */
let seconds = 0;

export const isProving = () => job.running !== null;

/** @param {number} allowed In seconds. */
function start(allowed) {
  seconds = allowed;
  void job.run({}, JSON.stringify({ ...state.address, seconds }), ({ view, progress }) => {
    if (view) {
      state.view = view;
      job.progress = null;
    } else if (progress?.verdict && state.view.result === "unknown") {
      state.view = { ...state.view, verdict: progress.verdict };
    }
  }, () => start(allowed));
}

job.listen(() => start(longer(seconds)));

function whatIsOpen() {
  const { proof, result } = state.view;
  if (proof.limit === "reach") return "No table or proof reaches this position: it has too many men.";
  if (proof.limit === "memory") return "A proof needs more memory than the server has.";
  if (proof.limit !== "time") return "";
  if (result !== "unknown") return "Some moves are not proved.";
  return job.hasRun ? proof.outlook : "No table holds this, but a proof may tell.";
}

export function drawProof() {
  const { address, view } = state;
  // A map proves its own squares, and a review has had its time.
  const isAside = judgeAnswer() || isBuilding() || address.tab === "review" || (address.tab === "map" && address.square in view.picture.men);
  if (job.follow(isAside ? "" : question())) seconds = 0;
  if (!isAside && view.proof.due && view.proof.seconds > 0 && !view.missing?.unasked && !job.hasRun && isWanted()) start(view.proof.seconds);
  job.draw(isAside || isProving() ? "" : whatIsOpen(), view.proof.limit === "time" ? offerOfLonger(seconds) : "");
}
