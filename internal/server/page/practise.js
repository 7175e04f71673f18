// The tab in which the user plays a position out against an opponent that never errs.

/** @import {Address, Tab, Words} from "./types.js" */
import { continued, cutAt, home, loaded } from "./address.js";
import * as api from "./api.js";
import { isBuilding, isDealWaiting, order } from "./build.js";
import { byId, capital, find, refill } from "./dom.js";
import { lineOf, markPlayed } from "./line.js";
import { Picker } from "./picker.js";
import { isProving } from "./proof.js";
import { awaited, changed, complain, go, question, refresh, state } from "./state.js";

const picker = new Picker(() => (state.view.coach?.mayMove ? state.view.moves : []), false);
const dealer = find("dealer", HTMLFormElement);
let isDealing = false;

/** @type {Address | null} The last one for which the reply was sent. */
let answered = null;

/** Plays the opponent's move once the user's has been seen. */
export function drawReply() {
  const pause = 300, reply = state.view.coach?.reply, asked = question();
  if (!reply || answered === state.address) return;
  answered = state.address;
  const play = () => go(() => (question() === asked ? continued(state.address, [reply], 1) : null), "replace");
  void awaited(new Promise((resolve) => setTimeout(resolve, pause)).then(play));
}

async function deal() {
  const fields = [...new FormData(dealer)].map(([name, value]) => [name, String(value)]);
  isDealing = true;
  state.trouble = null;
  order(null);
  try {
    const { position, turn, missing } = await api.deal(Object.fromEntries(fields));
    if (missing && !missing.buildable) throw new Error(missing.reason);
    if (missing) order({ missing, address: { ...home, ...loaded(position) }, then: () => (state.address.tab === "practise" ? awaited(deal()) : refresh()) });
    else await go(() => (state.address.tab === "practise" ? { ...loaded(position), flipped: turn === "black" } : null));
  } catch (error) {
    complain(error, () => awaited(deal()));
  }
  isDealing = false;
  changed();
  scrollTo(0, 0);
}

dealer.addEventListener("submit", (event) => {
  event.preventDefault();
  void awaited(deal());
});

byId("restart").addEventListener("click", () => go(() => cutAt(state.address, state.address.practice)));

/** Goes back to the user's last turn. */
function takeBack() {
  const { ply, practice } = state.address;
  return ply > practice ? cutAt(state.address, ply - 2 + ((ply - practice) % 2)) : null;
}

/** @returns {Words} */
function draw() {
  const { address: { ply, practice }, view } = state, { coach } = view;
  const names = view.steps.names.slice(practice);
  picker.draw(view.picture);
  byId("game-box").hidden = names.length === 0;
  refill("game-moves", [names, practice], () => lineOf(names, (played) => go({ ply: practice + played }, "step")));
  markPlayed(byId("game-moves"), ply - practice);
  find("deal", HTMLButtonElement).disabled = isDealing;
  byId("deal").textContent = isDealing ? "Dealing …" : "Deal";
  if (isDealWaiting()) return { headline: "The deal waits for its table.", remarks: [] };
  if (!coach) return { headline: view.verdict, remarks: view.remarks };
  const isWaiting = view.result === "unknown" && !coach.mayMove && !coach.isMistake && !coach.reply && (isProving() || isBuilding());
  const lead = picker.prompt() || (isWaiting ? "Working out the result …" : coach.text);
  return { headline: `You play ${capital(coach.side)}.`, lead, isMistake: coach.isMistake, remarks: view.notes };
}

/** @type {Tab} */
export const practise = { draw, hands: picker, takeBack };
