// What surrounds the game: the page's own buttons, the state that the game is in, and notices.

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} id
 * @param {(button: HTMLElement) => void} act
 */
export function onClick(id, act) {
  element(id).addEventListener("click", () => {
    // Otherwise Enter, which is Start, would press it again.
    element(id).blur();
    act(element(id));
  });
}

/** @param {"loading" | "playing" | "ended" | "failed"} state */
export function showState(state, heading = "", details = "") {
  document.body.dataset.state = state;
  element("heading").textContent = heading;
  element("details").textContent = details;
}

/** @type {Set<string>} */
const notices = new Set();

/**
 * @param {string} text
 * @param {boolean} isShown
 */
export function showNotice(text, isShown) {
  if (notices.has(text) !== isShown) {
    notices[isShown ? "add" : "delete"](text);
    element("notice").textContent = [...notices].join(" ");
  }
}
