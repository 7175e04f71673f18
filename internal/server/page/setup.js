// The tab in which a position is edited. Each edit is a new text, which the server shows even where it is no legal position.

/** @import {Game, Picture} from "./shapes.js" */
/** @import {Tab, Words} from "./types.js" */
import { loaded } from "./address.js";
import { coordinates, draw as drawBoard, icon, nameOf, placeAt } from "./board.js";
import { button, byId, find, html, isStale, refill } from "./dom.js";
import { track } from "./gestures.js";
import { changed, go, state } from "./state.js";

const fenFields = { turn: "w", castling: "-", passed: "-", clock: "0", number: "1" };

/**
 * The palette, in which a space is the eraser; the position to start from; and the fields that follow the board, with their defaults.
 * @type {Record<Game, {men: string, start: string, fields: Record<string, string>}>}
 */
const kits = {
  chess: { men: "KQRBNPACZ kqrbnpacz", start: "4k3/8/8/8/8/8/8/4K3 w", fields: fenFields },
  twopawns: { men: "Ppk ", start: "twopawns 8/8/7p/8/1P3k2/8/8/8 w", fields: fenFields },
  morris: { men: "Wb ", start: "WW./.B./.../.B..W./.../B../... w", fields: { turn: "w", whiteHand: "0", blackHand: "0" } },
};

/** @type {Record<Game, string[]>} The fields that can be changed. */
const offered = {
  chess: ["files", "ranks", "castling", "passed", "clock", "number", "rules"],
  twopawns: ["files", "ranks", "passed"],
  morris: ["whiteHand", "blackHand"],
};

/** @typedef {{picture: Picture, fields: Record<string, string>}} Draft */

const game = find("game", HTMLSelectElement), turn = find("turn", HTMLSelectElement);
const inputs = [...byId("setup").querySelectorAll("input")];
/** The palette's chosen letter, or nothing. */
let tool = "";

/** Takes the fields from the user's own draft where it is on show, so that a right stays while the men that it needs are still to come. */
function currentDraft() {
  const { address, view } = state;
  const words = (address.drafts.length > 0 && address.ply === 0 ? address.text : view.position).replace(/^twopawns /i, "").split(/\s+/).slice(1).filter((word) => !word.includes("="));
  const fields = Object.entries(kits[view.game].fields).map(([name, usual], i) => [name, words[i] ?? usual]);
  return /** @type {Draft} */ ({ picture: structuredClone(view.picture), fields: Object.fromEntries(fields) });
}

/** @param {Picture} picture */
function writtenBoard({ points, men, files, ranks }) {
  if (points.length > 0) return points.map((point) => men[point] ?? ".").join("");
  /** @param {number} rank */
  const row = (rank) => Array.from({ length: files }, (_, file) => men[placeAt(file, rank)] ?? ".").join("").replace(/\.+/g, (run) => String(run.length));
  return Array.from({ length: ranks }, (_, i) => row(ranks - 1 - i)).join("/");
}

/** @param {Draft} draft */
const written = ({ picture, fields }) =>
  [state.view.game === "twopawns" && "twopawns", writtenBoard(picture), ...Object.values(fields), picture.rules].filter(Boolean).join(" ");

/** @param {string} text */
function drafted(text) {
  const mostDrafts = 50;
  return { ...loaded(text), drafts: [...state.address.drafts, written(currentDraft())].slice(-mostDrafts) };
}

/** @param {(draft: Draft) => void} change */
function edit(change) {
  void go(() => {
    const draft = currentDraft();
    change(draft);
    return drafted(written(draft));
  });
}

/** @type {(picture: Picture, place: string, letter: string) => void} */
function put({ men }, place, letter) {
  if (letter === " ") delete men[place];
  else men[place] = letter;
}

/** @type {(picture: Picture, side: "files" | "ranks", length: number) => void} */
function resize(picture, side, length) {
  picture[side] = length;
  if (state.view.game === "twopawns") Object.assign(picture, { files: length, ranks: length });
  for (const place of Object.keys(picture.men)) {
    if (coordinates(place).file >= picture.files || coordinates(place).rank >= picture.ranks) put(picture, place, " ");
  }
}

/**
 * Gives a picture other rules, and takes off the men that no longer have a definition.
 * @type {(picture: Picture, rules: string) => void}
 */
function redefine(picture, rules) {
  picture.rules = rules.trim().replace(/\s*=\s*/g, "=").replace(/\b[a-z]=/g, (start) => start.toUpperCase());
  for (const [place, letter] of Object.entries(picture.men)) {
    if (!kits.chess.men.includes(letter) && !picture.rules.includes(`${letter.toUpperCase()}=`)) put(picture, place, " ");
  }
}

