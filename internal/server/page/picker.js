// Lets the user pick one of the moves that the server has listed.

/** @import {Move, Result, View} from "./types.js" */
import { draw, icon, nameOf } from "./board.js";
import { button, byId, say } from "./dom.js";

export class Picker {
  /** @type {View | null} */
  view = null;
  /** @type {Move[]} */
  moves = [];
  /** @type {string[]} */
  last = [];
  chosen = "";
  /** @type {Move[]} The moves that the squares so far leave open. */
  pending = [];

  /**
   * @param {(move: Move) => void} play
   * @param {boolean} showsResults
   */
  constructor(play, showsResults) {
    this.play = play;
    this.showsResults = showsResults;
  }

  /** @type {(view: View, moves: Move[], played?: Move) => void} */
  offer(view, moves, played) {
    Object.assign(this, { view, moves, last: played ? [played.from, played.to] : [] });
    this.choose("");
  }

  /** @param {string} place */
  choose(place) {
    this.chosen = place;
    this.pending = [];
    this.paint();
  }

  /** @param {string} place */
  lift(place) {
    const canMove = this.moves.some((move) => move.from === place);
    if (canMove) this.choose(place);
    return canMove;
  }

  /** @param {string} place */
  tap(place) {
    const taking = this.pending.find((move) => move.take === place);
    const moves = taking ? [taking] : this.moves.filter((move) => move.from === this.chosen && move.to === place);
    if (moves.length > 1) {
      this.pending = moves;
      this.paint();
    } else if (moves[0]) {
      this.finish(moves[0]);
    } else if (place === this.chosen || !this.lift(place)) {
      this.choose("");
    }
  }

  /** @param {string | null} to */
  drop(to) {
    if (to !== this.chosen) this.tap(to ?? "");
  }

  /** @param {Move} move */
  finish(move) {
    this.moves = [];
    this.choose("");
    this.play(move);
  }

  paint() {
    if (!this.view) return;
    const [first] = this.pending, isTaking = Boolean(first?.take);
    const open = first ? this.pending : this.moves.filter((move) => move.from === this.chosen);
    /** @type {Record<string, {result: Result | "", title: string}>} */
    const targets = {};
    // The moves come best first, so a target shows the best that goes there.
    for (const move of open) {
      const title = this.showsResults ? `${move.name}: ${move.distance || move.result}` : move.name;
      targets[isTaking ? move.take : move.to] ??= { result: this.showsResults ? move.result : "", title };
    }
    const picture = structuredClone(this.view.picture);
    if (first && isTaking) {
      delete picture.men[first.from];
      Object.assign(picture, { marks: [] }).men[first.to] = this.view.turn === "white" ? "W" : "b";
    }
    draw(picture, { chosen: isTaking ? first?.to : this.chosen, last: this.last, targets });
    say("prompt", isTaking ? "A mill is closed: choose the stone to take." : "");
    byId("choice").hidden = !first?.promotion;
    byId("choice").replaceChildren(...this.pending.filter((move) => move.promotion).map((move) => this.promotionButton(move)));
    byId("choice").querySelector("button")?.focus();
  }

  /** @param {Move} move */
  promotionButton(move) {
    const letter = this.view?.turn === "white" ? move.promotion : move.promotion.toLowerCase();
    const label = nameOf(letter, false);
    return button(() => this.finish(move), { "aria-label": label, title: label, "data-promotion": move.promotion }, icon(letter, false));
  }
}
