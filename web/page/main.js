// Starting the game, and the loop that runs it.
"use strict";

/** The game drops the time of a longer step, so a hidden tab goes through its time in steps like this. */
const HIDDEN_STEP_MS = 50;
const LONGEST_HIDDEN_CATCH_UP_MS = 2000;

/** @returns {Promise<WebAssembly.Module>} */
async function compileTheGame() {
  const text = atob(element("wasm", HTMLScriptElement).text);
  const packed = new Uint8Array(text.length);
  for (let n = 0; n < text.length; n += 1) packed[n] = text.charCodeAt(n);
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

async function main() {
  const gameScreen = new GameScreen();
  const module = await compileTheGame();
  await wasm_bindgen({ module_or_path: module });
  const game = wasm_bindgen.Page.start();
  workerPool.start(module, ({ id, steps, answer }) => game.hear(id, steps, answer));

  let then = performance.now();
  const catchUp = () => {
    const now = performance.now();
    game.advance(now - then);
    then = now;
  };
  const touchButtons = new TouchButtons(game, catchUp);
  listenToTheKeyboard(game, catchUp);
  listenToTheMouse(game, gameScreen);
  listenForFiles(game);
  addEventListener("gamepaddisconnected", ({ gamepad }) => game.unplug(gamepad.index));
  addEventListener("blur", () => game.lose_focus());
  document.addEventListener("visibilitychange", () => document.hidden && game.lose_focus());
  addEventListener("pagehide", () => game.close());
  addEventListener("beforeunload", (event) => game.has_unstored_games() && event.preventDefault());

  // A hidden tab gets no frames, but a match across a network cannot pause.
  const keepTheMatchGoing = () => {
    if (!document.hidden || !sockets.isInUse) return;
    then = Math.max(then, performance.now() - LONGEST_HIDDEN_CATCH_UP_MS);
    for (; then + HIDDEN_STEP_MS < performance.now(); then += HIDDEN_STEP_MS) game.advance(HIDDEN_STEP_MS);
    catchUp();
  };
  sockets.onMessage = keepTheMatchGoing;
  setInterval(keepTheMatchGoing, 250);

  const frame = () => {
    catchUp();
    if (document.hasFocus() && !isInADialog()) pollGamepads(game);
    gameScreen.show(game);
    touchButtons.show(game);
    // Otherwise a reload would go back to the game that was linked to.
    if (location.hash && game.is_live()) history.replaceState(null, "", location.href.split("#")[0]);
    setText("status", failure ?? game.storage_trouble() ?? "");
    requestAnimationFrame(frame);
  };
  gameScreen.canvas.focus();
  frame();
}

addEventListener("error", ({ message }) => fail(message));
addEventListener("unhandledrejection", ({ reason }) => fail(reason));
void main();
