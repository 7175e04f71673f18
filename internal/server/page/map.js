// The tab that shows, for one man, the result with that man on each square.

/** @import {MapCell, Mode, Result, View} from "./types.js" */
import * as api from "./api.js";
import { draw, nameOf } from "./board.js";
import { byId, capital, html } from "./dom.js";
import * as session from "./session.js";

let chosen = "";
/** @type {Record<string, MapCell>} */
let cells = {};

/** @param {View} view */
async function show(view) {
  const letter = view.picture.men[chosen], place = chosen;
  cells = {};
  session.headline(view.verdict, view.remarks);
  draw(view.picture, { chosen: letter && chosen });
  byId("legend").replaceChildren();
  byId("map-text").textContent = view.missing || !view.solvable
    ? "A map needs a position whose table is there."
    : "Choose a man, and every square shows the result with that man standing there.";
  if (!letter || view.missing || !view.solvable) return;
  const found = await api.map(view.position, place, session.fifty.checked).catch(session.complain);
  if (!found || view !== session.current() || place !== chosen || byId("map").hidden) return;
  cells = found;
  /** @type {Record<Result, string>} */
  const meaning = { win: `✓ ${capital(view.turn)} wins`, draw: "= A draw", loss: `✕ ${capital(view.turn)} loses`, unknown: "? Unknown" };
  const targets = Object.entries(cells).map(([at, { result, distance }]) => [at, { result, title: distance || result }]);
  draw({ ...view.picture, marks: [] }, { tinted: true, targets: Object.fromEntries(targets) });
  byId("map-text").textContent = `The result with the ${nameOf(letter, view.game === "morris")} on each square, and ${capital(view.turn)} to move. Tap a square to put it there.`;
  byId("legend").append(...[...Map.groupBy(Object.values(cells), (cell) => cell.result)].map(([result, alike]) =>
    html("li", { class: result }, `${meaning[result]}: ${alike.length} ${alike.length === 1 ? "square" : "squares"}`)));
}

/** @type {Mode} */
export const map = {
  enter: show,
  tap(place) {
    const view = session.current(), cell = cells[place];
    if (!view || !(cell || view.picture.men[place])) return;
    chosen = place;
    void (cell ? session.visit(cell.position) : show(view));
  },
  lift: () => false,
  drop() {},
};
