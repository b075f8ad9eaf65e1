// Loads the game and runs it. The program's side of these calls is `src/backend/web/page.rs`.

import { Controls } from "./controls.js";
import { Files, GameFile, HOME } from "./files.js";
import { element, onClick, showState } from "./page.js";
import { GameScreen } from "./screen.js";
import { Speaker } from "./speaker.js";
import { Exit, wasiImports } from "./wasi.js";

/**
 * @typedef {{ address: string, length: number }} Download
 * @typedef {object} Site
 * @property {Download[]} downloads The program, and then its files end to end, if it has any.
 * @property {{ path: string, length: number }[]} files
 * @property {string[]} commandLine
 */

/** Thrown through the program to leave `game::run` with its stack in place. */
const STARTED = Symbol("started");
const SCRIPT_PATH = "/?script";
/** The lines of standard error that are kept to explain a failure. */
const KEPT_LINES = 20;

/** Passes the program's lines to the console. */
class Terminal {
  /** @type {string[]} */
  errors = [];
  #streams = [0, 1, 2].map(() => ({ decoder: new TextDecoder(), rest: "" }));

  /**
   * @param {number} number
   * @param {Uint8Array} bytes
   */
  print(number, bytes) {
    const stream = this.#streams[number];
    const lines = (stream.rest + stream.decoder.decode(bytes, { stream: true })).split("\n");
    stream.rest = lines.pop() ?? "";
    for (const line of lines) {
      if (number === 1) console.log(line);
      else if (line.startsWith("[INFO]")) console.info(line);
      else if (line.startsWith("[WARN]")) console.warn(line);
      else if (line !== "" && !line.includes("RUST_BACKTRACE")) {
        console.error(line);
        this.errors = [...this.errors, line].slice(-KEPT_LINES);
      }
    }
  }
}

/** @param {Download[]} downloads */
function download(downloads) {
  const total = downloads.reduce((sum, { length }) => sum + length, 0);
  let received = 0;
  return Promise.all(
    downloads.map(async ({ address, length }) => {
      const [response, bytes, name] = [await fetch(address), new Uint8Array(length), address.split("?")[0]];
      if (!response.ok || !response.body) throw new Error(`${name}: the server answered ${response.status}.`);
      const reader = response.body.getReader();
      let end = 0;
      for (let part; (part = (await reader.read()).value); end += part.length) {
        if (end + part.length <= length) bytes.set(part, end);
        received += part.length;
        if (document.body.dataset.state === "loading") {
          showState("loading", `Loading… ${Math.floor((100 * received) / total)}%`);
        }
      }
      if (end !== length) throw new Error(`${name} has ${end} bytes, not ${length}: it is not this page's.`);
      return bytes;
    }),
  );
}

/** The variables and the files that the page's address asks for. */
function readAddress() {
  const query = new URLSearchParams(location.search);
  const [variables, script] = [[`HOME=${HOME}`], query.get("script")];
  for (const name of ["crc", "seed", "frames", "stats", "keys"].filter((it) => query.has(it))) {
    variables.push(`POCKETBLIT_${name.toUpperCase()}=${query.get(name)}`);
  }
  if (script === null) return { variables, files: [] };
  variables.push(`POCKETBLIT_REPLAY=${SCRIPT_PATH}`);
  return { variables, files: [new GameFile(SCRIPT_PATH, new TextEncoder().encode(script))] };
}

class Host {
  #terminal = new Terminal();
  #screen = new GameScreen();
  #controls = new Controls();
  /** @type {Speaker | undefined} */
  #speaker;
  /** @type {{ memory: WebAssembly.Memory, _start(): void, pocketblit_call(callback: number, argument: number): void }} */
  #program = /** @type {any} */ (undefined);
  #isOver = false;
  #hasBeenPressed = false;

