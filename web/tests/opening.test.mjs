// Whatever is given to the page opens, and what it shares opens as it was seen.
import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { GAME, MATCH, Tab, inScratch, native, profiles, serve, writeFinderZip } from "./rig.mjs";

const profile = await profiles();
/** The match has one more round, which is refused. */
const ROUNDS = 2;

async function copied(tab, button) {
  await tab.page.evaluate(() => navigator.clipboard.writeText(""));
  await tab.page.click("#share");
  await tab.page.click(button);
  await tab.shows("Copied");
  return tab.page.evaluate(() => navigator.clipboard.readText());
}

test("a file can be picked or dropped, text can be pasted, and what was opened can be kept after a reload", async (t) => {
  const tab = await Tab.open(await profile(t));
  await (await (await tab.pick(GAME)).shows("tick")).keys("Escape");
  await (await (await (await tab.drop(MATCH)).shows("Rounds")).settled()).reload();
  await (await (await tab.choose("Your games", "Last opened")).keys("KeyK")).shows(`Kept ${ROUNDS} games`);
  assert.equal(Object.keys(await (await tab.settled()).stored("replays")).length, ROUNDS);

  await tab.page.click("#open");
  await tab.page.fill("#text", "v115@9gF8DeF8DeF8DeF8NeAgH");
  await tab.page.keyboard.press("Control+A");
  await tab.page.keyboard.press("Control+X");
  await tab.page.keyboard.insertText("rules modern <b>hello</b>");
  await tab.page.click("#open-text");
  await (await (await tab.shows("`<b>hello</b>`")).keys("Control+V")).shows("Practice");
});

test("several files, or a folder, are all imported and counted", async (t) => {
  cpSync(MATCH, inScratch("folder/inner/match.ttrm"));
  cpSync(GAME, inScratch("folder/game.replay"));
  writeFileSync(inScratch("folder/cut.ttrm"), readFileSync(MATCH).subarray(0, 900));
  writeFileSync(inScratch("folder/notes.txt"), "No game is in here.");
  const tab = await Tab.open(await profile(t));
  await (await tab.drop(GAME, inScratch("folder/notes.txt"))).shows("Kept 1 game; 0 there already; 1 refused. notes.txt: it is no game");
  await (await (await (await tab.drop(inScratch("folder"))).shows("Which is you?")).keys("Enter")).shows(`Kept ${ROUNDS} games; 1 there already; 2 refused. folder/cut.ttrm`);
  await (await tab.pick(inScratch("folder"), "#folder")).shows(`Kept 0 games; ${ROUNDS + 1} there already; 2 refused`);
  await (await (await tab.pick([GAME, MATCH])).shows(`${ROUNDS + 1} there already; 1 refused.`)).shows("Replays");
  await tab.shows("2 of 2 files", "#import-count");
  assert.equal(Object.keys(await tab.stored("replays")).length, ROUNDS + 1);
});

test("on a phone, the library's button opens the picker, a swipe scrolls the list, and a tap chooses", async (t) => {
  const scripts = Array.from({ length: 30 }, (_, seed) => inScratch(`game-${seed}.script`));
  scripts.forEach((path, seed) => writeFileSync(path, `rules modern seed ${seed} down ${seed % 15} drop`));
  const tab = await Tab.open(await profile(t, { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true }));
  await (await tab.choose("Your games", "Replays")).page.getByRole("button", { name: "Import", exact: true }).tap();
  await tab.until(() => document.querySelector("#open-dialog").open);
  await tab.page.setInputFiles("#file", scripts);
  await tab.shows("Kept 30 games");
  const devTools = await tab.page.context().newCDPSession(tab.page);
  const touch = async (type, y) => {
    const touchPoints = y ? [await tab.pointAt(100, y)].map(([x, y]) => ({ x, y })) : [];
    await devTools.send("Input.dispatchTouchEvent", { type, touchPoints });
    // A move reaches the page only with its next frame. The pause keeps the list from being flung.
    await tab.frame();
    await tab.pass(1000);
  };
  for (const [type, y] of [["touchStart", 240], ["touchMove", 180], ["touchMove", 120], ["touchEnd"]]) await touch(type, y);
  await tab.shows("Replays 6/30");
  for (const [type, y] of [["touchStart", 108], ["touchEnd"]]) await touch(type, y);
  await tab.shows("Replays 8/30");
});

