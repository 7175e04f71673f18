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

/** @type {{missing: Missing | null, position: string}} What the last build was started for. */
let purpose = { missing: null, position: "" };

async function start() {
  purpose = { missing: state.view.missing, position: state.view.position };
  if (!(await job.run({}, bodyOf(state.address), () => {}, start))) return;
  isRefreshing = true;
  await refresh(() => (isRefreshing = false));
}

job.listen(start, () => declined.add(job.subject));

/** @param {Tab} tab */
export function drawBuild(tab) {
  const { result, position } = state.view;
  // A build goes on through a change of tab, though the table for the 50-move rule's verdict is missed only in Analyse.
  const missing = state.view.missing ?? (job.running && position === purpose.position ? purpose.missing : null);
  // A table that cannot be had is worth a word only while nothing else has the result.
  const needed = (tab.mayBuild() || job.running) && (missing?.buildable || result === "unknown") ? missing : null;
  job.follow(needed?.table ?? "");
  if (needed?.unasked && !job.hasRun && isWanted() && !declined.has(needed.table)) void start();
  job.draw(!needed ? "" : isBuilding() ? `Building the table ${needed.table} …` : needed.text, needed?.buildable && !isBuilding() ? "Build it" : "");
}
