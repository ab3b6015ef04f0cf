// The buttons for a touch screen. The game says which there are on each screen.
"use strict";

const TOUCH_BUTTONS = 10;

class TouchButtons {
  #box = element("touch", HTMLDivElement);
  #buttons = Array.from({ length: TOUCH_BUTTONS }, () => document.createElement("button"));
  /** @type {Map<number, string>} The key that each finger holds, which may no longer be its button's. */
  #held = new Map();

  /**
   * @param {Game} game
   * @param {() => void} catchUp
   */
  constructor(game, catchUp) {
    this.#box.append(...this.#buttons);
    this.#box.hidden = !matchMedia("(pointer: coarse)").matches;
    this.#box.oncontextmenu = (event) => event.preventDefault();
    for (const button of this.#buttons) {
      button.tabIndex = -1;
      button.onpointerdown = (event) => {
        event.preventDefault();
        catchUp();
        this.#held.set(event.pointerId, button.value);
        game.touch(button.value, true);
      };
      button.onclick = () => button.name === "type" && typeByPrompt(game);
    }
    const letGo = (/** @type {PointerEvent} */ { pointerId, pointerType }) => {
      if (pointerType === "touch") this.#box.hidden = false;
      catchUp();
      game.touch(this.#held.get(pointerId) ?? "", false);
      this.#held.delete(pointerId);
    };
    addEventListener("pointerup", letGo);
    addEventListener("pointercancel", letGo);
  }

  /** @param {Game} game */
  show(game) {
    if (this.#box.hidden) return;
    const labelsAndKeys = game.touch_buttons();
    this.#buttons.forEach((button, n) => {
      const [label, key] = labelsAndKeys.slice(2 * n);
      const types = n === 4 && game.takes_text();
      const text = types ? "Type" : key && label;
      if (button.textContent !== text) button.textContent = text;
      Object.assign(button, { value: key, name: types ? "type" : "" });
    });
  }
}

/**
 * A phone shows its keyboard only for a field of the browser's own.
 * @param {Game} game
 */
function typeByPrompt(game) {
  const text = prompt("Type it here");
  if (text === null) return;
  game.touch("Delete", true);
  game.touch("Delete", false);
  for (const character of text) game.key_down("", character, false);
}
