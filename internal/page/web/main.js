// Joins the tabs, the board and the browser's history.

/** @import {Tab, TabName} from "./types.js" */
import { home, inTab, loaded, tabNames } from "./address.js";
import { analyse } from "./analyse.js";
import { drawBuild } from "./build.js";
import { drawControls, listenToControls } from "./controls.js";
import { drawDeal } from "./deal.js";
import { byId, find, isStale } from "./dom.js";
import { drawEntry } from "./entry.js";
import { drawExplaining } from "./explanation.js";
import { listenToBoard } from "./gestures.js";
import { learn } from "./learn.js";
import { drawMapping, map } from "./map.js";
import { drawReply, practise } from "./practise.js";
import { drawProof } from "./proof.js";
import { isListing, review } from "./review.js";
import { setup } from "./setup.js";
import { addressInHistory, changed, go, onChange, state } from "./state.js";
import { drawStatus } from "./status.js";
import { keepStill, showTop } from "./still.js";

/** @type {Record<TabName, Tab>} */
const tabs = { learn, analyse, map, practise, review, setup };
const tab = () => tabs[state.address.tab];
const fifty = find("fifty", HTMLInputElement);

onChange(() => {
  for (const name of tabNames) {
    byId(name).hidden = name !== state.address.tab;
    byId(`tab-${name}`).ariaPressed = String(name === state.address.tab);
  }
  document.body.dataset.tab = state.address.tab;
  document.body.classList.toggle("listing", isListing());
  fifty.checked = state.address.fifty;
  byId("fifty-box").hidden = !state.view.hasClock || ["learn", "review"].includes(state.address.tab) || (state.address.tab === "practise" && state.address.lesson !== "");
  // Each job gives way to those before it.
  drawBuild(tab());
  drawExplaining();
  drawProof(tab());
  drawMapping();
  drawDeal();
  drawReply();
  drawStatus(tab().draw());
  drawControls(tab());
  drawEntry();
  if (isStale("tab", state.address.tab)) showTop();
  keepStill();
});

/** Goes where the browser's history is. A link with a bad move shows where it starts. One with a bad text leaves that in the box, beside a board that works. */
async function followHistory() {
  const address = addressInHistory();
  if (await go(address, "replace", address.text)) return;
  const { trouble } = state;
  if (!trouble || trouble.retry) return;
  if (await go({ ...address, ...loaded(address.text) }, "none")) state.trouble = { message: trouble.message };
  else if (await go({ ...home, tab: address.tab }, "none")) state.trouble = trouble;
  changed();
}

// The first click may have put another button under the pointer, or given this one another job.
addEventListener("click", (event) => {
  if (event.detail < 2 || !(event.target instanceof Element) || !event.target.closest("button:not(.repeats)")) return;
  event.stopPropagation();
  event.preventDefault();
}, { capture: true });

for (const name of tabNames) byId(`tab-${name}`).addEventListener("click", () => go(() => inTab(state.address, state.view, name)));
fifty.addEventListener("change", () => go({ fifty: fifty.checked }));
addEventListener("popstate", followHistory);
listenToControls(tab);
listenToBoard(() => tab().hands);
changed();
void followHistory();
