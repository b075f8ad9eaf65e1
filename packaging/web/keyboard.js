// The keyboard, by the game's own map of Linux key codes.

import { element } from "./page.js";

/** In the order of their bits. */
export const BUTTONS = "Up Down Left Right A B X Y L R Start Select L2 R2".split(" ");

/** @param {string} button */
export const bitOf = (button) => 1 << BUTTONS.indexOf(button);

/** The browser's name for each Linux key code. A dash is no key. */
const KEY_NAMES = `- Escape Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Digit0 Minus Equal Backspace Tab
  KeyQ KeyW KeyE KeyR KeyT KeyY KeyU KeyI KeyO KeyP BracketLeft BracketRight Enter ControlLeft
  KeyA KeyS KeyD KeyF KeyG KeyH KeyJ KeyK KeyL Semicolon Quote Backquote ShiftLeft Backslash
  KeyZ KeyX KeyC KeyV KeyB KeyN KeyM Comma Period Slash ShiftRight NumpadMultiply AltLeft Space CapsLock
  F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 NumLock ScrollLock Numpad7 Numpad8 Numpad9 NumpadSubtract
  Numpad4 Numpad5 Numpad6 NumpadAdd Numpad1 Numpad2 Numpad3 Numpad0 NumpadDecimal - - IntlBackslash F11 F12
  - - - - - - - NumpadEnter ControlRight NumpadDivide PrintScreen AltRight -
  Home ArrowUp PageUp ArrowLeft ArrowRight End ArrowDown PageDown Insert Delete`.split(/\s+/);

/** With Ctrl as A and W as R, playing would close the tab. Tab is how a keyboard leaves the game. */
const BROWSERS_KEYS = /^(Control|Alt|Tab)/;

/** @param {string} key */
function labelOf(key) {
  const short = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→", Escape: "Esc" }[key];
  return short ?? key.replace(/^(Key|Digit)/, "").replace(/(.+)(Left|Right)$/, "$2$1").replace(/([a-z])([A-Z\d])/g, "$1 $2");
}

export class Keyboard {
  /** @type {Map<string, number>} */
  #buttons = new Map();

  /**
   * @param {number} code
   * @param {number} buttons
   */
  bind(code, buttons) {
    if (buttons && (KEY_NAMES[code] ?? "-") !== "-") this.#buttons.set(KEY_NAMES[code], buttons);
  }

  /** @param {number} buttons */
  #keysOf(buttons) {
    return [...this.#buttons.keys()].filter((key) => this.#buttons.get(key) === buttons);
  }

  /**
   * Call it once every key is bound.
   * @param {(source: string, buttons: number) => void} hold
   */
  listen(hold) {
    for (const [key, buttons] of this.#buttons) {
      if (BROWSERS_KEYS.test(key) && this.#keysOf(buttons).length > 1) this.#buttons.delete(key);
    }
    // In full screen the browser keeps Esc.
    const ofEscape = this.#buttons.get("Escape");
    if (ofEscape && !this.#buttons.has("ShiftRight")) this.#buttons.set("ShiftRight", ofEscape);
    this.#list();

    addEventListener("keydown", (event) => {
      const buttons = this.#buttons.get(event.code);
      const isShortcut = event.metaKey || (event.ctrlKey && !this.#buttons.has("ControlLeft"));
      const isOnButton = event.target instanceof HTMLButtonElement && ["Enter", "Space"].includes(event.code);
      if (buttons && !isShortcut && !isOnButton && document.body.dataset.state === "playing") {
        event.preventDefault();
        hold(event.code, buttons);
      }
    });
    addEventListener("keyup", (event) => hold(event.code, 0));
  }

  #list() {
    /** @type {(tag: string, text: string) => HTMLElement} */
    const make = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
    for (const name of ["D-pad", "A", "B", "X", "Y", "L", "R", "L2", "R2", "Start", "Select"]) {
      const buttons = name === "D-pad" ? ["Left", "Up", "Down", "Right"] : [name];
      const labels = buttons.flatMap((button) => this.#keysOf(bitOf(button)).map(labelOf));
      const keys = make("dd", "");
      keys.append(...labels.sort((a, b) => a.length - b.length).flatMap((label) => [make("kbd", label), " "]));
      if (labels.length > 0) element("keys").append(make("dt", name.length > 2 ? name : `Button ${name}`), keys);
    }
  }
}
