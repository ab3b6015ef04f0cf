// Starting the game, and the loop that runs it.
"use strict";

/** The game drops the time of a longer step, so a hidden tab goes through its time in steps like this. */
const HIDDEN_STEP_MS = 50;
const LONGEST_HIDDEN_CATCH_UP_MS = 2000;

/** @returns {Promise<WebAssembly.Module>} */
async function compileTheGame() {
  const packed = fromBase64(element("wasm", HTMLScriptElement).text) ?? "";
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

/** @param {Game} game */
function listenToTheTab(game) {
  addEventListener("blur", () => game.lose_focus());
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) return;
    game.lose_focus();
    // A phone may end a hidden tab with no further event.
    homeStorage.writeJournal();
  });
  addEventListener("beforeunload", (event) => homeStorage.refusedGames > 0 && event.preventDefault());
  addEventListener("pagehide", () => {
    game.go_to_title();
    homeStorage.writeJournal();
  });
  // A page that Back has brought out of the browser's cache has missed what other tabs stored.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}

async function main() {
  const gameScreen = new GameScreen();
  const [, module] = await Promise.all([homeStorage.open(gameScreen.firstPicture), compileTheGame()]);
  await wasm_bindgen({ module_or_path: module });
  migration.copy(homeStorage);
  const game = wasm_bindgen.Page.start();
  homeStorage.makeRoom = () => game.make_room();
  void migration.finish(homeStorage, game);
  workerPool.start(module, ({ id, steps, answer }) => game.take_report(id, steps, answer));

  let then = performance.now();
  const catchUp = () => {
    const now = performance.now();
    game.advance(now - then);
    then = now;
  };
  const [touchButtons, gamepads] = [new TouchButtons(game, catchUp), new Gamepads()];
  const [links, backupOffer] = [new Links(game), new BackupOffer()];
  new Opener(game, links);
  listenToTheKeyboard(game, catchUp);
  listenToTheMouse(game, gameScreen);
  listenForSharing(game, backupOffer);
  listenToTheTab(game);
  addEventListener("gamepaddisconnected", ({ gamepad }) => game.unplug(gamepad.index));
  for (const name of ["open", "share", "about", "backup"]) {
    element(name, HTMLButtonElement).onclick = () => {
      game.lose_focus();
      void showDialog(name);
    };
  }
  for (const dialog of document.querySelectorAll("dialog")) dialog.onclose = () => gameScreen.canvas.focus();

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
    const isInUse = document.hasFocus() && !isInADialog();
    if (isInUse) gamepads.poll(game);
    if (isInUse && homeStorage.hasNews && !game.is_live()) {
      homeStorage.hasNews = false;
      game.refresh();
    }
    if (!game.is_live()) backupOffer.show();
    if (game.take_wish_for_the_picker()) void showDialog("open");
    links.forgetIfLeft();
    gameScreen.show(game);
    speaker.queueMusic(game);
    touchButtons.show(game);
    setText("status", failure ?? homeStorage.trouble ?? "");
    requestAnimationFrame(frame);
  };
  gameScreen.canvas.focus();
  frame();
}

addEventListener("error", ({ message }) => fail(message));
addEventListener("unhandledrejection", ({ reason }) => fail(reason));
void main();
