// The screen, the keyboard, the mouse, fingers, gamepads and sound.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { FROM_DISK, Tab, inScratch, launch, native, profiles, serve } from "./rig.mjs";

const profile = await profiles();
const firstActions = async (tab) => JSON.parse(native("log", await tab.save("#save-game"), "--json").split("\n")[0]).actions;

test("the picture fills the window, and mixes only the pixels on its edges, at any zoom", async (t) => {
  for (const zoom of [1.1, 1.25, 1.5, 3]) {
    const browser = await launch([`--force-device-scale-factor=${zoom}`, "--window-size=1301,937"]);
    t.after(() => browser.close());
    const { page } = await Tab.open(await browser.newContext({ viewport: null }));
    const scale = (await page.evaluate(() => innerHeight * devicePixelRatio)) / 375;
    const runs = await page.evaluate(async (screenshot) => {
      const image = Object.assign(new Image(), { src: `data:image/png;base64,${screenshot}` });
      await image.decode();
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      const column = new Uint32Array(context.getImageData(Math.floor(image.width * 0.45), 0, 1, image.height).data.buffer);
      const edges = [...column.keys()].filter((y) => y > 0 && column[y] !== column[y - 1]);
      return edges.slice(1).map((y, n) => y - edges[n]);
    }, (await page.screenshot()).toString("base64"));
    // A blur would leave few runs that are as long as one of the game's pixels.
    const solid = runs.filter((run) => run >= Math.floor(scale) - 1 && run > 1);
    assert.ok(runs.length > 10 && solid.length >= runs.length / 4, `${zoom}: ${runs}`);
    assert.ok(await page.$eval("canvas", (it) => it.getContext("2d").getImageData(it.width / 2, 1, 1, 1).data[3] > 0));
  }
});

test("keys go by their place, are kept from the browser, and are let go with the focus", async (t) => {
  const tab = await (await Tab.open(await profile(t))).choose("Learn", "Practice");
  const send = (type, code, key) => tab.page.evaluate(
    ([type, code, key]) => !dispatchEvent(new KeyboardEvent(type, { code, key, cancelable: true })), [type, code, key]);
  assert.deepEqual([await send("keydown", "KeyX", "ч"), await send("keydown", "ArrowDown", "ArrowDown")], [true, true]);
  await tab.page.evaluate(() => dispatchEvent(new Event("blur")));
  await (await tab.shows("Paused")).keys("Escape");
  await tab.pass(700);
  await tab.keys("Space");
  const actions = await firstActions(tab);
  assert.deepEqual([actions[0], actions[1], actions.length < 15], ["cw", "down", true]);

  await tab.keys("Escape");
  await tab.page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await tab.shows("Paused");
});

test("the mouse works the menus and paints in the editor", async (t) => {
  const tab = await Tab.open(await profile(t, { viewport: { width: 1200, height: 800 } }));
  const click = async (x, y, button) => {
    await tab.page.mouse.click(...(await tab.pointAt(x, y)), { button });
    await tab.frame();
  };
  await tab.keys("ArrowDown");
  await click(187, 110);
  await tab.shows("100 lines");
  assert.doesNotMatch(await tab.text(), /Quit/);
  await click(30, 179);
  await click(30, 95);
  await tab.page.mouse.move(...(await tab.pointAt(45, 310)));
  await tab.page.mouse.down();
  await tab.page.mouse.move(...(await tab.pointAt(95, 310)));
  await tab.page.mouse.up();
  await click(57, 310, "right");
  await tab.shows("|[]()[][][] . . . . .|");
});

