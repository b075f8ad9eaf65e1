// Plays the mixer's frames as short pieces, each scheduled to start on the sample after the last.
// That needs no thread, no shared memory and no secure origin. The context has the mixer's own rate,
// so the browser resamples the joined stream and not each piece.

import { showNotice } from "./page.js";

/** How far ahead the queue is filled, in seconds. A gap makes it longer, up to the second figure. */
const [FIRST_LEAD, LONGEST_LEAD] = [0.09, 0.3];
/** A piece that is scheduled any closer may start late. */
const MARGIN = 0.02;
const PIECE_FRAMES = 256;

export class Speaker {
  /** @type {AudioContext | undefined} */
  #context;
  #lead = FIRST_LEAD;
  /** The frame of the context's clock at which the queue ends, or 0 if nothing has been queued. */
  #end = 0;
  /** Until sound is allowed: the time up to which the mixer has run, in milliseconds. */
  #skippedTo = performance.now();
  #rate;
  #mix;

  /**
   * @param {number} rate
   * @param {(count: number) => void} mix Passes that many frames to `queue`.
   */
  constructor(rate, mix) {
    this.#rate = rate;
    this.#mix = mix;
  }

  /** Browsers allow sound only once the player has pressed something. */
  wake() {
    this.#context ??= new AudioContext({ sampleRate: this.#rate });
    this.#context.resume();
  }

  pause() {
    this.#context?.suspend();
  }

  fill() {
    const [context, rate] = [this.#context, this.#rate];
    showNotice("Press a key or tap for sound.", context?.state !== "running" && this.#end === 0);
    if (context?.state !== "running") return this.#skip();
    const now = context.currentTime * rate;
    if (this.#end <= now) {
      if (this.#end > 0) this.#lead = Math.min(1.5 * this.#lead, LONGEST_LEAD);
      this.#end = Math.ceil(now + MARGIN * rate);
    }
    const pieces = Math.ceil((now + this.#lead * rate - this.#end) / PIECE_FRAMES);
    if (pieces > 0) this.#mix(pieces * PIECE_FRAMES);
  }

  /** @param {Int16Array} samples Left and right in turn. */
  queue(samples) {
    const context = this.#context;
    if (context?.state !== "running") return;
    const buffer = context.createBuffer(2, samples.length / 2, this.#rate);
    for (const side of [0, 1]) {
      const levels = buffer.getChannelData(side);
      for (let frame = 0; frame < levels.length; frame++) levels[frame] = samples[2 * frame + side] / 32768;
    }
    const piece = new AudioBufferSourceNode(context, { buffer });
    piece.connect(context.destination);
    piece.start(this.#end / this.#rate);
    this.#end += buffer.length;
  }

  /** Before the first press the mixer still keeps time, so that old effects do not all play at once. */
  #skip() {
    if (this.#context) return;
    const now = performance.now();
    this.#mix(Math.round(Math.min((now - this.#skippedTo) / 1000, LONGEST_LEAD) * this.#rate));
    this.#skippedTo = now;
  }
}
