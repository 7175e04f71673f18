// Addresses: how one leads to the next, and how a URL holds one.

/** @import {Lesson, View} from "./shapes.js" */
/** @import {Address, TabName} from "./types.js" */
import { lessons } from "./course.js";

/** @type {TabName[]} */
export const tabNames = ["learn", "analyse", "map", "practise", "review", "setup"];

/**
 * The part of an address that starts afresh with a new text.
 * @param {string} text
 */
export const loaded = (text) => ({ text, entry: 0, moves: [], ply: 0, square: "", lesson: "", review: 0, game: -1, drafts: [], parked: {} });

export const emptyMorrisBoard = ".../.../.../....../.../.../... w 9 9";

/** @type {Address} */
export const home = { ...loaded("7K/8/k1P5/7p/8/8/8/8 w"), tab: "learn", fifty: false, flipped: false, zoomed: false };

/** @type {(lesson: Lesson) => Partial<Address>} */
export const inLesson = ({ id, position }) => ({ ...loaded(position), tab: "practise", lesson: id, fifty: false });

/**
 * Puts other moves in place of those after the ply on show.
 * @param {Address} address
 * @param {string[]} codes
 * @param {number} played How many of them are played.
 */
export const continued = ({ moves, ply }, codes, played) => ({ moves: [...moves.slice(0, ply), ...codes], ply: ply + played });

/**
 * Drops the moves after a ply, and shows that one.
 * @param {Address} address
 * @param {number} ply
 */
export const cutAt = ({ moves }, ply) => ({ moves: moves.slice(0, ply), ply });

/**
 * Returns the parked games once the user has left the tab.
 * @type {(address: Address) => Address["parked"]}
 */
function parkedOnLeaving({ tab, parked, text, entry, moves, ply, fifty, review, game, lesson }) {
  const own = { text, entry, moves, ply, fifty, review, game, lesson };
  if (tab === "practise") return { ...parked, practise: own };
  return tab === "review" ? { ...parked, review: game < 0 ? undefined : own } : parked;
}

/**
 * Starts to practise from a position. It is a game of its own, to which no earlier move counts.
 * @type {(address: Address, position: string) => Partial<Address>}
 */
export const practiceFrom = (address, position) => ({ ...loaded(position), tab: "practise", parked: { review: parkedOnLeaving(address).review } });

/**
 * Reports whether another tab shows the text of a practice game that is parked.
 * @param {Address} address
 */
export const isAtPractice = ({ parked: { practise }, text, entry }) => practise?.text === text && practise.entry === entry;

/**
 * Changes the tab. Practice goes on with its game, whatever another tab has played meanwhile, and a review with the game that was left for practice.
 * @type {(address: Address, view: View, tab: TabName) => Partial<Address>}
 */
export function inTab(address, view, tab) {
  if (tab === address.tab) return {};
  const parked = parkedOnLeaving(address), { practise, review } = parked;
  if (tab === "review" && review && review.text !== address.text) return { ...review, tab, parked };
  if (tab !== "practise") return { tab, parked };
  if (practise && (isAtPractice(address) || review?.text === address.text)) return { ...practise, tab, parked };
  return address.ply > 0 ? practiceFrom(address, view.position) : { tab, parked, moves: [] };
}

/**
 * Writes what another person needs to see the same. It goes in the fragment, which a browser sends to no host. It has the position on show
 * in place of a text or a game that is too long for a link, and of one that has its rules from the server's flags.
 * @type {(address: Address, view: View) => string}
 */
export function toURL(address, { position, picture }) {
  const longest = 6000;
  if (address.tab === "learn") return location.pathname;
  const always = { tab: address.tab === "analyse" ? "" : address.tab, fifty: address.fifty ? "true" : "", square: address.square };
  const whole = {
    position: address.text,
    case: address.entry > 0 ? String(address.entry + 1) : "",
    moves: address.moves.slice(0, address.ply).join(" "),
    lesson: address.lesson,
  };
  /** @param {Record<string, string>} fields */
  const written = (fields) => `${location.pathname}#${new URLSearchParams(Object.entries({ ...fields, ...always }).filter(([, value]) => value))}`.replaceAll("%2F", "/");
  const hasItsRules = (picture.rules?.match(/\S+=/g) ?? []).every((start) => address.text.includes(start));
  return hasItsRules && written(whole).length <= longest ? written(whole) : written({ position });
}

/**
 * Also reads a query, in which other programs' links have their positions.
 * @type {(url: Location) => Address}
 */
export function fromURL({ hash, search }) {
  const parameters = new URLSearchParams(hash.slice(1) || search);
  const moves = (parameters.get("moves") ?? "").split(" ").filter(Boolean);
  const text = parameters.get("position") ?? parameters.get("fen"), lesson = lessons.find(({ id }) => id === parameters.get("lesson"));
  const usualTab = text !== null ? "analyse" : lesson ? "practise" : home.tab;
  return {
    ...home, moves,
    tab: tabNames.find((name) => name === parameters.get("tab")) ?? usualTab,
    text: text ?? lesson?.position ?? home.text,
    entry: Math.max(0, Number.parseInt(parameters.get("case") ?? "") - 1 || 0),
    ply: moves.length,
    lesson: lesson?.id ?? "",
    fifty: parameters.get("fifty") === "true",
    square: parameters.get("square") ?? "",
  };
}
