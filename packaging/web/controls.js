// Joins the keyboard, gamepads and the buttons on a touch screen.

import { Keyboard, bitOf } from "./keyboard.js";
import { element } from "./page.js";

/** The buttons of the standard gamepad, by their numbers. A dash is a stick's click. */
const GAMEPAD_BUTTONS = "A B X Y L R L2 R2 Select Start - - Up Down Left Right".split(" ");

/**
 * The one or two directions in which a stick or a thumb points, from -1 to 1 on each axis.
 * @type {(x: number, y: number, deadZone: number) => number}
 */
function directions(x, y, deadZone) {
  const length = Math.hypot(x, y);
  if (length < deadZone) return 0;
  // A diagonal gets 30 degrees and a straight direction 60, since a thumb strays.
  const along = { Up: -y, Down: y, Left: -x, Right: x };
  return Object.entries(along).reduce((bits, [name, it]) => (it > length / 2 ? bits | bitOf(name) : bits), 0);
}

export class Controls {
  keyboard = new Keyboard();
  /** @type {number[]} What was down after each change that the game has yet to read. */
  changes = [];
  /** @type {Map<string, number>} What each key, finger and gamepad holds. */
  #sources = new Map();
  #down = 0;
  #hasGamepad = false;

  constructor() {
    document.body.classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
    addEventListener("touchstart", () => document.body.classList.add("touch"));
    addEventListener("gamepadconnected", () => (this.#hasGamepad = true));
  }

  listen() {
    this.keyboard.listen((source, buttons) => this.#hold(source, buttons));
    for (const pad of [element("left"), element("right")]) this.#followFingers(pad);
    addEventListener("blur", () => this.releaseAll());
  }

  releaseAll() {
    for (const source of this.#sources.keys()) this.#hold(source, 0);
  }

  /** Returns whether any button of a gamepad is down. */
  pollGamepads() {
    let bits = 0;
    for (const gamepad of this.#hasGamepad ? navigator.getGamepads() : []) {
      bits |= directions(gamepad?.axes[0] ?? 0, gamepad?.axes[1] ?? 0, 0.5);
      GAMEPAD_BUTTONS.forEach((name, number) => {
        if (name !== "-" && gamepad?.buttons[number]?.pressed) bits |= bitOf(name);
      });
    }
    this.#hold("gamepads", bits);
    return bits !== 0;
  }

  /**
   * @param {string} source
   * @param {number} buttons
   */
  #hold(source, buttons) {
    if (buttons) this.#sources.set(source, buttons);
    else this.#sources.delete(source);
    const down = [...this.#sources.values()].reduce((all, bits) => all | bits, 0);
    if (down === this.#down) return;
    this.changes.push((this.#down = down));
    for (const shown of document.querySelectorAll("[data-button]")) {
      shown.classList.toggle("down", (down & bitOf(shown.getAttribute("data-button") ?? "")) !== 0);
    }
  }

  /**
   * A finger may slide from one button to another. One that starts on the d-pad stays on it.
   * @param {HTMLElement} pad
   */
  #followFingers(pad) {
    const dPad = element("d-pad");
    /** @type {Map<number, boolean>} Whether each finger that is down began on the d-pad. */
    const fingers = new Map();
    /** @param {PointerEvent} event */
    const buttonsUnder = ({ pointerId, clientX: x, clientY: y }) => {
      if (fingers.get(pointerId)) {
        const { left, top, width, height } = dPad.getBoundingClientRect();
        return directions((2 * (x - left)) / width - 1, (2 * (y - top)) / height - 1, 0.2);
      }
      const name = document.elementFromPoint(x, y)?.getAttribute("data-button");
      return name ? bitOf(name) : 0;
    };
    /** @param {PointerEvent} event */
    const follow = (event) => {
      this.#hold(`finger ${event.pointerId}`, fingers.has(event.pointerId) ? buttonsUnder(event) : 0);
    };
    pad.addEventListener("pointerdown", (event) => {
      fingers.set(event.pointerId, event.target instanceof Node && dPad.contains(event.target));
      pad.setPointerCapture(event.pointerId);
      follow(event);
    });
    pad.addEventListener("pointermove", follow);
    for (const end of /** @type {const} */ (["pointerup", "pointercancel"])) {
      pad.addEventListener(end, (event) => {
        fingers.delete(event.pointerId);
        follow(event);
      });
    }
    pad.addEventListener("contextmenu", (event) => event.preventDefault());
  }
}
