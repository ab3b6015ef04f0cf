// Nothing is lost in a browser's storage.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { CHECKOUT, FROM_DISK, GAME, Tab, inScratch, native, profiles, serve, writeFinderZip } from "./rig.mjs";

const profile = await profiles();
const RELEASE_3 = JSON.parse(readFileSync(join(CHECKOUT, "replays/released/browser-storage-1.json")));
const RELEASE_4 = JSON.parse(readFileSync(join(CHECKOUT, "replays/released/browser-storage-2.json")));
const countOf = async (tab, folder) => Object.keys(await tab.stored(folder)).length;

/** Returns a zip of a home with this many games, each made as long as `padding` by a comment. */
function homeOf(count, padding = 0) {
  const script = (n) => `# ${randomBytes(padding / 2).toString("hex")}\nrules modern seed ${n} ${"drop ".repeat(9)}`;
  const games = Array.from({ length: count }, (_, n) => [`replays/${n}.script`, script(n)]);
  return writeFinderZip(inScratch(`home-${count}.zip`), { "home.json": "{}", ...Object.fromEntries(games) });
}

/** Opens a tab in which the database never finishes a write, as if the disk were very slow. */
async function openWithStalledWrites(context, url = FROM_DISK) {
  const page = await context.newPage();
  await page.addInitScript(() => {
    IDBTransaction.prototype.commit = function () {
      window.isStalled = true;
      const keepBusy = () => (this.objectStore("stamps").count().onsuccess = keepBusy);
      keepBusy();
    };
  });
  return Tab.open({ newPage: () => page }, url);
}

async function crash(tab) {
  const [devTools, crashed] = [await tab.page.context().newCDPSession(tab.page), tab.page.waitForEvent("crash")];
  devTools.send("Page.crash").catch(() => {});
  await crashed;
  await tab.page.close();
}