  async start() {
    if (location.protocol === "file:") {
      throw new Error("A browser runs this page only from a web server, not from a file. `pocketblit serve` is one.");
    }
    /** @type {Site} */
    const site = JSON.parse(element("site").textContent);
    const [code, data] = await download(site.downloads);
    const { variables, files } = readAddress();
    let end = 0;
    for (const { path, length } of site.files) files.push(new GameFile(path, data.subarray(end, (end += length))));
    const wasi = wasiImports({
      memory: () => this.#memory,
      files: new Files(files),
      commandLine: site.commandLine,
      variables,
      print: (stream, bytes) => this.#terminal.print(stream, bytes),
    });
    const { instance } = await WebAssembly.instantiate(code, { wasi_snapshot_preview1: wasi, pocketblit: this.#imports() });
    this.#program = /** @type {any} */ (instance.exports);
    this.#enter(() => {
      this.#program._start();
      throw new Exit(0);
    });
  }

  /** It is another buffer whenever the program's memory has grown. */
  get #memory() {
    return this.#program.memory.buffer;
  }

  /** @returns {Record<string, (...parameters: number[]) => unknown>} */
  #imports() {
    return {
      open_screen: (width, height, rate) => this.#screen.open(width, height, rate),
      bind_key: (code, buttons) => this.#controls.keyboard.bind(code, buttons),
      next_buttons: () => this.#controls.changes.shift() ?? -1,
      frame_time: () => BigInt(this.#screen.timeNs),
      show: (at, count) => this.#screen.show(new Uint8ClampedArray(this.#memory, at, 4 * count)),
      start_sound: (rate, mix) => {
        this.#speaker = new Speaker(rate, (count) => this.#call(mix, count));
        if (this.#hasBeenPressed) this.#speaker.wake();
      },
      queue_sound: (at, count) => this.#speaker?.queue(new Int16Array(this.#memory, at, 2 * count)),
      animate: (step) => {
        this.#animate(step);
        throw STARTED;
      },
    };
  }

  /** @param {number} step The program's callback. It takes 1 if the page is closing. */
  #animate(step) {
    const isRunning = () => !this.#isOver && !document.hidden;
    const allowSound = () => {
      this.#hasBeenPressed = true;
      if (isRunning()) this.#speaker?.wake();
    };
    const fillSpeaker = () => isRunning() && this.#speaker?.fill();
    /** @param {number} time */
    const frame = (time) => {
      if (isRunning()) {
        this.#screen.startFrame(time);
        if (this.#controls.pollGamepads()) allowSound();
        this.#call(step, 0);
        fillSpeaker();
      }
      if (!this.#isOver) requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
    // A frame that is scrolled out of sight gets no animation frames, and its music goes on.
    setInterval(fillSpeaker, 20);
    this.#controls.listen();
    for (const press of ["keydown", "pointerup"]) addEventListener(press, allowSound);
    document.addEventListener("visibilitychange", () => {
      this.#controls.releaseAll();
      if (document.hidden) this.#speaker?.pause();
      else if (this.#hasBeenPressed) allowSound();
    });
    addEventListener("pagehide", () => this.#call(step, 1));
    showState("playing");
    // In another page's frame, keys would otherwise go to that page.
    focus();
  }

  /**
   * @param {number} callback
   * @param {number} argument
   */
  #call(callback, argument) {
    this.#enter(() => this.#program.pocketblit_call(callback, argument));
  }

  /**
   * Runs a part of the program, unless it has ended.
   * @param {() => void} part
   */
  #enter(part) {
    try {
      if (!this.#isOver) part();
    } catch (thrown) {
      if (thrown !== STARTED) this.end(thrown);
    }
  }

  /** @param {unknown} cause */
  end(cause) {
    this.#isOver = true;
    this.#speaker?.pause();
    element("notice").hidden = true;
    if (cause instanceof Exit && cause.code === 0) return showState("ended", "Thanks for playing");
    const lines = [...this.#terminal.errors];
    // A panic has said why, and then traps as "unreachable".
    const isExplained = cause instanceof Exit || lines.some((line) => line.includes("panicked"));
    if (!isExplained || lines.length === 0) lines.push(cause instanceof Error ? cause.message : String(cause));
    showState("failed", "The game has stopped", lines.join("\n"));
    if (!(cause instanceof Exit)) console.error(cause);
  }
}

const host = new Host();
onClick("again", () => location.reload());
onClick("help", (button) => button.setAttribute("aria-expanded", String(button.getAttribute("aria-expanded") !== "true")));
// The game ended when the player left, so a page that the Back button restores starts it again.
addEventListener("pageshow", (event) => event.persisted && location.reload());
host.start().catch((error) => host.end(error));
