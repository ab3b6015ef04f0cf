// The keyboard, the mouse, a finger on the picture, and gamepads.
"use strict";

/** The wheel must turn this many pixels to move a menu by one line. */
const WHEEL_STEP = 50;

/**
 * @param {Game} game
 * @param {() => void} catchUp Brings the game's clock up to now, so that a key gets its true time.
 */
function listenToTheKeyboard(game, catchUp) {
  /** @type {Set<string>} */
  const held = new Set();
  /** @param {string} code */
  const release = (code) => {
    held.delete(code);
    game.key_up(code);
  };
  addEventListener("keydown", (event) => {
    const isOnAButton = event.target instanceof HTMLButtonElement && ["Enter", "Space", "Tab"].includes(event.code);
    // Tab is a key of the game, so Shift-Tab is the way from a menu to the page's buttons.
    const mayLeave = event.shiftKey && event.code === "Tab" && !game.is_live();
    if (isInADialog() || isOnAButton || mayLeave) return;
    catchUp();
    const typed = [...event.key].length === 1 ? event.key : undefined;
    // AltGr types characters, though Windows reports it as Ctrl and Alt.
    const [ctrl, alt] = [event.ctrlKey, event.altKey].map((isDown) => isDown && !event.getModifierState("AltGraph"));
    if (game.key_down(event.code, typed, ctrl, alt, event.metaKey)) event.preventDefault();
    // A Mac reports the release of no key but a modifier while Cmd is down, so the others are let go now.
    if (!/^(Shift|Control|Alt|Meta)/.test(event.code)) held.add(event.code);
    if (event.metaKey) held.forEach(release);
  });
  addEventListener("keyup", (event) => {
    catchUp();
    release(event.code);
  });
}

/**
 * @param {Game} game
 * @param {GameScreen} gameScreen
 */
function listenToTheMouse(game, gameScreen) {
  const { canvas } = gameScreen;
  const isAFinger = (/** @type {PointerEvent} */ event) => event.pointerType === "touch" && event.isPrimary;
  let turned = 0;
  canvas.onpointerdown = (event) => {
    if (isAFinger(event)) game.put_finger_down(...gameScreen.pointOf(event));
    else if (event.button !== 1) game.point(event.button, ...gameScreen.pointOf(event));
  };
  canvas.onpointermove = (event) => {
    if (isAFinger(event)) game.move_finger(...gameScreen.pointOf(event));
    else if (event.buttons && event.isPrimary) game.point(undefined, ...gameScreen.pointOf(event));
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (isAFinger(event)) game.lift_finger();
  };
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onwheel = (event) => {
    // With Ctrl, the wheel zooms the page.
    if (event.ctrlKey) return;
    turned += event.deltaY;
    if (Math.abs(turned) < WHEEL_STEP) return;
    game.turn_the_wheel(turned < 0);
    turned = 0;
  };
}

class Gamepads {
  #areAllowed = true;
  /** @type {Set<string>} The pads of unknown layout that the player has been told of. */
  #unknown = new Set();

  /** @param {Game} game */
  poll(game) {
    for (const pad of this.#connected()) {
      const buttons = pad.buttons.slice(0, 16).reduce((bits, button, n) => bits | (Number(button.pressed) << n), 0);
      // The first press of a pad of unknown layout could mean anything, so it only brings the explanation.
      if (pad.mapping === "standard" || this.#unknown.has(pad.id)) {
        game.pad(pad.index, buttons, pad.axes[0] ?? 0, pad.axes[1] ?? 0);
      } else if (buttons === 0) {
        this.#unknown.add(pad.id);
        game.warn("The browser does not know this gamepad's layout. Give each move its button in Settings.");
      }
    }
  }

  /** @returns {Gamepad[]} */
  #connected() {
    try {
      return this.#areAllowed ? navigator.getGamepads().filter((pad) => pad !== null) : [];
    } catch {
      // A frame's permissions policy can forbid gamepads, and a page served over plain http may have none.
      this.#areAllowed = false;
      element("no-gamepads", HTMLElement).hidden = false;
      return [];
    }
  }
}
