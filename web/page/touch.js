// The buttons for a touch screen. The game says which there are on each screen.
"use strict";

const TOUCH_BUTTONS = 15;
/** The third row takes room only on a screen that uses it. */
const FIRST_OF_THIRD_ROW = 10;

class TouchButtons {
  #box = element("touch", HTMLDivElement);
  #buttons = Array.from({ length: TOUCH_BUTTONS }, () => document.createElement("button"));
  /** @type {Map<number, number>} The place of the button that each finger holds. */
  #held = new Map();

  /**
   * @param {Game} game
   * @param {() => void} catchUp
   */
  constructor(game, catchUp) {
    this.#box.append(...this.#buttons);
    this.#box.hidden = !matchMedia("(pointer: coarse)").matches;
    if (!this.#box.hidden) game.assume_a_touch_screen();
    this.#box.oncontextmenu = (event) => event.preventDefault();
    for (const [place, button] of this.#buttons.entries()) {
      button.tabIndex = -1;
      button.onpointerdown = (event) => {
        event.preventDefault();
        catchUp();
        this.#held.set(event.pointerId, place);
        game.touch(place, true);
      };
      button.onclick = () => button.name === "type" && typeByPrompt(game);
    }
    const letGo = (/** @type {PointerEvent} */ { pointerId, pointerType }) => {
      if (pointerType === "touch") this.#box.hidden = false;
      catchUp();
      const place = this.#held.get(pointerId);
      if (place !== undefined) game.touch(place, false);
      this.#held.delete(pointerId);
    };
    addEventListener("pointerup", letGo);
    addEventListener("pointercancel", letGo);
  }

  /** @param {Game} game */
  show(game) {
    if (this.#box.hidden) return;
    const labels = game.touch_buttons();
    const hasThirdRow = labels.slice(FIRST_OF_THIRD_ROW).some(Boolean);
    this.#buttons.forEach((button, n) => {
      button.hidden = n >= FIRST_OF_THIRD_ROW && !hasThirdRow;
      const types = n === 4 && game.takes_text();
      const text = types ? "Type" : labels[n];
      if (button.textContent !== text) button.textContent = text;
      button.name = types ? "type" : "";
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
  game.key_down("Delete", undefined, false, false, false);
  game.key_up("Delete");
  for (const character of text) game.key_down("", character, false, false, false);
}
