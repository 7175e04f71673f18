// Lets the user pick one of the moves that the view lists.

/** @import {Label, Link, Move, Picture, Result} from "./shapes.js" */
import { continued } from "./address.js";
import { draw } from "./board.js";
import { button } from "./dom.js";
import { icon, nameOf } from "./men.js";
import { changed, go, state } from "./state.js";

/**
 * Plays a move of the position on show. The moves ahead stay if it is the first of them, unless the opponent is to reply.
 * @param {Move} move
 */
export function play({ code }) {
  const { position } = state.view;
  void go(() => {
    const { address, view } = state;
    if (view.position !== position) return null;
    return address.moves[address.ply] === code && address.tab !== "practise" ? { ply: address.ply + 1 } : continued(address, [code], 1);
  });
}

/**
 * Returns the mark of an arrow for a move of the position on show, or none if there is no such move or it moves no man.
 * @type {(code: string | undefined) => Link[]}
 */
export const arrowFor = (code) => state.view.moves.filter((move) => move.code === code && move.from).map(({ from, to }) => ({ kind: "next", from, to }));

/** Any other promotion comes before these. */
const promotionOrder = "QRBN";

export class Picker {
  /** The position in which the places were chosen. */
  position = "";
  from = "";
  /** Set while the two places leave several moves open. */
  to = "";

  /**
   * @param {() => Move[]} moves
   * @param {boolean} showsResults
   */
  constructor(moves, showsResults) {
    this.moves = moves;
    this.showsResults = showsResults;
  }

  /** The moves that the places so far leave open, best first. */
  open() {
    return this.moves().filter((move) => move.from === this.from && (!this.to || move.to === this.to));
  }

  /** @type {(from: string, to?: string) => void} */
  choose(from, to = "") {
    this.from = from;
    this.to = to;
    changed();
  }

  /** @param {string} place */
  canLift(place) {
    return this.moves().some((move) => move.from === place);
  }

  /** @param {string} place */
  lift(place) {
    this.choose(place);
  }

  /** @param {string} place */
  tap(place) {
    const taking = this.to ? this.open().filter((move) => move.take === place) : [];
    const [move, other] = taking.length > 0 ? taking : this.moves().filter((each) => each.from === this.from && each.to === place);
    if (other) this.choose(this.from, place);
    else if (move) this.finish(move);
    else this.choose(place !== this.from && this.canLift(place) ? place : "");
  }

  /** @type {(from: string, to: string | null) => void} */
  drop(from, to) {
    if (to !== from) this.tap(to ?? "");
  }

  /** @param {Move} move */
  finish(move) {
    this.choose("");
    play(move);
  }

  cancel() {
    this.choose("");
  }

  isTaking() {
    return Boolean(this.to && this.open()[0]?.take);
  }

  prompt() {
    return this.isTaking() ? "A mill is closed: choose the stone to take." : "";
  }

  /** @type {(picture: Picture, labels?: Label[]) => void} */
  draw(picture, labels = []) {
    const { position, last, turn } = state.view;
    if (position !== this.position) Object.assign(this, { position, from: "", to: "" });
    const open = this.open(), isTaking = this.isTaking();
    /** @type {Record<string, {result: Result | "", title: string}>} */
    const targets = {};
    // A target shows the best move that goes there.
    for (const move of open) {
      const title = this.showsResults ? `${move.name}: ${move.distance || move.result}` : move.name;
      targets[isTaking ? move.take : move.to] ??= { result: this.showsResults ? move.result : "", title };
    }
    if (!isTaking) return draw(picture, { chosen: this.from, last, labels, targets, choices: this.to ? this.promotions() : [] });
    const men = { ...picture.men, [this.to]: turn === "white" ? "W" : "b" };
    delete men[this.from];
    draw({ ...picture, men, marks: [] }, { chosen: this.to, last, targets });
  }

  promotions() {
    const inOrder = this.open().toSorted((a, b) => promotionOrder.indexOf(a.promotion) - promotionOrder.indexOf(b.promotion));
    return inOrder.map((move) => {
      const letter = state.view.turn === "white" ? move.promotion : move.promotion.toLowerCase(), label = nameOf(letter);
      return button(() => this.finish(move), { "aria-label": label, title: label, "data-promotion": move.promotion }, icon(letter));
    });
  }
}
