// The game's files. Assets are read-only. What it writes under its home is kept in `localStorage`,
// which answers at once: so a save is whole when `write_save` returns, even as the page closes.

import { showNotice } from "./page.js";

export const HOME = "/home";
/** A key is this and the path, and its value has a character for each byte. The 1 is the version. */
const KEY = "pocketblit1:";

/** WASI's numbers. */
export const ERRNO = { denied: 2, badFile: 8, exists: 20, isFolder: 31, missing: 44, full: 51, unsupported: 52, readOnly: 69 };

export class FileError extends Error {
  /** @param {number} errno */
  constructor(errno) {
    super();
    this.errno = errno;
  }
}

export class GameFile {
  isChanged = false;

  /**
   * @param {string} path
   * @param {Uint8Array} bytes
   */
  constructor(path, bytes = new Uint8Array()) {
    this.path = path;
    this.buffer = bytes;
    this.length = bytes.length;
  }

  get bytes() {
    return this.buffer.subarray(0, this.length);
  }

  /** @param {number} length */
  resize(length) {
    if (length > this.buffer.length) {
      const larger = new Uint8Array(Math.max(length, 2 * this.length));
      larger.set(this.bytes);
      this.buffer = larger;
    }
    this.buffer.fill(0, this.length, length);
    this.length = length;
    this.isChanged = true;
  }
}

/**
 * A browser may forbid storage, which then holds nothing.
 * @template T
 * @param {(storage: Storage) => T} read
 */
function fromStorage(read) {
  try {
    return read(localStorage);
  } catch {
    return null;
  }
}

export class Files {
  /** @type {Map<string, GameFile>} */
  #inMemory;
  /** Those that were made. Any other folder exists through the files in it. */
  #folders = new Set(["", HOME]);

  /** @param {GameFile[]} assets */
  constructor(assets) {
    this.#inMemory = new Map(assets.map((file) => [file.path, file]));
  }

  /** @param {string} path */
  find(path) {
    const text = fromStorage((storage) => storage.getItem(KEY + path));
    if (text === null) return this.#inMemory.get(path);
    return new GameFile(path, Uint8Array.from(text, (character) => character.charCodeAt(0)));
  }

  /** @param {string} folder */
  namesIn(folder) {
    const stored = (fromStorage(Object.keys) ?? []).filter((key) => key.startsWith(KEY));
    const paths = [...this.#inMemory.keys(), ...this.#folders, ...stored.map((key) => key.slice(KEY.length))];
    const inside = paths.filter((path) => path.startsWith(`${folder}/`));
    return [...new Set(inside.map((path) => path.slice(folder.length + 1).split("/")[0]))].sort();
  }

  /** @param {string} path */
  isFolder(path) {
    return this.#folders.has(path) || this.namesIn(path).length > 0;
  }

  /** @param {string} path */
  checkWritable(path) {
    if (!path.startsWith(`${HOME}/`)) throw new FileError(ERRNO.readOnly);
  }

  /** @param {string} path */
  makeFolder(path) {
    if (this.isFolder(path) || this.find(path)) throw new FileError(ERRNO.exists);
    this.checkWritable(path);
    this.#folders.add(path);
  }

  /** @param {GameFile} file */
  keep(file, path = file.path) {
    this.checkWritable(path);
    // The log and a save's draft would only take the room that saves need.
    if (/\/log\.txt$|\.sav\.\d+\.new$/.test(path)) {
      this.#inMemory.set(path, file);
    } else {
      store(path, file.bytes);
    }
    file.isChanged = false;
  }

  /** @param {string} path */
  remove(path) {
    this.checkWritable(path);
    if (!this.find(path)) throw new FileError(ERRNO.missing);
    if (!this.#inMemory.delete(path)) localStorage.removeItem(KEY + path);
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  rename(from, to) {
    const file = this.find(from);
    if (!file) throw new FileError(ERRNO.missing);
    this.checkWritable(from);
    this.keep(file, to);
    if (from !== to) this.remove(from);
    file.path = to;
  }
}

/**
 * @param {string} path
 * @param {Uint8Array} bytes
 */
function store(path, bytes) {
  const notice = "The game cannot save: this browser's storage is full or turned off.";
  let text = "";
  for (let at = 0; at < bytes.length; at += 4096) {
    text += String.fromCharCode(...bytes.subarray(at, at + 4096));
  }
  try {
    localStorage.setItem(KEY + path, text);
    showNotice(notice, false);
  } catch (error) {
    showNotice(notice, true);
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    throw new FileError(isFull ? ERRNO.full : ERRNO.denied);
  }
}
