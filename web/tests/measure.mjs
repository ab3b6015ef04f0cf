// `make measure-web`: how soon the title, the analysis board and its verdicts show.
// usage: measure.mjs [GAME]. With no game, a weak bot plays 100 pieces of league practice.
import { readFileSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { FROM_DISK, PAGE, inScratch, launch, native } from "./rig.mjs";

const RUNS = 7;
const game = process.argv[2] ? resolve(process.argv[2]) : inScratch("practice.replay");
if (!process.argv[2]) native("bot", game, "--rules", "league", "--mode", "practice", "--pieces", "100", "--effort", "1");
const code = native("share", game).trim();

function watchTheWords() {
  window.whenShown = (text) => new Promise((done) => {
    const look = () => document.querySelector("#words")?.textContent.includes(text) && done(performance.now());
    new MutationObserver(look).observe(document, { childList: true, subtree: true });
  });
  window.titleTime = window.whenShown("Sprint");
}

/** The time between frames is the screen's, so this times the work that the page does in each. */
function timeEachFrame() {
  const request = window.requestAnimationFrame;
  window.frameTimes = [];
  window.requestAnimationFrame = (draw) => request((time) => {
    const start = performance.now();
    draw(time);
    window.frameTimes.push(performance.now() - start);
  });
}

async function review(code) {
  const press = (code) => ["keydown", "keyup"].forEach((type) => dispatchEvent(new KeyboardEvent(type, { code })));
  const clipboardData = new DataTransfer();
  clipboardData.setData("text", code);
  const isWatching = window.whenShown("tick");
  dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  await isWatching;
  const [start, opened, reviewed] = [performance.now(), window.whenShown("Story"), window.whenShown("Accuracy")];
  window.frameTimes = [];
  press("KeyV");
  const [board, page] = [(await opened) - start, (await reviewed) - start];
  const frames = window.frameTimes.sort((a, b) => a - b);
  return { board, page, usualFrame: frames[Math.floor(frames.length / 2)], longestFrame: frames.at(-1) };
}

const runs = [];
for (let run = 0; run < RUNS; run += 1) {
  const browser = await launch();
  const context = await browser.newContext();
  await context.addInitScript(watchTheWords);
  await context.addInitScript(timeEachFrame);
  const page = await context.newPage();
  await page.goto(FROM_DISK);
  const title = await page.evaluate(() => window.titleTime);
  await page.waitForTimeout(1000);
  const times = await page.evaluate(review, code);
  await browser.close();
  // A browser goes on using the processor for a moment after it is closed.
  await setTimeout(1000);
  // The native program keeps its verdicts in the home, and each run must search anew.
  rmSync(inScratch("home"), { recursive: true, force: true });
  const start = performance.now();
  native("review", code);
  runs.push({ title, ...times, native: performance.now() - start });
}
const median = (name) => runs.map((run) => run[name]).sort((a, b) => a - b)[(RUNS - 1) / 2];
console.log(`page-gzipped-kb ${Math.round(gzipSync(readFileSync(PAGE)).length / 1000)}`);
console.log(`title-ms ${median("title").toFixed(0)}`);
console.log(`board-opens-ms ${median("board").toFixed(0)}`);
console.log(`review-ms ${median("page").toFixed(0)}, and ${median("native").toFixed(0)} natively`);
console.log(`frame-ms ${median("usualFrame").toFixed(1)}, and ${median("longestFrame").toFixed(1)} at the longest`);
