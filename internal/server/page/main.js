// Joins the tabs, the board and the address bar.

/** @import {Mode} from "./types.js" */
import { analyse, step } from "./analyse.js";
import { flip, zoom } from "./board.js";
import { byId, find, html, say } from "./dom.js";
import { listen } from "./gestures.js";
import { map } from "./map.js";
import { practise } from "./practise.js";
import * as session from "./session.js";
import { setup } from "./setup.js";

const firstExample = "7K/8/k1P5/7p/8/8/8/8 w";
const examples = {
  "Réti's study": firstExample,
  "Saavedra": "8/8/1KP5/3r4/8/8/8/k7 w",
  "Queen against rook": "8/8/2k5/1r6/8/8/8/2KQ4 b",
  "Key squares": "8/8/8/1k6/8/8/K5P1/8 w",
  "Archbishop on 10×10": "10/10/10/10/5k4/10/10/10/10/A4K4 w",
  "Rook on 26×26": `${"26/".repeat(12)}13k12/${"26/".repeat(12)}KR24 w`,
  "Pawn race": "10 h5 i5 b3",
  "Morris": "WW./B../.B./W....W/.../.../..B w",
};

/** @type {Record<string, Mode>} */
const modes = { analyse, map, practise, setup };
let mode = analyse;

/** @param {Mode} next */
function switchTo(next) {
  mode.leave?.();
  mode = next;
  for (const [name, each] of Object.entries(modes)) {
    byId(name).hidden = each !== mode;
    byId(`mode-${name}`).ariaPressed = String(each === mode);
  }
  byId("choice").hidden = true;
  say("prompt", "");
  say("error", "");
  const view = session.current();
  if (view) mode.enter(view);
}

async function followAddress() {
  const parameters = new URLSearchParams(location.search);
  session.fifty.checked = parameters.get("fifty") === "true";
  await session.visit(parameters.get("position") ?? parameters.get("fen") ?? firstExample, "replace");
}

const text = find("text", HTMLTextAreaElement);
byId("entry").addEventListener("submit", (event) => {
  event.preventDefault();
  void session.visit(text.value);
});
text.addEventListener("focus", () => text.select());
text.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey) return;
  event.preventDefault();
  void session.visit(text.value);
});

/** @param {Event} event */
const isTyping = (event) => event.target instanceof Element && event.target.matches("textarea, select, input:not([type=checkbox])");
addEventListener("paste", (event) => {
  const pasted = event.clipboardData?.getData("text");
  const replacesText = event.target === text && text.selectionEnd - text.selectionStart === text.value.length;
  if (pasted && (replacesText || !isTyping(event))) void session.visit(pasted);
});
addEventListener("keydown", (event) => {
  if (mode !== analyse || isTyping(event) || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "ArrowRight" || event.key === "ArrowLeft") void step(event.key === "ArrowRight" ? 1 : -1);
});

byId("examples").append(...Object.entries(examples).map(([name, position]) => {
  const link = html("a", { href: session.link(position) }, name);
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    void session.visit(position);
  });
  return link;
}));
for (const [name, each] of Object.entries(modes)) byId(`mode-${name}`).addEventListener("click", () => switchTo(each));
byId("flip").addEventListener("click", flip);
byId("zoom").addEventListener("click", zoom);
session.fifty.addEventListener("change", () => session.visit(session.current()?.position ?? firstExample));
addEventListener("popstate", followAddress);
session.onArrival((view) => mode.enter(view));
listen(() => mode);
switchTo(analyse);
void followAddress();