test("a home that Finder has zipped opens, and replaces the settings only if the player says so", async (t) => {
  const zip = writeFinderZip(inScratch("finder.zip"), {
    "my home/": "",
    "my home/settings.toml": 'repeat_delay = "123ms"',
    "my home/replays/a.replay": readFileSync(GAME),
    "__MACOSX/my home/._settings.toml": "\0\x05\x16\x07",
    "__MACOSX/my home/replays/._a.replay": "\0\x05\x16\x07",
  });
  const tab = await Tab.open(await profile(t));
  for (const [answer, isTaken] of [["Keep my settings", false], ["Use its settings", true]]) {
    await (await tab.pick(zip)).page.getByText(answer).click();
    await tab.until(() => document.activeElement.id === "screen");
    assert.equal((await (await tab.choose("Settings")).text()).includes("123 ms"), isTaken);
  }
  assert.deepEqual(Object.keys(await (await tab.settled()).stored("replays")), ["blocktape/replays/a.replay"]);
});

test("a link opens on the side and at the moment that it was copied from, with names only if they are ticked", async (t) => {
  const [context, url] = [await profile(t, { permissions: ["clipboard-read", "clipboard-write"] }), await serve(t)];
  const tab = await (await (await (await Tab.open(context, url)).pick(MATCH)).shows("Rounds")).keys("Enter");
  assert.equal(await copied(tab, "#copy-link"), native("share", MATCH, "--round", "1", "--link", url).trim());
  await tab.page.evaluate(() => document.querySelector("#names").click());
  assert.equal(await copied(tab, "#copy-code"), native("share", MATCH, "--round", "1", "--names").trim());

  // The last line is the timeline, whose marks come when the coach has found them.
  const boards = async (tab) => (await tab.text()).trimEnd().split("\n").slice(0, -1);
  const seen = await boards(await tab.keys("KeyS ArrowRight"));
  const link = await copied(tab, "#copy-link");
  assert.match(link, /&player=2&at=/);
  assert.deepEqual(await boards(await Tab.open(context, link)), seen);
  assert.match(native("verify", link), /^1 passed/);
});

test("the address holds a link only while its game is on screen", async (t) => {
  const url = await serve(t);
  const [link, tab] = [native("share", GAME, "--link", url).trim(), await Tab.open(await profile(t), url)];
  const follow = async () => {
    await tab.page.evaluate((link) => (location.href = link), link);
    await tab.shows("tick");
  };
  await follow();
  await (await tab.reload()).shows("tick");
  await tab.page.goBack();
  await tab.shows("More modes");
  await follow();
  await (await tab.keys("Escape")).until(() => location.hash === "");
  await follow();
  await (await (await (await tab.pick(MATCH)).shows("Rounds")).reload()).shows("More modes");
  assert.equal(tab.page.url(), url);
});

test("a GIF shows the chosen stretch, and its progress", async (t) => {
  writeFileSync(inScratch("long.script"), `rules modern ${"left wait 30 right wait 30 ".repeat(20)}`);
  const tab = await (await (await Tab.open(await profile(t))).pick(inScratch("long.script"))).shows("tick");
  await tab.page.evaluate(() => {
    const words = document.querySelector("#words");
    new MutationObserver(() => (window.hasProgress ||= /GIF: \d+%/.test(words.textContent))).observe(words, { childList: true });
  });
  const frames = async () => readFileSync(await tab.save("#save-gif"), "latin1").split("\x21\xf9\x04").length - 1;
  const whole = await frames();
  await tab.keys("Digit2 KeyI Digit3 KeyO");
  const stretch = await frames();
  assert.ok(stretch > 1 && stretch < whole / 5, `${stretch} of ${whole}`);
  assert.ok(await tab.page.evaluate(() => window.hasProgress));
});