test("on a phone, a link is watched and reviewed by touch, and buttons play", async (t) => {
  writeFileSync(inScratch("a.script"), "rules modern pieces OSZ drop wait 30 drop wait 30 left drop wait 30");
  const phone = await profile(t, { viewport: { width: 390, height: 750 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true });
  const tab = await Tab.open(phone, native("share", "a.script", "--link", FROM_DISK).trim());
  const tap = async (...labels) => {
    for (const name of labels) await tab.page.getByRole("button", { name, exact: true }).tap();
    return tab;
  };
  await (await tap("Review")).shows("Accuracy");
  await (await tap("OK")).shows("Options");
  await (await tap("Best")).shows("Option 1");
  await (await tap("Back", "Back", "Back")).shows("More modes");
  await tab.page.touchscreen.tap(...(await tab.pointAt(30, 179)));
  await (await tab.shows("Board editor")).page.touchscreen.tap(...(await tab.pointAt(30, 72)));
  await tap("←", "Turn ↻", "Drop", "Drop", "Undo", "Undo", "Redo");
  assert.equal(tab.page.url(), FROM_DISK);
  await (await tap("Hint")).shows("Hint: ");
  assert.deepEqual(await firstActions(tab), ["left", "cw", "drop"]);
});

test("on a phone, a newcomer plays the first lesson, and a double tap on Drop keeps its verdict", async (t) => {
  const tab = await Tab.open(await profile(t, { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true }));
  const button = (name) => tab.page.getByRole("button", { name, exact: true });
  await button("OK").tap();
  await tab.shows("Drop places it");
  for (let times = 0; times < 4; times++) await button("→").tap();
  const { x, y } = await button("Drop").boundingBox();
  for (let times = 0; times < 2; times++) await tab.page.touchscreen.tap(x + 9, y + 9).then(() => tab.frame());
  await tab.shows("★ Reach the goal");
  await button("OK").tap();
  await tab.shows("Left and right");
});

test("a hard drop leaves a trail unless the browser asks for reduced motion", async (t) => {
  const pictureAfterADrop = async (reducedMotion) => {
    const tab = await Tab.open(await profile(t, { reducedMotion }));
    await (await (await tab.keys("Enter")).shows("Move and drop")).keys("Escape");
    await (await (await tab.choose("Back")).keys("ArrowDown Enter")).shows("Fill both gaps");
    await tab.keys("Space");
    return tab.page.$eval("canvas", (it) => it.toDataURL());
  };
  const [moving, again, still] = [await pictureAfterADrop("no-preference"), await pictureAfterADrop("no-preference"), await pictureAfterADrop("reduce")];
  assert.ok(moving === again && moving !== still);
});

test("a theme that is dropped on the page is used and kept", async (t) => {
  writeFileSync(inScratch("Mine.toml"), 'background = "#102030"');
  const tab = await (await Tab.open(await profile(t))).drop(inScratch("Mine.toml"));
  const isThemed = () => {
    const canvas = document.querySelector("canvas");
    return String(canvas.getContext("2d").getImageData(canvas.width / 2, 2, 1, 1).data) === "16,32,48,255";
  };
  await (await tab.until(isThemed)).settled();
  await (await tab.reload()).until(isThemed);
});

test("music is queued with no gap in play, and stops in a pause", async (t) => {
  const context = await profile(t);
  await context.addInitScript(() => {
    window.starts = [];
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (time) {
      if (time > 0) window.starts.push(Math.round(time * 44100));
      start.call(this, time);
    };
  });
  const tab = await (await Tab.open(context)).choose("Learn", "Practice");
  await tab.until(() => window.starts.some((time, n) => time - window.starts[n - 2] === 2 * 2048));
  await (await tab.keys("Escape")).until(() => {
    const isQuiet = window.starts.length === window.before;
    window.quietFrames = isQuiet ? window.quietFrames + 1 : 0;
    window.before = window.starts.length;
    return window.quietFrames > 20;
  });
});

test("a gamepad plays, and is heard", async (t) => {
  const context = await profile(t);
  await context.addInitScript(() => {
    window.pad = { index: 0, id: "pad", mapping: "standard", buttons: Array.from({ length: 17 }, () => ({ pressed: false })), axes: [0, 0] };
    navigator.getGamepads = () => [window.pad, null];
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (time) {
      window.loudest = Math.max(window.loudest ?? 0, ...this.buffer.getChannelData(0));
      start.call(this, time);
    };
  });
  const tab = await (await Tab.open(context)).choose("Learn", "Practice");
  for (const button of [14, 1, 12]) {
    await tab.page.evaluate(async (button) => {
      for (const pressed of [true, false]) {
        window.pad.buttons[button].pressed = pressed;
        await new Promise(requestAnimationFrame);
      }
    }, button);
  }
  assert.deepEqual(await firstActions(tab), ["left", "cw", "drop"]);
  // The first sounds may have come before the browser had its speaker ready.
  await tab.keys("Escape");
  while (!((await tab.page.evaluate(() => window.loudest)) > 0.1)) await tab.keys("KeyX");

  await tab.page.evaluate(() => Object.assign(window.pad, { id: "odd pad", mapping: "" }));
  await tab.shows("does not know this gamepad's layout");
});

test("the page works where gamepads are forbidden, and About says why they do not", async (t) => {
  const tab = await Tab.open(await profile(t), await serve(t, { "Permissions-Policy": "gamepad=()" }));
  await assert.rejects(tab.page.evaluate(() => navigator.getGamepads()), /SecurityError/);
  await (await tab.choose("Learn")).shows("Practice");
  await tab.page.click("#about");
  assert.ok(await tab.page.isVisible("#no-gamepads"));
});

// The events are made up, since no real key can be sent as a Mac or a QWERTZ keyboard would send it.
test("shortcuts stay the browser's in play, go by their letter, and leave no key stuck under Cmd", async (t) => {
  const tab = await (await Tab.open(await profile(t))).choose("Learn", "Practice");
  const send = (type, code, key, modifiers) => tab.page.evaluate(
    ([type, init]) => !dispatchEvent(new KeyboardEvent(type, init)), [type, { code, key, cancelable: true, ...modifiers }]);
  const [ctrl, cmd] = [{ ctrlKey: true }, { metaKey: true }];
  for (const shortcut of [["KeyR", "r", ctrl], ["KeyR", "r", cmd], ["KeyL", "l", ctrl], ["KeyF", "f", ctrl], ["ArrowLeft", "ArrowLeft", { altKey: true }]]) {
    assert.equal(await send("keydown", ...shortcut), false, shortcut[0]);
  }
  await send("keydown", "ArrowLeft", "ArrowLeft");
  await send("keydown", "MetaLeft", "Meta", cmd);
  await send("keyup", "MetaLeft", "Meta");
  await (await tab.pass(700)).keys("Space Space");
  await send("keydown", "MetaLeft", "Meta", cmd);
  await send("keydown", "KeyY", "z", cmd);
  await send("keyup", "MetaLeft", "Meta");
  const locks = native("log", await tab.save("#save-game"), "--json").trim().split("\n");
  assert.deepEqual(locks.map((line) => JSON.parse(line).actions), [["left", "drop"]]);
});
