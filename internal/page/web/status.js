// The words beside the board: the headline, the way through a text's positions, and what is wrong.

/** @import {Words} from "./types.js" */
import { loaded } from "./address.js";
import { button, byId, find, html, isStale, refill, say } from "./dom.js";
import { changed, judgeAnswer, go, state } from "./state.js";

const entryNumber = find("entry-number", HTMLInputElement);

/** @param {() => number} which Gives the entry when its turn comes. */
function showEntry(which) {
  void go(() => (which() >= 0 && which() < state.view.entries ? { ...loaded(state.address.text), entry: which() } : null), "step");
}

byId("entry-before").addEventListener("click", () => showEntry(() => state.address.entry - 1));
byId("entry-after").addEventListener("click", () => showEntry(() => state.address.entry + 1));
entryNumber.addEventListener("change", () => entryNumber.reportValidity() && showEntry(() => entryNumber.valueAsNumber - 1));
byId("retry").addEventListener("click", () => {
  const retry = state.trouble?.retry;
  state.trouble = null;
  retry?.();
  changed();
});

function drawEntries() {
  const { address: { entry, tab }, view: { entries } } = state;
  byId("entries").hidden = entries < 2 || tab === "review" || tab === "learn";
  entryNumber.max = String(entries);
  if (isStale("entry-number", [entry, entries])) entryNumber.valueAsNumber = entry + 1;
  byId("entry-count").textContent = `of ${entries}`;
  find("entry-before", HTMLButtonElement).disabled = entry === 0;
  find("entry-after", HTMLButtonElement).disabled = entry === entries - 1;
}

function drawOffers() {
  const { address: { tab }, view: { fixes, playable, position } } = state, isJudged = Boolean(judgeAnswer());
  refill("offers", [tab, fixes, playable, position, isJudged], () => {
    if (!position || tab === "review" || tab === "learn") return [];
    if (isJudged) return [button(() => go(loaded(position)), {}, "Analyse it as a game")];
    const drafts = () => (tab === "setup" ? [...state.address.drafts, position] : []);
    const offers = fixes.map((fix) => button(() => go({ ...loaded(fix.position), drafts: drafts() }), { class: "primary" }, fix.change));
    return playable || tab === "setup" ? offers : [...offers, button(() => go({ tab: "setup" }), {}, "Mend it in Set up")];
  });
}

/** @param {Words} words */
export function drawStatus(words) {
  // The last answer must not be taken for that of a text which was refused.
  const isRefused = state.trouble?.text !== undefined;
  /** @type {Words} */
  const { headline, lead = "", tone, remarks } = isRefused ? { headline: "This text has no answer.", remarks: [] } : words;
  document.body.classList.toggle("refused", isRefused);
  drawEntries();
  refill("verdict", headline, () => [headline]);
  say("lead", lead);
  byId("lead").className = tone ?? "";
  refill("remarks", remarks, () => remarks.map((remark) => html("p", {}, remark)));
  drawOffers();
  byId("error").hidden = !state.trouble;
  refill("error-text", state.trouble?.message ?? "", () => [state.trouble?.message ?? ""]);
  byId("error-note").hidden = state.trouble?.text === undefined || Boolean(state.trouble.retry);
  byId("retry").hidden = !state.trouble?.retry;
}
