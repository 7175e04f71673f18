// Moves in a row, as buttons.

import { button, html, reveal } from "./dom.js";

/**
 * @param {string[]} names
 * @param {(played: number) => void} choose Is told how many moves lead up to and include the chosen one.
 * @returns {(Node | string)[]}
 */
export const lineOf = (names, choose) => names.flatMap((name, i) => {
  const [, number = "", move = ""] = /^(\d+\.+)?(.*)$/.exec(name) ?? [];
  return [button(() => choose(i + 1), { "data-played": i + 1 }, html("small", {}, number), move), " "];
});

/**
 * Marks the last move that is played, if any, and scrolls to it when it is another.
 * @type {(line: HTMLElement, played: number) => void}
 */
export function markPlayed(line, played) {
  const before = line.querySelector("[aria-current]"), now = line.querySelector(`[data-played="${played}"]`);
  if (before === now) return;
  before?.removeAttribute("aria-current");
  now?.setAttribute("aria-current", "true");
  reveal(line, now);
}
