// The store's storage in a browser: the file system that Go's package os calls, with the names and arguments that it has in Node.js.
// Files are in memory. A table that is finished is also kept in the browser, and read back when it is next asked for.
// If that fails in any way, the table is missing, and is built again.

import { onShelf } from "./shelf.js";

/** @typedef {{bytes: Uint8Array<ArrayBuffer>, size: number, inode: number, isFolder: boolean}} File The bytes have room to grow. */
/** @typedef {{writeSync: (descriptor: number, bytes: Uint8Array) => number}} Stubs */

const constants = { O_WRONLY: 1, O_RDWR: 2, O_CREAT: 64, O_EXCL: 128, O_TRUNC: 512, O_APPEND: 1024, O_DIRECTORY: 65536 };

/** @type {Map<string, File>} */
const files = new Map();
/** @type {Map<number, File>} */
const descriptors = new Map();
/** @type {Set<IDBValidKey>} The paths of the tables that the browser has. */
let kept = new Set();
/** For inodes and descriptors. The first three are the standard streams. */
let lastNumber = 2;

/**
 * Gives nothing if the storage fails, or keeps the solver waiting, as it does while another page has it locked.
 * @template T
 * @param {(store: IDBObjectStore) => IDBRequest<T>} ask
 * @param {IDBTransactionMode} [mode]
 * @returns {Promise<T | undefined>}
 */
function inBrowser(ask, mode) {
  const patience = 5000;
  return Promise.race([onShelf("verdict-tables", "files", ask, mode).catch(() => undefined), new Promise((resolve) => setTimeout(resolve, patience))]);
}

/** @param {string} code */
const failure = (code) => Object.assign(new Error(code), { code });

/** @type {(path: string, bytes: Uint8Array<ArrayBuffer>, isFolder?: boolean) => File} */
function create(path, bytes, isFolder = false) {
  const file = { bytes, size: bytes.length, inode: ++lastNumber, isFolder };
  files.set(path, file);
  return file;
}

/** @param {string} path */
async function lookUp(path) {
  const bytes = !files.has(path) && kept.has(path) && await inBrowser((store) => store.get(path), "readonly");
  // One wait is enough. What else the browser has can be built again too.
  if (bytes === undefined) kept.clear();
  return files.get(path) ?? (bytes instanceof Uint8Array ? create(path, /** @type {Uint8Array<ArrayBuffer>} */ (bytes)) : undefined);
}

/** @param {File | undefined} file */
function existing(file) {
  if (!file) throw failure("ENOENT");
  return file;
}

/** @param {File} file */
function statusOf({ size, inode, isFolder }) {
  const unused = { dev: 0, nlink: 1, uid: 0, gid: 0, rdev: 0, blksize: 0, blocks: 0, atimeMs: 0, mtimeMs: 0, ctimeMs: 0 };
  return { ...unused, size, ino: inode, mode: isFolder ? 0o40777 : 0o100666, isDirectory: () => isFolder };
}

/** @type {(file: File, size: number) => void} */
function resize(file, size) {
  if (size > file.bytes.length) {
    const larger = new Uint8Array(Math.max(size, 2 * file.bytes.length));
    larger.set(file.bytes);
    file.bytes = larger;
  }
  file.bytes.fill(0, size, file.size);
  file.size = size;
}

/** @param {number} descriptor */
const opened = (descriptor) => existing(descriptors.get(descriptor));

/** @param {string} path */
const stat = async (path) => statusOf(existing(await lookUp(path)));

/** The store reads and writes only at places that it names. */
const calls = {
  stat,
  lstat: stat,
  /** @param {number} descriptor */
  fstat: (descriptor) => statusOf(opened(descriptor)),
  /** @param {string} path */
  mkdir: (path) => void create(path, new Uint8Array(), true),
  /** Only a search for Syzygy files lists a folder. */
  readdir: () => [],
  /** @type {(path: string, flags: number) => Promise<number>} */
  async open(path, flags) {
    const found = await lookUp(path);
    if (found && flags & constants.O_EXCL) throw failure("EEXIST");
    const file = !found && flags & constants.O_CREAT ? create(path, new Uint8Array()) : existing(found);
    descriptors.set(++lastNumber, file);
    return lastNumber;
  },
  /** @param {number} descriptor */
  close: (descriptor) => void descriptors.delete(descriptor),
  /** @type {(descriptor: number, into: Uint8Array, offset: number, length: number, position: number) => number} */
  read(descriptor, into, offset, length, position) {
    const { bytes, size } = opened(descriptor), part = bytes.subarray(position, Math.min(position + length, size));
    into.set(part, offset);
    return part.length;
  },
  /** @type {(descriptor: number, from: Uint8Array, offset: number, length: number, position: number) => number} */
  write(descriptor, from, offset, length, position) {
    const file = opened(descriptor);
    resize(file, Math.max(file.size, position + length));
    file.bytes.set(from.subarray(offset, offset + length), position);
    return length;
  },
  /** @type {(descriptor: number, size: number) => void} */
  ftruncate: (descriptor, size) => resize(opened(descriptor), size),
  /**
   * A table gets its name only when it is whole.
   * @type {(from: string, to: string) => void}
   */
  rename(from, to) {
    const file = existing(files.get(from));
    file.bytes = file.bytes.slice(0, file.size);
    files.delete(from);
    files.set(to, file);
    kept.add(to);
    void inBrowser((store) => store.put(file.bytes, to));
  },
  /** @param {string} path */
  async unlink(path) {
    const wasKept = kept.delete(path);
    if (!files.delete(path) && !wasKept) throw failure("ENOENT");
    if (wasKept) await inBrowser((store) => store.delete(path));
  },
  /** Go tries this where it cannot unlink. */
  rmdir() {
    throw failure("ENOENT");
  },
};

/**
 * Puts these calls in place of the stubs of wasm_exec.js. Each takes a callback last.
 * @param {Stubs} stubs
 */
export async function mount(stubs) {
  for (const [name, call] of Object.entries(calls)) {
    /** @param {unknown[]} args */
    const withCallback = (...args) => {
      const callback = /** @type {(error: Error | null, result?: unknown) => void} */ (args.pop());
      // The one failure that has no code is that to allocate memory.
      Promise.resolve().then(() => Reflect.apply(call, null, args)).then((result) => callback(null, result), (error) => callback(error.code ? error : failure("ENOSPC")));
    };
    Object.assign(stubs, { [name]: withCallback });
  }
  Object.assign(stubs, { constants });
  create("/", new Uint8Array(), true);
  kept = new Set(await inBrowser((store) => store.getAllKeys(), "readonly"));
}
