// What the page and its worker say to each other. A request's number ties its lines to it.

/** @typedef {{kind: "ask", id: number, route: string, query: string, body: Uint8Array}} Ask */

/** @typedef {Ask | {kind: "cancel", id: number}} ToWorker */

/**
 * @typedef {{kind: "download", loaded: number, size: number} | {kind: "ready"} | {kind: "failure"}
 *   | {kind: "line", id: number, line: string} | {kind: "end", id: number}} FromWorker
 */

export {};
