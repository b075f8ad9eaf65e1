// The canvas, its scale, and the clock of its frames.

import { element, onClick } from "./page.js";

/** How far the game's clock may be from the browser's. */
const JITTER_NS = 4e6;

export class GameScreen {
  #canvas = /** @type {HTMLCanvasElement} */ (element("screen"));
  #context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d", { alpha: false }));
  #tickNs = 0;
  /** The time of this animation frame, as the game sees it. */
  timeNs = 0;

  constructor() {
    new ResizeObserver(() => this.#fit()).observe(element("room"));
    this.#followPixelRatio();
    element("full-screen").hidden = !document.fullscreenEnabled;
    onClick("full-screen", () => element("stage").requestFullscreen({ navigationUI: "hide" }));
  }

  /**
   * @param {number} width
   * @param {number} height
   * @param {number} rate
   */
  open(width, height, rate) {
    Object.assign(this.#canvas, { width, height });
    this.#tickNs = Math.floor(1e9 / rate);
    this.#fit();
  }

  /** @param {Uint8ClampedArray<ArrayBuffer>} rgba */
  show(rgba) {
    this.#context.putImageData(new ImageData(rgba, this.#canvas.width), 0, 0);
  }

  /**
   * Browsers round and blur their times. Taken as they are, some frames would get no tick and others two.
   * @param {number} milliseconds
   */
  startFrame(milliseconds) {
    const [actual, expected] = [Math.round(milliseconds * 1e6), this.timeNs + this.#tickNs];
    this.timeNs = Math.abs(actual - expected) < JITTER_NS ? expected : Math.max(actual, this.timeNs);
  }

  /** Each of the game's pixels is a whole number of the display's own, unless even one is too many. */
  #fit() {
    const { width, height, style } = this.#canvas;
    const room = element("room").getBoundingClientRect();
    const [across, down] = [room.width, room.height].map((length) => Math.round(length * devicePixelRatio));
    const largest = Math.min(across / width, down / height);
    const scale = Math.floor(largest) || largest;
    /** @param {number} pixels */
    const css = (pixels) => `${Math.floor(pixels) / devicePixelRatio}px`;
    style.width = css(width * scale);
    style.height = css(height * scale);
    style.left = css((across - width * scale) / 2);
    style.top = css((down - height * scale) / 2);
  }

  /** The ratio changes when the window moves to another display. */
  #followPixelRatio() {
    this.#fit();
    const ratio = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    ratio.addEventListener("change", () => this.#followPixelRatio(), { once: true });
  }
}
