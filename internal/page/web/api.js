// The page's requests. Each reply is some lines of news, of which the last says that it is whole, or what has gone wrong.

/** @import {News, SentAddress, View} from "./shapes.js" */
/** @import {Address} from "./types.js" */
import { lessonOf } from "./course.js";
import { carry, silence } from "./transport.js";

/** The reply broke off, so the same request may yet succeed. */
export class Unreachable extends Error {
  message = silence;
}

/**
 * Hands on each piece of news. The signal cancels the work.
 * @param {string} route
 * @param {Record<string, string>} parameters
 * @param {Blob | string} body
 * @param {AbortSignal} signal
 * @param {(news: News) => void} hear
 * @returns {Promise<void>}
 */
export const stream = (route, parameters, body, signal, hear) => new Promise((resolve, reject) => {
  const breakOff = () => reject(new Unreachable());
  carry(route, new URLSearchParams(parameters), new Blob([body]), signal, (line) => {
    /** @type {News} */
    const news = JSON.parse(line);
    if (news.error) reject(new Error(news.error));
    else if (news.finished) resolve();
    else if (!signal.aborted) hear(news);
  }).then(breakOff, breakOff);
});

/**
 * Asks for what comes at once.
 * @type {(route: string, parameters: Record<string, string>, body: Blob | string) => Promise<News>}
 */
async function ask(route, parameters, body) {
  /** @type {News} */
  const all = {};
  await stream(route, parameters, body, new AbortController().signal, (news) => Object.assign(all, news));
  return all;
}

/**
 * Writes an address as the body of a request.
 * @param {Address} address
 * @param {number} [seconds] The time for proofs.
 * @param {number} [spent] How much of it has gone.
 */
export function bodyOf(address, seconds = 0, spent = 0) {
  const { tab, text, entry, moves, ply, fifty, square } = address;
  /** @type {SentAddress} */
  const sent = { tab, text, entry, moves, ply, fifty, square, goal: lessonOf(address)?.goal ?? "", seconds, spent };
  return JSON.stringify(sent);
}

/** @param {Address} address */
export const view = async (address) => /** @type {View} */ ((await ask("view", {}, bodyOf(address))).view);

/** @type {(content: Blob, name: string) => Promise<boolean>} */
export const holdsGames = async (content, name) => Boolean((await ask("kind", { name }, content.slice(0, 1 << 18))).isGames);

/**
 * Returns the definitions of some pieces as a position's text has them.
 * @param {string} typed
 */
export const rules = async (typed) => (await ask("rules", {}, typed)).rules ?? "";
