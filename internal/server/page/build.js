// The building of a missing table: the position's own, or that of an ending which is to be dealt.

/** @import {Missing} from "./shapes.js" */
/** @import {Address} from "./types.js" */
import { isWanted, Job } from "./job.js";
import { changed, judgeAnswer, refresh, state } from "./state.js";

/** @typedef {{missing: Missing, address: Address, then: () => void}} Need */

const job = new Job("build");
/** The tables whose builds the user has cancelled, which start again only when asked. */
const declined = new Set();
/** @type {Need | null} */
let ordered = null;

export const isBuilding = () => job.running !== null;

export const isDealWaiting = () => ordered !== null;

/** @param {Need | null} need A table for a deal, which goes before the position's own. */
export function order(need) {
  ordered = need;
  declined.delete(need?.missing.table);
  changed();
}

/** @returns {Need | null} */
function needed() {
  const { address, view } = state;
  if (address.tab !== "practise" && !isBuilding()) ordered = null;
  if (ordered || !view.missing?.buildable || judgeAnswer() || address.tab === "review") return ordered;
  return { missing: view.missing, address, then: refresh };
}

async function start() {
  const need = needed();
  if (!need || !(await job.run({}, JSON.stringify(need.address), () => {}, start))) return;
  ordered = null;
  need.then();
}

job.listen(start, () => {
  declined.add(job.subject);
  ordered = null;
});

export function drawBuild() {
  const missing = needed()?.missing;
  job.follow(missing?.table ?? "");
  if (missing?.unasked && !job.hasRun && isWanted() && !declined.has(missing.table)) void start();
  job.draw(missing ? describe(missing) : "", "Build it");
}

/** @param {Missing} missing */
function describe({ table, estimate, command, unasked }) {
  if (isBuilding()) return `Building the table ${table}: ${estimate}.`;
  return `This needs the table ${table}: ${estimate}.${unasked ? "" : ` In a terminal: ${command}`}`;
}
