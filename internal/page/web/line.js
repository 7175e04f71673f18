// Moves as buttons: a line, or a tree with its variations.

/** @import {Branch, Steps} from "./shapes.js" */
import { button, html, reveal } from "./dom.js";
import { isHeld } from "./still.js";

/** A move is known by its place in the list of branches, and the start by -1. */
export class Tree {
  /** @param {Branch[]} branches */
  constructor(branches) {
    this.branches = branches;
    this.replies = Map.groupBy(branches.keys(), (place) => branches[place]?.parent);
  }

  /** @param {Steps} steps */
  static ofLine({ codes, names }) {
    return new Tree(codes.map((code, i) => ({ parent: i - 1, code, name: names[i] ?? "" })));
  }

  /**
   * Returns where some moves lead, if the tree has them.
   * @param {string[]} codes
   */
  find(codes) {
    /** @type {number | undefined} */
    let place = -1;
    for (const code of codes) {
      place = this.replies.get(place)?.find((reply) => this.branches[reply]?.code === code);
      if (place === undefined) break;
    }
    return place;
  }

  /**
   * Returns the whole line through a move, and how many of its moves lead up to and include that one.
   * @param {number} place
   */
  lineThrough(place) {
    const moves = [];
    for (let branch = this.branches[place]; branch; branch = this.branches[branch.parent]) moves.push(branch.code);
    const ply = moves.reverse().length;
    for (let next = this.replies.get(place)?.[0]; next !== undefined; next = this.replies.get(next)?.[0]) moves.push(this.branches[next]?.code ?? "");
    return { moves, ply };
  }

  /**
   * Returns the buttons of a line. Its variations stand where they leave it, or else all after it, so that a short line can be read in one piece.
   * @param {(place: number) => void} choose
   * @param {"within" | "after"} [where]
   * @param {number[]} [rivals] The line's first move, and those in its place.
   * @returns {(Node | string)[]}
   */
  buttons(choose, where = "within", rivals = this.replies.get(-1)) {
    /** @type {Record<"within" | "after", (Node | string)[]>} */
    const parts = { within: [], after: [] };
    let isApart = true;
    for (let [place, ...others] = rivals ?? []; place !== undefined; [place, ...others] = this.replies.get(place) ?? []) {
      const gist = this.branches[place]?.gist;
      parts.within.push(this.buttonOf(place, choose, isApart), " ", ...(gist ? [html("i", {}, gist), " "] : []));
      parts[where].push(...others.map((other) => html("div", { class: "variation" }, ...this.buttons(choose, where, [other]))));
      isApart = Boolean(gist) || (where === "within" && others.length > 0);
    }
    return [...parts.within, ...parts.after];
  }

  /**
   * Black's move has its number only where it stands apart from White's.
   * @type {(place: number, choose: (place: number) => void, isApart: boolean) => HTMLElement}
   */
  buttonOf(place, choose, isApart) {
    const [, number = "", move = ""] = /^(\d+\.+)?(.*)$/.exec(this.branches[place]?.name ?? "") ?? [];
    const tone = /\?$/.test(move) ? "blamed" : /!$/.test(move) ? "praised" : "";
    return button(() => choose(place), { "data-branch": place, class: tone }, html("small", {}, isApart || !number.endsWith("...") ? number : ""), move);
  }
}

/**
 * Marks the move that is on the board, if any, and scrolls to it when it is another.
 * @type {(line: HTMLElement, place: number | undefined) => void}
 */
export function markPlayed(line, place) {
  const before = line.querySelector("[aria-current]"), now = line.querySelector(`[data-branch="${place}"]`);
  if (before === now) return;
  before?.removeAttribute("aria-current");
  now?.setAttribute("aria-current", "true");
  if (!isHeld(line)) reveal(line, now);
}
