// The page plays, verifies and reviews just as the native program does.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { CHECKOUT, FROM_DISK, GAME, MATCH, PAGE, Tab, inScratch, native, nativeInBackground, profiles } from "./rig.mjs";

const profile = await profiles();

test("a game that is played with real keys verifies natively, and nothing is asked of a server", async (t) => {
  const [context, requests] = [await profile(t), []];
  context.on("request", (request) => requests.push(request.url()));
  const tab = await Tab.open(context);
  await (await tab.choose("Sprint")).skipTheCountdown();
  await tab.page.keyboard.down("ArrowLeft");
  await tab.pass(400);
  await tab.page.keyboard.up("ArrowLeft");
  await tab.keys("Space KeyC KeyX ArrowRight Space");
  await tab.dropUntil("Game over");

  const recording = await tab.save("#save-game");
  assert.match(native("verify", recording), /^1 passed/);
  const [first, second] = native("log", recording, "--json").trim().split("\n").map((line) => JSON.parse(line).actions);
  assert.deepEqual([first[0], first[1], second], ["left", "+left", ["hold", "cw", "right", "drop"]]);
  assert.equal(readFileSync(await tab.save("#save-gif"), "latin1").slice(0, 6), "GIF89a");
  assert.deepEqual(requests.filter((url) => /^(http|ws)/.test(url)), []);
});

test("every golden game verifies in wasm, and a wrong one does not", async (t) => {
  const { page } = await Tab.open(await profile(t));
  const names = readdirSync(join(CHECKOUT, "replays"), { recursive: true })
    // A puzzle that nobody has solved does not verify.
    .filter((it) => /\.(script|replay)$/.test(it) && !it.includes("puzzles/"));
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
  assert.ok(names.filter((name) => name.startsWith("league/")).length > 50);
  assert.deepEqual(failures, ["wrong"]);
});

test("a review equals the native one, and a link shows it through the workers", async (t) => {
  const context = await profile(t);
  const games = ["sprint", "dig", "ultra"].map((mode) => {
    native("bot", `${mode}.replay`, "--mode", mode, "--pieces", "40", "--effort", "1");
    return inScratch(`${mode}.replay`);
  });
  for (const game of [...games, MATCH, GAME]) {
    const review = JSON.parse(native("review", game, "--round", "1", "--json"));
    for (const label of ["round", "player", "name"]) delete review[label];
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
  await tab.keys("Enter");
  while (!/Pending\s[^]*?\n [1-9]/.test(await tab.text())) await tab.pass(100);
  await tab.dropUntil("Review");
  const bot = JSON.parse(native("show", await tab.save("#save-game"), "--player", "2", "--json"));
  assert.ok(bot.sent > 0 && bot.winner === 2);
  await (await (await tab.keys("Escape")).choose("Learn", "Practice")).keys("KeyH");
  await tab.shows("Hint: ");
});

test("it joins a native host, and both keep the same match; over https it tries, and says why if it fails", async (t) => {
  const host = nativeInBackground("host", "--listen", "127.0.0.1:0", "--bot", "5", "--record", "host.replay");
  t.after(() => host.kill());
  const [ended, invitation] = [once(host, "exit"), String(await once(host.stdout, "data")).trim()];
  const context = await profile(t, { permissions: ["local-network-access"] });
  // The browser is handed the page for this address, so no certificate is needed.
  const secure = "https://127.0.0.1/";
  await context.route(secure, (route) => route.fulfill({ contentType: "text/html", body: readFileSync(PAGE) }));
  const refused = await Tab.open(context, `${secure}#${invitation}`);
  // Chromium lets a page reach loopback, so the refusal that other hosts get is imitated.
  await refused.page.evaluate(() => {
    window.WebSocket = function () {
      throw new DOMException("", "SecurityError");
    };
  });
  await (await (await refused.shows("Join a match")).keys("Enter")).shows("served over https");

  const tab = await (await (await Tab.open(context, `${secure}#${invitation}`)).shows("Join a match")).keys("Enter");
  await (await (await tab.shows("Level 5")).keys("Enter")).skipTheCountdown();
  await tab.dropUntil("Review");
  assert.deepEqual(await ended, [0, null]);
  assert.match(native("diff", "host.replay", await tab.save("#save-game")), /the same/);
});

test("it is under 1.8 MB gzipped", () => {
  assert.ok(gzipSync(readFileSync(PAGE)).length < 1_800_000);
});