for (const input of inputs) {
  input.addEventListener("change", () => {
    const { id, value, valueAsNumber } = input;
    if (!input.reportValidity()) return;
    if (id === "files" || id === "ranks") edit(({ picture }) => resize(picture, id, valueAsNumber));
    else if (id === "rules") edit(({ picture }) => redefine(picture, value));
    else edit(({ fields }) => (fields[id] = value.toLowerCase() || "-"));
  });
}
turn.addEventListener("change", () => {
  const { value } = turn;
  edit(({ fields }) => (fields.turn = value));
});
game.addEventListener("change", () => {
  const { start } = kits[/** @type {Game} */ (game.value)];
  void go(() => drafted(start));
});
byId("clear").addEventListener("click", () => edit((draft) => {
  draft.picture.men = {};
  draft.fields = { ...kits[state.view.game].fields };
}));

/** @type {Record<string, string>} */
const rightNames = { K: "White O-O", Q: "White O-O-O", k: "Black O-O", q: "Black O-O-O" };

/** @type {(letter: string, isHeld: boolean) => HTMLElement} */
function rightBox(letter, isHeld) {
  const box = html("input", { type: "checkbox", "data-right": letter, ...(isHeld && { checked: "" }) });
  box.addEventListener("change", () => edit(({ fields }) => {
    const others = (fields.castling ?? "").replace("-", "").replace(letter, "");
    fields.castling = (isHeld ? others : others + letter) || "-";
  }));
  return html("label", { class: "tick" }, box, rightNames[letter] ?? `${nameOf(letter < "a" ? "R" : "r", false)} on ${letter.toLowerCase()}`);
}

/** @param {string} letter */
function paletteButton(letter) {
  const isStone = state.view.game === "morris", label = letter === " " ? "eraser" : nameOf(letter, isStone);
  const element = button(() => {
    tool = tool === letter ? "" : letter;
    changed();
  }, { "aria-label": label, title: label, "data-man": letter }, letter === " " ? "✕" : icon(letter, isStone));
  element.addEventListener("pointerdown", (event) =>
    track(event, () => (letter === " " ? null : icon(letter, isStone)), (place) => place && edit(({ picture }) => put(picture, place, letter))));
  return element;
}

function drawFields() {
  const { picture, fields } = currentDraft(), { castling = "-" } = fields;
  /** @type {Record<string, string>} */
  const values = { ...fields, files: String(picture.files), ranks: String(picture.ranks), rules: picture.rules ?? "" };
  game.value = state.view.game;
  turn.value = (fields.turn ?? "").toLowerCase();
  for (const input of inputs) {
    const value = values[input.id] ?? "";
    byId(`${input.id}-box`).hidden = !offered[state.view.game].includes(input.id);
    if (input.id === "files" || input.id === "ranks") input.min = state.view.game === "twopawns" ? "6" : "3";
    if (isStale(input.id, value)) input.value = value.replace("-", "");
  }
  byId("castling").hidden = !offered[state.view.game].includes("castling");
  const letters = new Set(Object.keys(rightNames).join("") + castling.replace("-", ""));
  refill("rights", [castling, state.trouble?.message], () => [...letters].map((letter) => rightBox(letter, castling.includes(letter))));
}

/** Returns the game's palette with any defined pieces. */
function paletteOf() {
  const { game: name, picture } = state.view, { men } = kits[name];
  const added = [...(picture.lettered ?? "")].filter((letter) => !men.includes(letter)).join("");
  return men.replace(" ", `${added} `) + added.toLowerCase();
}

/** @returns {Words} */
function draw() {
  const { view } = state, men = paletteOf();
  if (!men.includes(tool)) tool = "";
  refill("palette", [men, view.picture.lettered], () => [...men].map(paletteButton));
  byId("palette").style.setProperty("--columns", String(Math.min(Math.max(10, men.indexOf(" ") + 1), 13)));
  for (const element of byId("palette").querySelectorAll("button")) element.ariaPressed = String(element.dataset.man === tool);
  drawFields();
  drawBoard(view.picture);
  return { headline: view.verdict, remarks: view.remarks };
}

function takeBack() {
  const { drafts } = state.address, text = drafts.at(-1);
  return text ? { ...loaded(text), drafts: drafts.slice(0, -1) } : null;
}

/** @type {Tab} */
export const setup = {
  draw, takeBack,
  hands: {
    tap(place) {
      const letter = tool;
      if (letter) edit(({ picture }) => put(picture, place, picture.men[place] === letter ? " " : letter));
    },
    canLift: (place) => place in state.view.picture.men,
    drop: (from, to) => edit(({ picture }) => {
      const letter = picture.men[from] ?? " ";
      put(picture, from, " ");
      if (to) put(picture, to, letter);
    }),
  },
};
