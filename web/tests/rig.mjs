// A real browser with the page in it, and the native program beside it.
import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));
export const PAGE = join(CHECKOUT, "target/web/index.html");
export const FROM_DISK = pathToFileURL(PAGE).href;
const PROGRAM = process.env.BLOCKTAPE ?? join(CHECKOUT, "target/debug/blocktape");

const scratch = mkdtempSync(join(tmpdir(), "blocktape-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));
export const inScratch = (name) => join(scratch, name);
const options = { cwd: scratch, encoding: "utf8", env: { ...process.env, BLOCKTAPE_HOME: inScratch("home") } };

export const native = (...words) => execFileSync(PROGRAM, words, options);
export const nativeInBackground = (...words) => spawn(PROGRAM, words, options);

export const launch = (args = []) => chromium.launch({ executablePath: process.env.BROWSER_PATH, args });

export class Tab {
  constructor(page) {
    this.page = page;
  }

  /** Any error in the page fails the test. */
  static async open(context, url = FROM_DISK) {
    const tab = new Tab(await context.newPage());
    tab.page.setDefaultTimeout(30_000);
    tab.page.on("pageerror", (error) => {
      throw error;
    });
    await tab.page.goto(url);
    return tab.shows(/\w/);
  }

  text() {
    return this.page.textContent("#words");
  }

  async shows(wanted, selector = "#words") {
    const pattern = wanted instanceof RegExp ? wanted : new RegExp(wanted.replace(/[^\w ]/g, "\\$&"));
    const isShown = ([source, selector]) => new RegExp(source).test(document.querySelector(selector).textContent);
    await this.page.waitForFunction(isShown, [pattern.source, selector]).catch(async (cause) => {
      throw new Error(`no ${pattern} in\n${await this.text()}${await this.page.textContent("#status")}`, { cause });
    });
    return this;
  }

  async keys(names) {
    for (const name of names.split(" ")) await this.page.keyboard.press(name);
    await this.frame();
    return this;
  }

  frame() {
    return this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  /** Each label is a line of the menu that the one before opens. */
  async choose(...labels) {
    for (const label of labels) {
      await this.shows(label);
      while (!(await this.text()).includes(`>${label}`)) await this.keys("ArrowDown");
      await this.keys("Enter");
    }
    return this;
  }

  /** Waits for the countdown to end, which is when the clock starts. */
  started() {
    return this.shows(/0:00\.[1-9]|0:0[1-9]/);
  }

  /** From the title, it tops out in an endless game, and lets the results settle. */
  async loseAGame() {
    await this.choose("More modes", "Endless");
    await this.started();
    while (!(await this.text()).includes("Game over")) await this.keys("Space");
    await this.page.waitForTimeout(1100);
    return this;
  }

  /** Presses a button of the dialog for saving, and returns the path of what is downloaded. */
  async save(button) {
    await this.page.click("#share");
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.page.click(button)]);
    await download.saveAs(inScratch(download.suggestedFilename()));
    return inScratch(download.suggestedFilename());
  }

  async pick(path) {
    await this.page.click("#open");
    await this.page.setInputFiles("#file", path);
    return this;
  }

  /** Where a point of the picture is in the window. */
  pointAt(x, y) {
    return this.page.evaluate(([x, y]) => {
      const canvas = document.querySelector("canvas");
      const [box, scale] = [canvas.getBoundingClientRect(), Math.min(canvas.width / 200, canvas.height / 375)];
      const fits = document.querySelector("#fit").ariaPressed === "true";
      const ratio = ((fits ? scale : Math.floor(scale)) * box.width) / canvas.width;
      return [box.x + box.width / 2 + (x - 100) * ratio, box.y + box.height / 2 + (y - 187.5) * ratio];
    }, [x, y]);
  }
}

/** The browser is given the page for this address, so no server is asked. */
export async function serve(context, url) {
  await context.route(url, (route) => route.fulfill({ contentType: "text/html", body: readFileSync(PAGE) }));
  return url;
}

/** Starts a browser for a file of tests. The result makes a new, empty profile for one of them. */
export async function profiles() {
  const browser = await launch();
  after(() => browser.close());
  return async (t, options) => {
    const context = await browser.newContext(options);
    t.after(() => context.close());
    return context;
  };
}
