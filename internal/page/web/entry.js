// The ways in: the text box, a paste and a dropped file.

import { loaded } from "./address.js";
import * as api from "./api.js";
import { isTyping } from "./controls.js";
import { byId, find, isStale } from "./dom.js";
import { isListing, startReview } from "./review.js";
import { awaited, complain, go, state } from "./state.js";
import { showTop } from "./still.js";

const box = find("text", HTMLTextAreaElement);

const fitBox = () => box.classList.toggle("tall", box.value.includes("\n"));

/**
 * Loads positions, or a judge's input, whose answer is in the first tab.
 * @param {string} text
 */
export async function loadPositions(text) {
  const tab = ["learn", "review"].includes(state.address.tab) ? "analyse" : state.address.tab;
  // The handlers read a link, but the box that it ticks is the page's.
  const fifty = state.address.fifty || /[?&]fifty=true\b/.test(text);
  const hasArrived = await go({ ...loaded(text), tab, fifty, flipped: false }, "push", text);
  if (hasArrived && state.view.judgeAnswer && tab !== "analyse") await go({ tab: "analyse" }, "replace");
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
  showTop();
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

export function drawEntry() {
  const { address, view, trouble } = state;
  const showsSource = address.ply === 0 && (view.judgeAnswer || view.entries > 1);
  const text = trouble?.text ?? (isListing() || address.tab === "learn" ? "" : showsSource ? address.text : view.position);
  if (isStale("text", [text, address.text, address.tab])) {
    box.value = text;
    fitBox();
  }
  box.ariaInvalid = String(trouble?.text !== undefined && !trouble.retry);
}
