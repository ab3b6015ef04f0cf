// The page plays, verifies and reviews just as the native program does.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { CHECKOUT, FROM_DISK, PAGE, Tab, inScratch, native, nativeInBackground, profiles, serve } from "./rig.mjs";

const profile = await profiles();

test("a game that is played with real keys verifies natively, and nothing is asked of a server", async (t) => {
  const [context, requests] = [await profile(t), []];
  context.on("request", (request) => requests.push(request.url()));
  const tab = await Tab.open(context);
  await (await tab.keys("Enter")).started();
  await tab.page.keyboard.down("ArrowLeft");
  await tab.page.waitForTimeout(400);
  await tab.page.keyboard.up("ArrowLeft");
  await tab.keys("Space KeyC KeyX ArrowRight Space");
  while (!(await tab.text()).includes("Game over")) await tab.keys("Space");

  const recording = await tab.save("#save-game");
  assert.match(native("verify", recording), /^1 passed/);
  const [first, second] = native("log", recording, "--json").trim().split("\n").map((line) => JSON.parse(line).actions);
  assert.deepEqual([first[0], first[1], second], ["left", "+left", ["hold", "cw", "right", "drop"]]);
  assert.equal(readFileSync(await tab.save("#save-gif"), "latin1").slice(0, 6), "GIF89a");
  assert.deepEqual(requests.filter((url) => /^(http|ws)/.test(url)), []);
});

test("every golden game verifies in wasm, and a wrong one does not", async (t) => {
  const { page } = await Tab.open(await profile(t));
  const names = readdirSync(join(CHECKOUT, "replays"), { recursive: true }).filter((it) => /\.(script|replay)$/.test(it));
  const files = names.map((name) => [name, readFileSync(join(CHECKOUT, "replays", name), "base64")]);
  const failures = await page.evaluate((files) => files.flatMap(([name, file]) => {
    try {
      wasm_bindgen.verify(Uint8Array.from(atob(file), (it) => it.charCodeAt(0)));
      return [];
    } catch {
      return [name];
    }
  }), [...files, ["wrong", btoa("expect score 1")]]);
  assert.ok(names.length > 100);
  assert.deepEqual(failures, ["wrong"]);
});

test("a review equals the native one, and a link shows it through the workers", async (t) => {
  const context = await profile(t);
  const games = ["sprint", "dig", "ultra"].map((mode) => {
    native("bot", `${mode}.replay`, "--mode", mode, "--pieces", "40", "--effort", "1");
    return inScratch(`${mode}.replay`);
  });
  for (const game of [...games, join(CHECKOUT, "tests/support/imports/match.ttrm"), join(CHECKOUT, "replays/released/2-played.replay")]) {
    const review = JSON.parse(native("review", game, "--json"));
    const tab = await Tab.open(context, native("share", game, "--link", FROM_DISK).trim());
    await (await (await tab.shows("tick")).keys("KeyV")).shows(new RegExp(`Accuracy +${review.accuracy.toFixed(1)}`));
    const inWasm = await tab.page.evaluate((file) => wasm_bindgen.review_json(new Uint8Array(file)), [...readFileSync(game)]);
    assert.deepEqual(JSON.parse(inWasm), review);
    await tab.page.close();
  }
});

test("the bot in a worker wins a match, and gives a hint", async (t) => {
  const tab = await Tab.open(await profile(t));
  await (await tab.choose("Versus")).keys(Array(9).fill("ArrowRight").join(" "));
  await (await tab.keys("Enter")).shows(/Pending\s[^]*?\n [1-9]/);
  while (!(await tab.text()).includes("Review")) await tab.keys("Space");
  const bot = JSON.parse(native("show", await tab.save("#save-game"), "--player", "2", "--json"));
  assert.ok(bot.sent > 0 && bot.winner === 2);
  await tab.page.waitForTimeout(1100);
  await (await (await tab.keys("Escape")).choose("Learn", "Practice")).keys("KeyH");
  await tab.shows("Hint: ");
});

test("it joins a native host, and both keep the same match; over https it says why not", async (t) => {
  const host = nativeInBackground("host", "--listen", "127.0.0.1:0", "--bot", "5", "--record", "host.replay");
  t.after(() => host.kill());
  const [ended, invitation] = [once(host, "exit"), String(await once(host.stdout, "data")).trim()];
  const context = await profile(t);
  const join = async (url) => {
    const tab = await Tab.open(context, `${url}#${invitation}`);
    return (await tab.shows("Join a match")).keys("Enter");
  };
  await (await join(await serve(context, "https://blocktape.invalid/"))).shows("https");

  const tab = await join(FROM_DISK);
  await (await (await tab.shows("Level 5")).keys("Enter")).started();
  while (!(await tab.text()).includes("Review")) await tab.keys("Space");
  assert.deepEqual(await ended, [0, null]);
  assert.match(native("diff", "host.replay", await tab.save("#save-game")), /the same/);
});

test("it is under 1.5 MB gzipped", () => {
  assert.ok(gzipSync(readFileSync(PAGE)).length < 1_500_000);
});
