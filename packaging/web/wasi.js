// The part of WASI (preview 1) through which Rust's `std` has files, clocks, variables and output.

import { ERRNO, FileError, GameFile } from "./files.js";

const KIND = { terminal: 2, folder: 3, file: 4 };
const OPEN = { create: 1, exclusive: 4, truncate: 8 };
const RIGHT_TO_WRITE = 1n << 6n;
const ROOT_DESCRIPTOR = 3;

/** Thrown through the program when it exits. */
export class Exit extends Error {
  /** @param {number} code */
  constructor(code) {
    super(`The program ended with the code ${code}.`);
    this.code = code;
  }
}

/**
 * @typedef {object} Descriptor
 * @property {number} kind
 * @property {GameFile} file For a folder, only its path counts.
 * @property {number} position
 * @property {boolean} [writes]
 * @property {boolean} [appends]
 */

/** @typedef {Record<string, (...parameters: any[]) => void>} Calls */

/**
 * @param {object} system
 * @param {() => ArrayBuffer} system.memory
 * @param {import("./files.js").Files} system.files
 * @param {string[]} system.commandLine
 * @param {string[]} system.variables
 * @param {(stream: number, bytes: Uint8Array) => void} system.print
 * @returns {WebAssembly.ModuleImports}
 */
export function wasiImports({ memory, files, commandLine, variables, print }) {
  const encoder = new TextEncoder();
  const view = () => new DataView(memory());
  /** @type {(at: number, length: number) => Uint8Array<ArrayBuffer>} */
  const bytesAt = (at, length) => new Uint8Array(memory(), at, length);
  /** @type {(at: number, value: number) => void} */
  const put32 = (at, value) => view().setUint32(at, value, true);
  /** @type {(at: number, value: number | bigint) => void} */
  const put64 = (at, value) => view().setBigUint64(at, BigInt(value), true);
  /** @type {(clock: number) => bigint} */
  const now = (clock) => BigInt(Math.round(1000 * (clock === 0 ? Date.now() : performance.now()))) * 1000n;

  /** @type {(Descriptor | undefined)[]} */
  const descriptors = [KIND.terminal, KIND.terminal, KIND.terminal, KIND.folder].map((kind) => {
    return { kind, file: new GameFile(""), position: 0 };
  });

  /** @param {number} number */
  function descriptor(number) {
    const found = descriptors[number];
    if (!found) throw new FileError(ERRNO.badFile);
    return found;
  }

  /** @type {(folder: number, at: number, length: number) => string} */
  function pathAt(folder, at, length) {
    const parts = descriptor(folder).file.path.split("/");
    for (const part of new TextDecoder().decode(bytesAt(at, length)).split("/")) {
      if (part === ".." && parts.length > 1) parts.pop();
      if (!["", ".", ".."].includes(part)) parts.push(part);
    }
    return parts.join("/");
  }

  /**
   * Calls `move` for each buffer of a list, and stores the sum of its results.
   * @type {(list: number, count: number, result: number, move: (buffer: Uint8Array) => number) => void}
   */
  function transfer(list, count, result, move) {
    let moved = 0;
    for (let at = list; at < list + 8 * count; at += 8) {
      moved += move(bytesAt(view().getUint32(at, true), view().getUint32(at + 4, true)));
    }
    put32(result, moved);
  }

  /** @type {(at: number, kind: number, length: number) => void} */
  function putStatus(at, kind, length) {
    bytesAt(at, 64).fill(0)[16] = kind;
    put64(at + 32, length);
  }

  /** @param {number} number */
  function sync(number) {
    const { kind, file } = descriptor(number);
    if (kind === KIND.file && file.isChanged) files.keep(file);
  }

  /** @type {(name: string, texts: string[]) => Calls} */
  function textList(name, texts) {
    const items = texts.map((text) => encoder.encode(`${text}\0`));
    return {
      [`${name}_sizes_get`](count, size) {
        put32(count, items.length);
        put32(size, items.reduce((sum, item) => sum + item.length, 0));
      },
      [`${name}_get`](pointers, at) {
        items.forEach((item, index) => {
          put32(pointers + 4 * index, at);
          bytesAt(at, item.length).set(item);
          at += item.length;
        });
      },
    };
  }

  /** @type {Calls} */
  const calls = {
    ...textList("args", commandLine),
    ...textList("environ", variables),
    clock_time_get: (clock, _precision, result) => put64(result, now(clock)),
    random_get: (at, length) => crypto.getRandomValues(bytesAt(at, length)),
    sched_yield() {},
    proc_exit(code) {
      throw new Exit(code);
    },
    // Only sleeping comes here, and a page can only spin.
    poll_oneoff(subscription, event, count, result) {
      if (count !== 1 || view().getUint8(subscription + 8) !== 0) throw new FileError(ERRNO.unsupported);
      const clock = view().getUint32(subscription + 16, true);
      const start = view().getUint16(subscription + 40, true) ? 0n : now(clock);
      const end = start + view().getBigUint64(subscription + 24, true);
      while (now(clock) < end);
      bytesAt(event, 32).fill(0).set(bytesAt(subscription, 8));
      put32(result, 1);
    },

    fd_prestat_get(number, result) {
      if (number !== ROOT_DESCRIPTOR) throw new FileError(ERRNO.badFile);
      put32(result, 0);
      put32(result + 4, 1);
    },
    fd_prestat_dir_name: (_number, at) => bytesAt(at, 1).set(encoder.encode("/")),
    fd_fdstat_get(number, result) {
      // The flags are 0, and every right is given.
      bytesAt(result, 24).fill(0, 0, 8).fill(255, 8)[0] = descriptor(number).kind;
    },
    fd_filestat_get: (number, result) => putStatus(result, descriptor(number).kind, descriptor(number).file.length),
    fd_filestat_set_size(number, length) {
      if (!descriptor(number).writes) throw new FileError(ERRNO.badFile);
      descriptor(number).file.resize(Number(length));
    },
    fd_read(number, list, count, result) {
      const open = descriptor(number);
      if (open.kind === KIND.folder) throw new FileError(ERRNO.isFolder);
      transfer(list, count, result, (buffer) => {
        const part = open.file.bytes.subarray(open.position, open.position + buffer.length);
        buffer.set(part);
        open.position += part.length;
        return part.length;
      });
    },
    fd_write(number, list, count, result) {
      const open = descriptor(number);
      transfer(list, count, result, (buffer) => {
        if (open.kind === KIND.terminal) {
          print(number, buffer);
          return buffer.length;
        }
        if (!open.writes) throw new FileError(ERRNO.badFile);
        const start = open.appends ? open.file.length : open.position;
        open.position = start + buffer.length;
        open.file.resize(Math.max(open.file.length, open.position));
        open.file.bytes.set(buffer, start);
        return buffer.length;
      });
    },
    fd_seek(number, offset, whence, result) {
      const open = descriptor(number);
      open.position = Math.max(0, [0, open.position, open.file.length][whence] + Number(offset));
      put64(result, open.position);
    },
    fd_tell: (number, result) => put64(result, descriptor(number).position),
    fd_sync: sync,
    fd_datasync: sync,
    fd_close(number) {
      try {
        sync(number);
      } finally {
        descriptors[number] = undefined;
      }
    },
    fd_readdir(number, at, room, first, result) {
      const folder = descriptor(number).file.path;
      const entries = files.namesIn(folder).map((name, index) => {
        const entry = encoder.encode("\0".repeat(24) + name);
        const fields = new DataView(entry.buffer);
        // Where the next entry is, and a number for the file that is not 0.
        [0, 8].forEach((place) => fields.setUint32(place, index + 1, true));
        fields.setUint32(16, entry.length - 24, true);
        entry[20] = files.find(`${folder}/${name}`) ? KIND.file : KIND.folder;
        return [...entry];
      });
      const fitting = entries.slice(Number(first)).flat().slice(0, room);
      bytesAt(at, room).set(fitting);
      put32(result, fitting.length);
    },

    path_open(folder, _lookup, at, length, flags, rights, _inherited, fileFlags, result) {
      const path = pathAt(folder, at, length);
      const writes = (rights & RIGHT_TO_WRITE) !== 0n;
      let [file, kind] = [files.find(path), KIND.file];
      if (file && flags & OPEN.exclusive) throw new FileError(ERRNO.exists);
      if (!file && files.isFolder(path)) {
        if (writes) throw new FileError(ERRNO.isFolder);
        [file, kind] = [new GameFile(path), KIND.folder];
      }
      if (!file && !(flags & OPEN.create)) throw new FileError(ERRNO.missing);
      if (writes) files.checkWritable(path);
      if (!file) files.keep((file = new GameFile(path)));
      if (writes && flags & OPEN.truncate) file.resize(0);
      const free = descriptors.indexOf(undefined);
      const number = free < 0 ? descriptors.length : free;
      descriptors[number] = { kind, file, position: 0, writes, appends: Boolean(fileFlags & 1) };
      put32(result, number);
    },
    path_filestat_get(folder, _lookup, at, length, result) {
      const path = pathAt(folder, at, length);
      const file = files.find(path);
      if (!file && !files.isFolder(path)) throw new FileError(ERRNO.missing);
      putStatus(result, file ? KIND.file : KIND.folder, file?.length ?? 0);
    },
    path_create_directory: (folder, at, length) => files.makeFolder(pathAt(folder, at, length)),
    path_unlink_file: (folder, at, length) => files.remove(pathAt(folder, at, length)),
    path_rename(folder, at, length, newFolder, newAt, newLength) {
      files.rename(pathAt(folder, at, length), pathAt(newFolder, newAt, newLength));
    },
  };

  /** @type {(name: string, parameters: unknown[]) => number} */
  function errnoOf(name, parameters) {
    if (!(name in calls)) return ERRNO.unsupported;
    try {
      calls[name](...parameters);
      return 0;
    } catch (error) {
      if (error instanceof FileError) return error.errno;
      throw error;
    }
  }
  return new Proxy({}, { get: (_, name) => (/** @type {unknown[]} */ ...all) => errnoOf(String(name), all) });
}
