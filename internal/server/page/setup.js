// The tab in which a position is edited. The draft may be one that the server refuses, and then says why.

/** @import {Game, Mode, Picture, View} from "./types.js" */
import { coordinates, draw, icon, nameOf, placeAt } from "./board.js";
import { button, byId, find } from "./dom.js";
import { track } from "./gestures.js";
import * as session from "./session.js";

const game = find("game", HTMLSelectElement), turn = find("turn", HTMLSelectElement);
const files = find("files", HTMLInputElement), ranks = find("ranks", HTMLInputElement);
const whiteHand = find("white-hand", HTMLInputElement), blackHand = find("black-hand", HTMLInputElement);

/** @type {Record<Game, {men: string, start: string}>} The palette, in which a space is the eraser. */
const kits = {
  chess: { men: "KQRBNPACZ kqrbnpacz", start: "4k3/8/8/8/8/8/8/4K3 w" },
  twopawns: { men: "Ppk ", start: "8 b4 h6 f4" },
  morris: { men: "Wb ", start: "WW./.B./.../.B..W./.../B../... w" },
};

/** @type {Picture} */
let draft;
/** The palette's chosen letter, or nothing. */
let tool = "";

/** Writes the draft as the server reads it. */
function written() {
  const side = turn.value.charAt(0);
  if (game.value === "morris") return `${draft.points.map((point) => draft.men[point] ?? ".").join("")} ${side} ${whiteHand.value || 0} ${blackHand.value || 0}`;
  const rows = Array.from({ length: draft.ranks }, (_, i) =>
    Array.from({ length: draft.files }, (_, file) => draft.men[placeAt(file, draft.ranks - 1 - i)] ?? ".").join("").replace(/\.+/g, (run) => String(run.length)));
  return `${game.value === "twopawns" ? "twopawns " : ""}${rows.join("/")} ${side}`;
}

async function changed() {
  draw({ ...draft, marks: [] });
  session.headline("", []);
  const view = await session.open(written());
  if (view && !byId("setup").hidden) draw(view.picture);
}

/** @type {(place: string, letter: string) => void} */
function put(place, letter) {
  if (letter === " ") delete draft.men[place];
  else draft.men[place] = letter;
  void changed();
}

function showPalette() {
  const isStone = game.value === "morris";
  byId("palette").replaceChildren(...[...kits[/** @type {Game} */ (game.value)].men].map((letter) => {
    const label = letter === " " ? "eraser" : nameOf(letter, isStone);
    const element = button(() => {
      tool = tool === letter ? "" : letter;
      for (const other of byId("palette").children) other.ariaPressed = String(other === element && tool !== "");
    }, { "aria-label": label, title: label, "aria-pressed": String(tool === letter), "data-man": letter }, letter === " " ? "✕" : icon(letter, isStone));
    element.addEventListener("pointerdown", (event) =>
      track(event, () => (letter === " " ? null : icon(letter, isStone)), (place) => place && put(place, letter)));
    return element;
  }));
}

/** @param {HTMLInputElement} field The one that was changed. */
function resize(field) {
  if (!field.value || !field.reportValidity()) return;
  if (game.value === "twopawns") files.value = ranks.value = field.value;
  Object.assign(draft, { files: files.valueAsNumber, ranks: ranks.valueAsNumber });
  for (const place of Object.keys(draft.men)) {
    if (coordinates(place).file >= draft.files || coordinates(place).rank >= draft.ranks) delete draft.men[place];
  }
  void changed();
}

game.addEventListener("change", () => session.visit(kits[/** @type {Game} */ (game.value)].start));
for (const field of [turn, whiteHand, blackHand]) field.addEventListener("change", changed);
for (const field of [files, ranks]) field.addEventListener("change", () => resize(field));
byId("clear").addEventListener("click", () => {
  draft.men = {};
  void changed();
});

/** @type {Mode} */
export const setup = {
  /** @param {View} view */
  enter(view) {
    draft = structuredClone(view.picture);
    if (game.value !== view.game) tool = "";
    game.value = view.game;
    turn.value = view.turn;
    [files.valueAsNumber, ranks.valueAsNumber] = [draft.files, draft.ranks];
    [whiteHand.valueAsNumber, blackHand.valueAsNumber] = view.picture.hands;
    byId("files-box").hidden = byId("ranks-box").hidden = view.game === "morris";
    byId("white-hand-box").hidden = byId("black-hand-box").hidden = view.game !== "morris";
    byId("palette").hidden = false;
    showPalette();
    session.headline(view.verdict, view.remarks);
    draw(view.picture);
  },
  leave() {
    byId("palette").hidden = true;
  },
  tap(place) {
    if (tool) put(place, draft.men[place] === tool ? " " : tool);
  },
  lift: (from) => from in draft.men,
  drop(from, to) {
    const letter = draft.men[from] ?? " ";
    delete draft.men[from];
    put(to ?? from, to ? letter : " ");
  },
};