/** Fills local storage as release 3 did, from a page of the same origin that does not run the game. */
async function plantOldHome(context, url, items) {
  const page = await context.newPage();
  await page.route("**/blank", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto(`${url}blank`);
  await page.evaluate((items) => void Object.assign(localStorage, items), items);
  return page;
}

test("settings and scores survive a reload", async (t) => {
  const tab = await Tab.open(await profile(t));
  await (await tab.choose("Settings")).keys("Digit9 Digit9 Enter Escape");
  await (await (await tab.loseAGame()).shows("Your best yet")).reload();
  await (await (await tab.choose("Settings")).shows("< 99 ms >")).keys("Escape");
  await (await tab.choose("Your games", "Scores")).shows(/> ?1 /);
});

test("a game in play is offered by another tab only once its own tab has closed or crashed", async (t) => {
  for (const end of [(tab) => tab.page.close(), crash]) {
    const context = await profile(t);
    const [first, second] = [await Tab.open(context), await Tab.open(context)];
    await (await (await (await first.choose("Sprint")).skipTheCountdown()).keys("Space Space Space")).settled();
    await second.choose("Your games");
    await second.until(() => homeStorage.filesUnder("blocktape/replays").length === 1 && !homeStorage.hasNews);
    await second.shows("no game");
    await end(first);
    await (await (await second.shows(/Continue +sprint/)).choose("Continue")).shows(/Any key[^]*Pieces[^\n]*\n 3 /);
  }
});

test("a game is whole even if its tab closes before the database has any of it", async (t) => {
  const context = await profile(t);
  const first = await openWithStalledWrites(context);
  await (await (await first.choose("Sprint")).skipTheCountdown()).keys("Space Space Space");
  await first.page.close();
  const second = await (await Tab.open(context)).shows("1 to continue");
  await (await second.choose("Your games", "Continue")).shows(/Any key[^]*Pieces[^\n]*\n 3 /);
  await second.until(() => localStorage.length === 0);
});

test("two tabs that start together lose nothing, and a backup is offered until it is saved", async (t) => {
  const context = await profile(t);
  await context.addInitScript(() => (navigator.storage.persist = async () => !(window.wasAsked = true)));
  const tabs = await Promise.all([Tab.open(context), Tab.open(context)]);
  assert.equal(await tabs[0].page.isVisible("#backup"), false);
  for (const tab of tabs) await (await (await tab.loseAGame()).keys("Escape")).settled();
  await (await tabs[0].choose("Your games", "Scores")).shows(/ 2 \S/);
  await tabs[0].page.click("#backup");
  const [download] = await Promise.all([tabs[0].page.waitForEvent("download"), tabs[0].page.click("#save-backup")]);
  await tabs[0].until(() => window.wasAsked && document.querySelector("#backup").hidden);

  await download.saveAs(inScratch("backup.zip"));
  const elsewhere = await (await (await Tab.open(await profile(t))).pick(inScratch("backup.zip"))).shows("2 new games");
  await (await elsewhere.choose("Your games", "Scores")).shows(/ 2 \S/);
});

test("release 3's storage is moved whole, though the tab dies during the write and again before the clearing", async (t) => {
  const [context, url] = [await profile(t), await serve(t)];
  const blank = await plantOldHome(context, url, { ...RELEASE_3, "blocktape/replays/empty.replay": "", other: "kept" });
  const itemsLeft = () => blank.evaluate(() => localStorage.length);

  await crash(await (await openWithStalledWrites(context, url)).until(() => window.isStalled));
  assert.equal(await itemsLeft(), Object.keys(RELEASE_3).length + 2);

  const page = await context.newPage();
  await page.addInitScript(() => (Storage.prototype.removeItem = () => (window.isClearing = true)));
  await crash(await (await Tab.open({ newPage: () => page }, url)).until(() => window.isClearing));

  const tab = await (await Tab.open(context, url)).until(() => Object.keys(localStorage).join() === "other");
  await (await (await tab.reload()).shows("1 to continue")).settled();
  const recordings = Object.entries(RELEASE_3).filter(([path]) => path.endsWith(".replay"));
  assert.deepEqual(await tab.stored("replays"), Object.fromEntries(recordings.map(([path, text]) => [path, atob(text).length])));
  await (await (await tab.choose("Settings")).shows("168 ms")).keys("Escape");
  await (await (await tab.choose("Your games", "Replays")).keys("ArrowDown")).shows("best #1");
});

test("release 4's database opens with its settings, scores and stars", async (t) => {
  const [context, url] = [await profile(t), await serve(t)];
  const blank = await plantOldHome(context, url, {});
  await blank.evaluate(({ stamps, files }) => new Promise((done) => {
    const request = indexedDB.open("blocktape", 1);
    request.onupgradeneeded = () => {
      const [stampStore, fileStore] = ["stamps", "files"].map((name) => request.result.createObjectStore(name));
      for (const [path, stamp] of Object.entries(stamps)) stampStore.put(stamp, path);
      for (const [path, text] of Object.entries(files)) fileStore.put(Uint8Array.from(atob(text), (it) => it.charCodeAt(0)), path);
    };
    request.onsuccess = () => done(request.result.close());
  }), RELEASE_4);
  const tab = await Tab.open(context, url);
  await (await (await tab.choose("Settings")).shows("< 99 ms >")).keys("Escape");
  await (await (await tab.choose("Learn", "Course")).shows("3 of 99 stars")).keys("Escape Escape");
  await (await tab.choose("Your games", "Scores")).shows(/> ?1 /);
});

test("a home that release 3 makes after the move is merged, and its settings are only offered", async (t) => {
  const [context, url] = [await profile(t), await serve(t)];
  await (await (await (await Tab.open(context, url)).loseAGame()).settled()).page.close();
  await plantOldHome(context, url, RELEASE_3);
  const tab = await Tab.open(context, url);
  await tab.page.getByText("Keep my settings").click();
  await tab.until(() => localStorage.length === 0);
  assert.equal(await countOf(tab, "replays"), 3);
  assert.doesNotMatch(await (await tab.choose("Settings")).text(), /168 ms/);
});

test("a home too large for local storage is all there after a reload, and the title waits for few of its games", async (t) => {
  const context = await profile(t);
  const tab = await (await (await Tab.open(context)).pick(homeOf(846, 8000))).shows("846 new games");
  await (await tab.settled()).page.addInitScript(() => {
    const get = IDBObjectStore.prototype.get;
    window.readBeforeTheTitle = 0;
    IDBObjectStore.prototype.get = function (path) {
      if (this.name === "files" && !document.querySelector("#words").textContent) window.readBeforeTheTitle += 1;
      return get.call(this, path);
    };
  });
  await tab.reload();
  assert.ok((await tab.page.evaluate(() => window.readBeforeTheTitle)) < 70);
  await (await (await tab.settled()).choose("Your games", "Replays")).shows("846");
  assert.ok(Object.values(await tab.stored("replays")).every((size) => size > 8000));
  await (await tab.keys("End Enter")).shows("tick");
});

test("a full storage keeps games whole or not at all, counts the rest, and stores them once there is room", async (t) => {
  const [context, url] = [await profile(t), await serve(t)];
  const blank = await plantOldHome(context, url, {});
  const devTools = await context.newCDPSession(blank);
  const setQuota = (quotaSize) => devTools.send("Storage.overrideQuotaForOrigin", { origin: new URL(url).origin, quotaSize });
  await setQuota(600_000);
  const tab = await (await (await Tab.open(context, url)).pick(homeOf(40, 30_000))).shows("did not fit", "#status");
  const sizes = Object.values(await (await tab.settled()).stored("replays"));
  assert.ok(sizes.length > 0 && sizes.every((size) => size > 30_000), `${sizes}`);
  await tab.shows(`full. ${40 - sizes.length} games did not fit`, "#status");

  await setQuota(100_000_000);
  await tab.shows(/^$/, "#status");
  assert.equal(await countOf(tab, "replays"), 40);
});

// Chromium frees the room of a deleted file only later, so this storage is an imitation with room for two recordings.
test("undelete works after a reload, and the trash gives way when room is short", async (t) => {
  const tab = await (await (await Tab.open(await profile(t))).pick(homeOf(2))).shows("2 new games");
  await (await (await (await tab.choose("Your games", "Replays")).keys("Delete Enter")).settled()).reload();
  await (await (await tab.choose("Your games", "Replays")).keys("KeyU")).shows("Brought back 1 game");
  await (await tab.keys("Delete Enter Escape Escape")).settled();
  await tab.page.evaluate(() => {
    const write = Database.prototype.write;
    Database.prototype.write = async function (changes, durability) {
      const after = [...new Map([...(await this.list()), ...changes])].filter(([path, file]) => file && /\.(script|replay)$/.test(path));
      if (after.length > 2) throw new DOMException("", "QuotaExceededError");
      return write.call(this, changes, durability);
    };
  });
  await (await (await (await tab.pick(GAME)).shows("tick")).keys("KeyK")).shows("trash was erased");
  await (await tab.settled()).shows(/^$/, "#status");
  assert.deepEqual([await countOf(tab, "replays"), await countOf(tab, "trash")], [2, 0]);
});

test("if all storage is refused, the page says so and play goes on", async (t) => {
  const context = await profile(t);
  await context.addInitScript(() => {
    const get = () => {
      throw new DOMException("", "SecurityError");
    };
    Object.defineProperties(window, { localStorage: { get }, indexedDB: { get } });
  });
  const tab = await (await (await Tab.open(context)).loseAGame()).shows("refuses to store anything. 1 game", "#status");
  await (await tab.keys("Escape")).choose("Your games", "Replays");
  assert.match(native("verify", await tab.save("#save-game")), /^1 passed/);
});
