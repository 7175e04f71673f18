// The ways in: the text box, a paste, a dropped file and the examples.

import { firstExample, linkTo, loaded } from "./address.js";
import * as api from "./api.js";
import { isTyping } from "./controls.js";
import { byId, find, html, isStale } from "./dom.js";
import { startReview } from "./review.js";
import { awaited, complain, go, state } from "./state.js";

const examples = {
  "Réti's study": firstExample,
  "Saavedra": "8/8/1KP5/3r4/8/8/8/k7 w",
  "Queen against rook": "8/8/2k5/1r6/8/8/8/2KQ4 b",
  "Key squares": "8/8/8/1k6/8/8/K5P1/8 w",
  "A proof": "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w",
  "Archbishop on 10×10": "10/10/10/10/4k5/10/10/10/10/A4K4 w",
  "Own piece": "8/8/8/4k3/8/8/8/KM6 w M=WF",
  "Rook on 26×26": `${"26/".repeat(12)}13k12/${"26/".repeat(12)}KR24 w`,
  "Morris": "WW./B../.B./W....W/.../.../..B w",
  "KNGCHECK": `1\n${"- - - - - - - -\n".repeat(2)}- - - - WH - - -\n- - - - - - - -\n- - - BK - - - -\n- - WP - - - - -\n${"- - - - - - - -\n".repeat(2)}`,
  "Timus 1216": "8\nc2 d4 h3",
  "Cowboy Checkers": "W--W--W\n|W-.-W|\n||B..||\nB....B.\n||.B.||\n|.-.-B|\n.--.--.",
};

const box = find("text", HTMLTextAreaElement);

const fitBox = () => box.classList.toggle("tall", box.value.includes("\n"));

/**
 * Loads positions, or a judge's input, whose answer is in the first tab.
 * @param {string} text
 */
async function loadPositions(text) {
  const tab = state.address.tab === "review" ? "analyse" : state.address.tab;
  // The server reads a link, but the box that it ticks is the page's.
  const fifty = state.address.fifty || /[?&]fifty=true\b/.test(text);
  const hasArrived = await go({ ...loaded(text), tab, fifty, flipped: false }, "push", text);
  if (hasArrived && state.view.judgeAnswer && tab !== "analyse") await go({ tab: "analyse", practice: -1 }, "replace");
}

/**
 * Reads a file as a text editor would, by its byte order mark.
 * @type {(content: Blob) => Promise<string>}
 */
const textOf = (content) => new Promise((resolve, reject) => {
  const reader = new FileReader();
  reader.addEventListener("load", () => resolve(String(reader.result)));
  reader.addEventListener("error", () => reject(reader.error));
  reader.readAsText(content);
});

/** @type {(content: Blob, name: string, typed?: string) => Promise<void>} */
async function load(content, name, typed) {
  const mostBytes = 900_000;
  try {
    if (await api.holdsGames(content, name)) await startReview(content, name, typed);
    else if (content.size > mostBytes) throw new Error("the page takes positions of up to 900 kB, and the command line any size");
    else await loadPositions(typed ?? (await textOf(content)));
  } catch (error) {
    complain(error, () => awaited(load(content, name, typed)), typed);
  }
  if (!state.trouble) scrollTo(0, 0);
}

/** @param {string} text */
function loadText(text) {
  // This puts a phone's keyboard away.
  box.blur();
  void awaited(load(new Blob([text]), "", text));
}

byId("entry").addEventListener("submit", (event) => {
  event.preventDefault();
  loadText(box.value);
});
box.addEventListener("focus", () => box.select());
box.addEventListener("input", fitBox);
box.addEventListener("keydown", (event) => {
  // A count or the row of a board is followed by more lines, and then Enter adds one.
  const isOneLine = !box.value.includes("\n") && !/^\s*\d+\s*$|^[^/\d]*$/.test(box.value);
  if (event.key !== "Enter" || event.shiftKey || !(isOneLine || event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  loadText(box.value);
});

addEventListener("paste", (event) => {
  const pasted = event.clipboardData?.getData("text");
  const replacesText = event.target === box && box.selectionEnd - box.selectionStart === box.value.length;
  if (!pasted || (isTyping(event) && !replacesText)) return;
  event.preventDefault();
  loadText(pasted);
});

addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  void awaited(state.address.tab === "review" ? startReview(file, file.name) : load(file, file.name));
});

byId("examples").append(...Object.entries(examples).map(([name, text]) => {
  const link = html("a", { href: linkTo(text) }, name);
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    void awaited(loadPositions(text));
  });
  return link;
}));

export function drawEntry() {
  const { address, view, trouble } = state;
  const showsSource = address.ply === 0 && (view.judgeAnswer || view.entries > 1);
  const isListing = address.tab === "review" && address.game < 0;
  const text = trouble?.text ?? (isListing ? "" : showsSource ? address.text : view.position);
  if (isStale("text", [text, address.text, address.tab])) {
    box.value = text;
    fitBox();
  }
  box.ariaInvalid = String(trouble?.text !== undefined && !trouble.retry);
}
