// Nothing is lost in a browser, and whatever is given to the page opens.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { CHECKOUT, Tab, native, profiles, serve } from "./rig.mjs";

const profile = await profiles();
const GAME = join(CHECKOUT, "replays/released/2-played.replay");

async function gamesIn(tab) {
  await tab.choose("Your games", "Replays");
  return (await tab.text()).match(/\d\d:\d\d endless/g)?.length ?? 0;
}

test("settings and scores survive a reload, and a tab that is closed in play is under Continue", async (t) => {
  const context = await profile(t);
  const first = await Tab.open(context);
  await (await first.choose("Settings")).keys("Digit9 Digit9 Enter Escape");
  await (await first.loseAGame()).shows("Your best yet");
  await first.page.reload();
  await (await first.choose("Settings")).shows("< 99 ms >");
  await (await (await first.keys("Escape Home Enter")).started()).keys("Space Space Space");
  const second = await Tab.open(context);
  await first.page.close();
  await second.page.reload();
  await (await second.choose("Your games", "Scores")).shows(/> 1 \d{4}-/);
  await (await (await second.keys("Escape")).choose("Continue")).shows(/Any key[^]*Pieces[^\n]*\n 3 /);
});

test("two tabs lose nothing, and their home can be saved and opened elsewhere", async (t) => {
  const context = await profile(t);
  const tabs = await Promise.all([Tab.open(context), Tab.open(context)]);
  for (const tab of tabs) {
    await tab.page.bringToFront();
    await (await tab.loseAGame()).keys("Escape");
  }
  const elsewhere = await Tab.open(await profile(t));
  await tabs[0].page.bringToFront();
  await (await elsewhere.pick(await tabs[0].save("#save-home"))).shows("Took in a home");
  await elsewhere.page.bringToFront();
  assert.equal(await gamesIn(elsewhere), 2);
  await (await (await elsewhere.keys("Escape")).choose("Scores")).shows(/ 2 \d{4}-/);
});

test("if storage is refused or full, the page says so and play goes on", async (t) => {
  const refuse = () => Object.defineProperty(window, "localStorage", {
    get() {
      throw new DOMException("", "SecurityError");
    },
  });
  const fill = () => {
    for (let size = 2 ** 22, n = 0; size >= 1; n += 1) {
      try {
        localStorage.setItem(`f${n}`, "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  };
  for (const [harm, words] of [[refuse, "refuses to store"], [fill, "storage is full"]]) {
    const context = await profile(t);
    await context.addInitScript(harm);
    const tab = await Tab.open(context);
    await (await (await tab.loseAGame()).shows(words, "#status")).keys("Escape");
    assert.equal(await gamesIn(tab), 1);
    assert.match(native("verify", await tab.save("#save-game")), /^1 passed/);
  }
});

test("a file can be picked or dropped, and text can be pasted", async (t) => {
  const tab = await Tab.open(await profile(t));
  await (await (await tab.pick(GAME)).shows("Help F1")).keys("Escape");
  await tab.page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "match.ttrm"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, readFileSync(join(CHECKOUT, "tests/support/imports/match.ttrm"), "utf8"));
  await tab.shows("Rounds");

  await tab.page.click("#open");
  await tab.page.fill("#text", "v115@9gF8DeF8DeF8DeF8NeAgH");
  await tab.page.keyboard.press("Control+A");
  await tab.page.keyboard.press("Control+X");
  await tab.page.keyboard.insertText("rules modern <b>hello</b>");
  await tab.page.click("#open-text");
  await (await (await tab.shows("`<b>hello</b>`")).keys("Control+V")).shows("Practice");
});

test("a hosted page copies a link that opens the game", async (t) => {
  const context = await profile(t, { permissions: ["clipboard-read", "clipboard-write"] });
  const url = await serve(context, "https://blocktape.invalid/");
  const tab = await (await (await Tab.open(context, url)).pick(GAME)).shows("Help F1");
  await tab.page.click("#share");
  await tab.page.click("#copy-link");
  await tab.shows("Copied a link");
  assert.equal(await tab.page.evaluate(() => navigator.clipboard.readText()), native("share", GAME, "--link", url).trim());
});
