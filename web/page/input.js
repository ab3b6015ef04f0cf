// The keyboard, the mouse and gamepads.
"use strict";

/** The wheel must turn this many pixels to move a menu by one line. */
const WHEEL_STEP = 50;

/**
 * @param {Game} game
 * @param {() => void} catchUp Brings the game's clock up to now, so that a key gets its true time.
 */
function listenToTheKeyboard(game, catchUp) {
  addEventListener("keydown", (event) => {
    const isOnAButton = event.target instanceof HTMLButtonElement && ["Enter", "Space", "Tab"].includes(event.code);
    // Tab is a key of the game, so Shift-Tab is the way from a menu to the page's buttons.
    const mayLeave = event.shiftKey && event.code === "Tab" && !game.is_live();
    if (isInADialog() || isOnAButton || mayLeave) return;
    catchUp();
    const isAShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    const typed = [...event.key].length === 1 ? event.key : undefined;
    if (game.key_down(event.code, typed, isAShortcut)) event.preventDefault();
    // A Mac does not report that a key was let go while Cmd was down.
    if (event.metaKey && event.key !== "Meta") game.key_up(event.code);
  });
  addEventListener("keyup", (event) => {
    catchUp();
    game.key_up(event.code);
  });
}

/**
 * @param {Game} game
 * @param {GameScreen} gameScreen
 */
function listenToTheMouse(game, gameScreen) {
  const { canvas } = gameScreen;
  let turned = 0;
  canvas.onpointerdown = (event) => {
    if (event.button !== 1) game.point(event.button, ...gameScreen.pointOf(event));
  };
  canvas.onpointermove = (event) => {
    if (event.buttons) game.point(undefined, ...gameScreen.pointOf(event));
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

/** @param {Game} game */
function pollGamepads(game) {
  // A page that is served over plain http may have no gamepads.
  for (const pad of navigator.getGamepads?.() ?? []) {
    if (!pad) continue;
    const buttons = pad.buttons.slice(0, 16).reduce((bits, button, n) => bits | (Number(button.pressed) << n), 0);
    game.pad(pad.index, buttons, pad.axes[0] ?? 0, pad.axes[1] ?? 0);
  }
}
