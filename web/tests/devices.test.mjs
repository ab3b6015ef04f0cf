// The screen, the keyboard, the mouse, fingers, gamepads and sound.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { FROM_DISK, Tab, inScratch, launch, native, profiles, serve } from "./rig.mjs";

const profile = await profiles();
const firstActions = async (tab) => JSON.parse(native("log", await tab.save("#save-game"), "--json").split("\n")[0]).actions;

test("the picture is whole blocks of the device's pixels at any zoom", async (t) => {
  for (const zoom of [1.1, 1.25, 1.5, 3]) {
    const browser = await launch([`--force-device-scale-factor=${zoom}`, "--window-size=1301,937"]);
    t.after(() => browser.close());
    const { page } = await Tab.open(await browser.newContext({ viewport: null }));
    const scale = Math.floor((await page.evaluate(() => innerHeight * devicePixelRatio)) / 375);
    const runs = await page.evaluate(async (screenshot) => {
      const image = Object.assign(new Image(), { src: `data:image/png;base64,${screenshot}` });
      await image.decode();
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      const column = new Uint32Array(context.getImageData(Math.floor(image.width * 0.45), 0, 1, image.height).data.buffer);
      const edges = [...column.keys()].filter((y) => y > 0 && column[y] !== column[y - 1]);
      return edges.slice(1).map((y, n) => y - edges[n]);
    }, (await page.screenshot()).toString("base64"));
    assert.ok(scale > 1 && runs.length > 10 && runs.every((run) => run % scale === 0), `${zoom}: ${runs}`);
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
  await click(187, 87);
  await tab.shows("100 lines");
  assert.doesNotMatch(await tab.text(), /Quit/);
  await click(30, 156);
  await click(30, 72);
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
  await tab.page.touchscreen.tap(...(await tab.pointAt(30, 156)));
  await (await tab.shows("Board editor")).page.touchscreen.tap(...(await tab.pointAt(30, 48)));
  await tap("←", "↻", "Drop", "Drop", "Undo", "Undo", "Redo");
  assert.equal(tab.page.url(), FROM_DISK);
  await (await tap("Hint")).shows("Hint: ");
  assert.deepEqual(await firstActions(tab), ["left", "cw", "drop"]);
});

test("Fit fills a low window at first, and turning it off is remembered", async (t) => {
  const tab = await Tab.open(await profile(t, { viewport: { width: 1366, height: 650 } }));
  await tab.frame();
  const isPaintedToTheTop = () => tab.page.$eval("canvas", (it) => it.getContext("2d").getImageData(it.width / 2, 1, 1, 1).data[3] > 0);
  assert.equal(await isPaintedToTheTop(), true);
  await tab.page.click("#fit");
  await tab.page.reload();
  await (await tab.shows("Sprint")).frame();
  assert.equal(await isPaintedToTheTop(), false);
});

test("a gamepad plays, and is heard", async (t) => {
  const context = await profile(t);
  await context.addInitScript(() => {
    window.pad = { index: 0, id: "pad", mapping: "standard", buttons: Array.from({ length: 17 }, () => ({ pressed: false })), axes: [0, 0] };
    navigator.getGamepads = () => [window.pad, null];
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function () {
      window.loudest = Math.max(window.loudest ?? 0, ...this.buffer.getChannelData(0));
      start.call(this);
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
