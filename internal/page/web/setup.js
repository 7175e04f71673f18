// The tab in which a position is edited. Each edit is a new text, which is shown even where it is no legal position.

/** @import {Game, Picture} from "./shapes.js" */
/** @import {Tab, Words} from "./types.js" */
import { emptyMorrisBoard, loaded } from "./address.js";
import * as api from "./api.js";
import { draw as drawBoard } from "./board.js";
import { button, byId, find, html, isStale, refill } from "./dom.js";
import { track } from "./gestures.js";
import { icon, nameOf } from "./men.js";
import { coordinates, writtenBoard } from "./places.js";
import { awaited, changed, complain, go, state } from "./state.js";

const fenFields = { turn: "w", castling: "-", passed: "-", clock: "0", number: "1" };

/**
 * The palette, in which a space is the eraser; the position to start from; the game's own start, if it has one; and the fields that follow the board, with their defaults.
 * @type {Record<Game, {men: string, start: string, opening?: string, fields: Record<string, string>}>}
 */
const kits = {
  chess: { men: "KQRBNPACZ kqrbnpacz", start: "4k3/8/8/8/8/8/8/4K3 w", opening: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq", fields: fenFields },
  twopawns: { men: "Ppk ", start: "twopawns 8/8/7p/8/1P3k2/8/8/8 w", fields: fenFields },
  morris: { men: "Wb ", start: "WW./.B./.../.B..W./.../B../... w", opening: emptyMorrisBoard, fields: { turn: "w", whiteHand: "0", blackHand: "0" } },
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
 * Gives the position other pieces. It changes nothing unless all the definitions can be read, and cover the men on the board.
 * @param {string} typed
 */
async function redefine(typed) {
  try {
    const rules = await api.rules(typed);
    const orphan = Object.values(state.view.picture.men).find((letter) => !kits.chess.men.includes(letter) && !rules.includes(`${letter.toUpperCase()}=`));
    if (orphan) throw new Error(`${orphan.toUpperCase()} stands on the board, so it needs a definition: give it one, or take it off first`);
    edit(({ picture }) => (picture.rules = rules));
  } catch (error) {
    complain(error, () => awaited(redefine(typed)));
  }
}

for (const input of inputs) {
  input.addEventListener("change", () => {
    const { id, value, valueAsNumber } = input;
    if (!input.reportValidity()) return;
    if (id === "files" || id === "ranks") edit(({ picture }) => resize(picture, id, valueAsNumber));
    else if (id === "rules") void awaited(redefine(value));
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
byId("opening").addEventListener("click", () => go(() => drafted(kits[state.view.game].opening ?? "")));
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
  return html("label", { class: "tick" }, box, rightNames[letter] ?? `${nameOf(letter < "a" ? "R" : "r")} on ${letter.toLowerCase()}`);
}

/** @param {string} letter */
function paletteButton(letter) {
  const label = letter === " " ? "eraser" : nameOf(letter);
  const element = button(() => {
    tool = tool === letter ? "" : letter;
    changed();
  }, { class: "repeats", "aria-label": label, title: label, "data-man": letter }, letter === " " ? "✕" : icon(letter));
  element.addEventListener("pointerdown", (event) =>
    track(event, () => (letter === " " ? null : icon(letter)), (place) => place && edit(({ picture }) => put(picture, place, letter))));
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
  byId("opening").hidden = !kits[state.view.game].opening;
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
  draw, takeBack, mayBuild: () => true, mayProve: () => true,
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
