// The building of the table that the position lacks.

/** @import {Missing} from "./shapes.js" */
/** @import {Tab} from "./types.js" */
import { bodyOf } from "./api.js";
import { isWanted, Job } from "./job.js";
import { refresh, state } from "./state.js";

const job = new Job("build");
/** The tables whose builds the user has cancelled, which start again only when asked. */
const declined = new Set();
/** Set from the end of a build until the view has caught up with it. */
let isRefreshing = false;

export const isBuilding = () => job.running !== null || isRefreshing;

/** @type {{missing: Missing | null, text: string, position: string}} What the last build was started for. */
let purpose = { missing: null, text: "", position: "" };

/**
 * Whether the build under way still serves. It does through a change of tab, though the table for the 50-move rule's
 * verdict is missed only in Analyse. One that the user has asked for is long, and so also lasts while moves are tried.
 */
function isStillWanted() {
  const { missing, position } = state.view;
  return job.running && (purpose.missing?.unasked ? !missing && position === purpose.position : state.address.text === purpose.text);
}

async function start() {
  purpose = { missing: state.view.missing, text: state.address.text, position: state.view.position };
  if (!(await job.run({}, bodyOf(state.address), () => {}, start))) return;
  isRefreshing = true;
  await refresh(() => (isRefreshing = false));
}

job.listen(start, () => declined.add(job.subject));

/** @param {Tab} tab */
export function drawBuild(tab) {
  const missing = isStillWanted() ? purpose.missing : state.view.missing;
  // A table that cannot be had is worth a word only while nothing else has the result.
  const needed = (tab.mayBuild() || job.running) && (missing?.buildable || state.view.result === "unknown") ? missing : null;
  job.follow(needed?.table ?? "");
  if (needed?.unasked && !job.hasRun && isWanted() && !declined.has(needed.table)) void start();
  job.draw(!needed ? "" : isBuilding() ? `Building ${needed.title} …` : needed.text, needed?.buildable && !isBuilding() ? "Build it" : "");
}
