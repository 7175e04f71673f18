// Addresses: how one leads to the next, and how a URL holds one.

/** @import {View} from "./shapes.js" */
/** @import {Address, TabName} from "./types.js" */

/** @type {TabName[]} */
export const tabNames = ["analyse", "map", "practise", "review", "setup"];

export const firstExample = "7K/8/k1P5/7p/8/8/8/8 w";

/**
 * The part of an address that starts afresh with a new text.
 * @param {string} text
 */
export const loaded = (text) => ({ text, entry: 0, moves: [], ply: 0, practice: -1, square: "", game: -1, drafts: [] });

/** @type {Address} */
export const home = { ...loaded(firstExample), tab: "analyse", fifty: false, flipped: false, zoomed: false };

/**
 * Puts other moves in place of those after the ply on show.
 * @param {Address} address
 * @param {string[]} codes
 * @param {number} played How many of them are played.
 */
export const continued = ({ moves, ply, practice }, codes, played) =>
  ({ moves: [...moves.slice(0, ply), ...codes], ply: ply + played, practice: practice > ply ? -1 : practice });

/**
 * Drops the moves after a ply, and shows that one.
 * @param {Address} address
 * @param {number} ply
 */
export const cutAt = (address, ply) => continued({ ...address, ply }, [], 0);

/**
 * Gives the practice tab its game: the one under way, or a new one from the position on show.
 * @type {(address: Address) => Address}
 */
export function completed(address) {
  const { tab, practice, ply, moves } = address;
  if (tab !== "practise") return address;
  if (practice < 0 || practice > moves.length) return { ...address, ...cutAt(address, ply), practice: ply };
  return ply < practice ? { ...address, ply: moves.length } : address;
}

/** @param {URLSearchParams} parameters */
const query = (parameters) => `?${parameters}`.replaceAll("%2F", "/");

/** @param {string} position */
export const linkTo = (position) => query(new URLSearchParams({ position }));

/**
 * Writes what another person needs to see the same. It has the position on show in place of a text
 * or a game that is too long for a link, and of one that has its rules from this server's flags.
 * @type {(address: Address, view: View) => string}
 */
export function toURL(address, { position, picture }) {
  const longest = 6000;
  const always = { tab: address.tab === home.tab ? "" : address.tab, fifty: address.fifty ? "true" : "", square: address.square };
  const whole = {
    position: address.text,
    case: address.entry > 0 ? String(address.entry + 1) : "",
    moves: address.moves.slice(0, address.ply).join(" "),
    from: address.practice > 0 ? String(address.practice) : "",
  };
  /** @param {Record<string, string>} fields */
  const written = (fields) => query(new URLSearchParams(Object.entries({ ...fields, ...always }).filter(([, value]) => value)));
  const hasItsRules = (picture.rules?.match(/\S+=/g) ?? []).every((start) => address.text.includes(start));
  return hasItsRules && written(whole).length <= longest ? written(whole) : written({ position });
}

/** @type {(search: string) => Address} */
export function fromURL(search) {
  const parameters = new URLSearchParams(search);
  /** @param {string} name */
  const count = (name) => Math.max(0, Number.parseInt(parameters.get(name) ?? "") || 0);
  const moves = (parameters.get("moves") ?? "").split(" ").filter(Boolean);
  const tab = tabNames.find((name) => name === parameters.get("tab")) ?? home.tab;
  return {
    ...home, tab, moves,
    text: parameters.get("position") ?? parameters.get("fen") ?? firstExample,
    entry: Math.max(0, count("case") - 1),
    ply: moves.length,
    practice: tab === "practise" ? count("from") : -1,
    fifty: parameters.get("fifty") === "true",
    square: parameters.get("square") ?? "",
  };
}
