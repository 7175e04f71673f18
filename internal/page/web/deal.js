// Deals a position to practise: one of an ending, or the start of a whole game. Its table is built first, unasked if that is quick.

/** @import {Missing} from "./shapes.js" */
import { emptyMorrisBoard, home, loaded } from "./address.js";
import { bodyOf } from "./api.js";
import { byId, find } from "./dom.js";
import { Job } from "./job.js";
import { changed, go, state } from "./state.js";
import { showTop } from "./still.js";

const job = new Job("deal");
const dealer = find("dealer", HTMLFormElement);
/** @type {{missing: Missing, order: Record<string, string>} | null} A deal that waits for the user to say whether to build its table. */
let waiting = null;

export const isDealing = () => job.running !== null;

/** @param {Record<string, string>} order */
async function deal(order) {
  waiting = null;
  state.trouble = null;
  await job.run(order, bodyOf({ ...home, ...loaded(emptyMorrisBoard) }), ({ dealt, missing }) => {
    if (missing) waiting = { missing, order };
    if (dealt) void go(() => (state.address.tab === "practise" ? loaded(dealt) : null));
  }, () => deal(order));
}

/** @param {Record<string, string>} order */
function place(order) {
  void deal(order);
  changed();
  showTop();
}

dealer.addEventListener("submit", (event) => {
  event.preventDefault();
  const fields = [...new FormData(dealer)].map(([name, value]) => [name, String(value)]);
  place({ ...Object.fromEntries(fields), fifty: String(state.address.fifty) });
});

for (const side of ["white", "black"]) byId(`play-${side}`).addEventListener("click", () => place({ side }));

job.listen(() => deal({ ...waiting?.order, build: "true" }), () => (waiting = null));

/** Drops the deal once the user has loaded something else. */
export function drawDeal() {
  if (job.follow(state.address.text) || state.address.tab !== "practise") waiting = null;
  job.draw(job.running ? "Dealing …" : waiting?.missing.text ?? "", waiting?.missing.buildable ? "Build it" : "", "Cancel");
}
