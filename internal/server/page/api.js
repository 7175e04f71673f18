/** @import {Dealt, FileKind, News, View} from "./shapes.js" */
/** @import {Address} from "./types.js" */

/** The server did not answer, so the same request may yet succeed. */
export class Unreachable extends Error {
  message = "Verdict's server does not answer. Is it still running?";
}

/**
 * @param {string} route
 * @param {Record<string, string>} parameters
 * @param {RequestInit} [options]
 */
async function ask(route, parameters, options) {
  const response = await fetch(`page/${route}?${new URLSearchParams(parameters)}`, options).catch(() => {
    throw new Unreachable();
  });
  if (response.ok) return response;
  if (response.status === 503) throw new Unreachable();
  const isJSON = response.headers.get("Content-Type") === "application/json";
  throw new Error(isJSON ? (await response.json()).error : await response.text());
}

/** @type {(address: Address) => Promise<View>} */
export const view = async (address) => (await ask("view", {}, { method: "POST", body: JSON.stringify(address) })).json();

/** @type {(content: Blob, name: string) => Promise<boolean>} */
export const holdsGames = async (content, name) =>
  /** @type {FileKind} */ (await (await ask("kind", { name }, { method: "POST", body: content.slice(0, 1 << 18) })).json()).isGames;

/** @type {(order: Record<string, string>) => Promise<Dealt>} */
export const deal = async (order) => (await ask("deal", order)).json();

/**
 * Asks for long work, and hands on each line of the reply. The signal cancels the work.
 * @param {string} route
 * @param {Record<string, string>} parameters
 * @param {BodyInit} body
 * @param {AbortSignal} signal
 * @param {(news: News) => void} hear
 */
export async function stream(route, parameters, body, signal, hear) {
  const response = await ask(route, parameters, { method: "POST", body, signal });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  const next = () => reader?.read().catch(() => undefined);
  for (let pending = "", chunk = await next(); chunk && !chunk.done && !signal.aborted; chunk = await next()) {
    const lines = (pending + chunk.value).split("\n");
    pending = lines.pop() ?? "";
    for (const line of lines) {
      /** @type {News} */
      const news = JSON.parse(line);
      if (news.error) throw new Error(news.error);
      if (news.finished) return;
      hear(news);
    }
  }
  throw new Unreachable();
}
