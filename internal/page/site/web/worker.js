// The worker that runs the page's handlers. It downloads them, gives them a disk, and passes the messages on. ../worker is the other half.

/** @import {Ask, FromWorker, ToWorker} from "./messages.js" */
import { mount } from "./disk.js";
import "./wasm_exec.js";

/** @param {FromWorker} message */
const tell = (message) => postMessage(message);

/** @type {ToWorker[]} Those that come before the solver has started. */
const early = [];
/** @type {(message: ToWorker) => void} */
let receive = (message) => void early.push(message);
addEventListener("message", ({ data }) => receive(data));

/** What the Go program sees of its host. */
const verdict = {
  /** A quarter of the device's memory. Browsers that do not say get a gigabyte, and none says more than eight. */
  memory: Math.min(/** @type {{deviceMemory?: number}} */ (navigator).deviceMemory ?? 4, 8) * 2 ** 28,
  /** @type {(id: number, line: string) => void} */
  send: (id, line) => tell({ kind: "line", id, line }),
  /** @param {number} id */
  end: (id) => tell({ kind: "end", id }),
  /** @type {(answer: (ask: Ask) => void, cancel: (id: number) => void) => void} */
  serve(answer, cancel) {
    receive = (message) => (message.kind === "ask" ? answer(message) : cancel(message.id));
    tell({ kind: "ready" });
    queueMicrotask(() => early.splice(0).forEach(receive));
  },
};

/** Returns the solver's program, unpacked as it arrives. */
async function download() {
  const [sizes, { body }] = await Promise.all([fetch("contents.json").then((response) => response.json()), fetch("solver.bin")]);
  const size = sizes["solver.bin"];
  let loaded = 0;
  const counter = new TransformStream({
    transform(chunk, next) {
      loaded += chunk.length;
      tell({ kind: "download", loaded, size });
      next.enqueue(chunk);
    },
  });
  return new Response(body?.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip")), { headers: { "Content-Type": "application/wasm" } });
}

async function run() {
  const go = new Go();
  const [{ instance }] = await Promise.all([WebAssembly.instantiateStreaming(download(), go.importObject), mount(fs)]);
  Object.assign(globalThis, { verdict });
  await go.run(instance);
}

// The program never ends by itself.
run().catch(console.error).finally(() => tell({ kind: "failure" }));
