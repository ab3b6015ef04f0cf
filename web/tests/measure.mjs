// `make measure-web`: how soon the title shows, and a review's time over the native one's.
// usage: measure.mjs [GAME]. With no game, the bot plays a weak sprint.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { FROM_DISK, PAGE, inScratch, launch, native } from "./rig.mjs";

const RUNS = 7;
const game = process.argv[2] ? resolve(process.argv[2]) : inScratch("sprint.replay");
if (!process.argv[2]) native("bot", game, "--mode", "sprint", "--effort", "1");
const code = native("share", game).trim();

function watchTheWords() {
  window.whenShown = (text) => new Promise((done) => {
    const look = () => document.querySelector("#words")?.textContent.includes(text) && done(performance.now());
    new MutationObserver(look).observe(document, { childList: true, subtree: true });
  });
  window.titleTime = window.whenShown("Sprint");
}

async function review(code) {
  const press = (code) => ["keydown", "keyup"].forEach((type) => dispatchEvent(new KeyboardEvent(type, { code })));
  const clipboardData = new DataTransfer();
  clipboardData.setData("text", code);
  const [start, done] = [performance.now(), window.whenShown("Accuracy")];
  dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  press("KeyV");
  let [longest, last, isDone] = [0, performance.now(), false];
  void done.then(() => (isDone = true));
  while (!isDone) {
    await new Promise(requestAnimationFrame);
    [longest, last] = [Math.max(longest, performance.now() - last), performance.now()];
  }
  return { page: (await done) - start, longest };
}

const runs = [];
for (let run = 0; run < RUNS; run += 1) {
  const browser = await launch();
  const context = await browser.newContext();
  await context.addInitScript(watchTheWords);
  const page = await context.newPage();
  await page.goto(FROM_DISK);
  const title = await page.evaluate(() => window.titleTime);
  await page.waitForTimeout(1000);
  const times = await page.evaluate(review, code);
  await browser.close();
  // A browser goes on using the processor for a moment after it is closed.
  await setTimeout(1000);
  const start = performance.now();
  native("review", game);
  runs.push({ title, ...times, native: performance.now() - start });
}
const median = (name) => runs.map((run) => run[name]).sort((a, b) => a - b)[(RUNS - 1) / 2];
console.log(`page-gzipped-kb ${Math.round(gzipSync(readFileSync(PAGE)).length / 1000)}`);
console.log(`title-ms ${median("title").toFixed(0)}`);
console.log(`review-vs-native ${(median("page") / median("native")).toFixed(1)}, of ${median("native").toFixed(0)} ms`);
console.log(`longest-frame-ms ${median("longest").toFixed(0)}`);
