// How soon the title shows in a browser that has a large home, and how soon every recording is loaded.
// usage: measure-home.mjs HOME.zip
import { resolve } from "node:path";
import { chromium } from "playwright-core";
import { FROM_DISK, Tab, inScratch } from "./rig.mjs";

const RUNS = 5;
// A profile on disk is used, since any other keeps its database in memory.
const start = () => chromium.launchPersistentContext(inScratch("profile"), { executablePath: process.env.BROWSER_PATH });

const first = await start();
const [tab, began] = [await Tab.open(first), performance.now()];
tab.page.setDefaultTimeout(600_000);
await (await (await tab.pick(resolve(process.argv[2]))).shows("Took in a home")).settled();
console.log(`${Object.keys(await tab.stored("replays")).length} games opened in ${(performance.now() - began).toFixed(0)} ms`);
await first.close();

for (let run = 0; run < RUNS; run += 1) {
  const context = await start();
  const page = await context.newPage();
  await page.addInitScript(() => {
    window.times = new Promise((done) => {
      new MutationObserver((_, observer) => {
        if (!document.querySelector("#words")?.textContent.includes("Sprint")) return;
        observer.disconnect();
        const title = performance.now();
        void homeStorage.loaded.then(() => done([title, performance.now()].map(Math.round)));
      }).observe(document, { childList: true, subtree: true });
    });
  });
  await page.goto(FROM_DISK);
  const [title, loaded] = await page.evaluate(() => window.times);
  console.log(`title-ms ${title} loaded-ms ${loaded}`);
  await context.close();
}
