/** @import {BuildReport, MapCell, View} from "./types.js" */

/**
 * @param {string} route
 * @param {Record<string, string>} parameters
 * @param {RequestInit} [options]
 */
async function ask(route, parameters, options) {
  const response = await fetch(`page/${route}?${new URLSearchParams(parameters)}`, options).catch((error) => {
    throw options?.signal?.aborted ? error : new Error("Verdict's server does not answer. Is it still running?");
  });
  if (response.ok) return response;
  const isJSON = response.headers.get("Content-Type") === "application/json";
  throw new Error(isJSON ? (await response.json()).error : await response.text());
}

/** @type {(text: string, moves: string[], fifty: boolean) => Promise<View>} */
export const view = async (text, moves, fifty) =>
  (await ask("view", { moves: moves.join(" "), fifty: String(fifty) }, { method: "POST", body: text })).json();

/**
 * Asks about a position again, with a proof. The signal cancels that.
 * @type {(position: string, fifty: boolean, proof: "short" | "full", signal: AbortSignal) => Promise<View>}
 */
export const prove = async (position, fifty, proof, signal) =>
  (await ask("view", { fifty: String(fifty), proof }, { method: "POST", body: position, signal })).json();

/** @type {(position: string, square: string, fifty: boolean) => Promise<Record<string, MapCell>>} */
export const map = async (position, square, fifty) => (await ask("map", { position, square, fifty: String(fifty) })).json();

/** @type {(ending: string, board: string, difficulty: string) => Promise<{position: string, ready: boolean}>} */
export const deal = async (ending, board, difficulty) => (await ask("deal", { ending, board, difficulty })).json();

/**
 * Builds a position's tables. The signal cancels the build.
 * @type {(position: string, fifty: boolean, signal: AbortSignal, tell: (report: BuildReport) => void) => Promise<void>}
 */
export async function build(position, fifty, signal, tell) {
  const response = await ask("build", { position, fifty: String(fifty) }, { method: "POST", signal });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let pending = "", chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = (pending + chunk.value).split("\n");
    pending = lines.pop() ?? "";
    for (const line of lines) {
      /** @type {BuildReport} */
      const report = JSON.parse(line);
      if (report.error) throw new Error(report.error);
      if (report.finished) return;
      tell(report);
    }
  }
  throw new Error("The server stopped during the build.");
}
