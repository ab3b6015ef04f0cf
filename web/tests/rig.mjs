// A real browser with the page in it, and the native program beside it.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

export const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));
export const PAGE = join(CHECKOUT, "target/web/index.html");
export const FROM_DISK = pathToFileURL(PAGE).href;
export const MATCH = join(CHECKOUT, "tests/support/imports/match.ttrm");
export const GAME = join(CHECKOUT, "replays/released/2-played.replay");
const PROGRAM = process.env.BLOCKTAPE ?? join(CHECKOUT, "target/debug/blocktape");

const scratch = mkdtempSync(join(tmpdir(), "blocktape-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));
export const inScratch = (name) => join(scratch, name);
const options = { cwd: scratch, encoding: "utf8", env: { ...process.env, BLOCKTAPE_HOME: inScratch("home") } };

export const native = (...words) => execFileSync(PROGRAM, words, options);
export const nativeInBackground = (...words) => spawn(PROGRAM, words, options);

export const launch = (args = []) => chromium.launch({ executablePath: process.env.BROWSER_PATH, args });

/** It runs in the page. The game's time then passes only when a test says so, however slow the machine is. */
function stopTheClock() {
  let now = 0;
  performance.now = () => now;
  window.pass = (milliseconds) => {
    // The game catches up with the clock at any key, in steps of at most five ticks.
    for (const end = now + milliseconds; now < end; dispatchEvent(new KeyboardEvent("keyup"))) now += 50;
  };
}

export class Tab {
  constructor(page) {
    this.page = page;
  }

  /** Any error in the page fails the test. */
  static async open(context, url = FROM_DISK) {
    const tab = new Tab(await context.newPage());
    tab.page.setDefaultTimeout(60_000);
    tab.page.on("pageerror", (error) => {
      throw error;
    });
    await tab.page.addInitScript(stopTheClock);
    await tab.page.goto(url);
    return tab.shows(/\w/);
  }

  async reload() {
    await this.page.reload();
    return this.shows(/\w/);
  }

  /** Lets this much of the game's time pass at once. */
  async pass(milliseconds) {
    await this.page.evaluate((milliseconds) => window.pass(milliseconds), milliseconds);
    await this.frame();
    return this;
  }

  /** Waits for a function to be true in the page. */
  async until(condition, argument) {
    await this.page.bringToFront();
    await this.page.waitForFunction(condition, argument);
    return this;
  }

  /** Waits until every file is loaded, and the database has taken all that it will. */
  async settled() {
    await this.page.evaluate(() => homeStorage.loaded.then(() => homeStorage.settled()));
    await this.frame();
    return this;
  }

  /** Returns the size of each file in the database under a folder of the home, by its path. */
  stored(folder = "") {
    return this.page.evaluate(async (prefix) => {
      const files = [...(await new Database().list())].filter(([path]) => path.startsWith(prefix));
      return Object.fromEntries(files.map(([path, { size }]) => [path, size]));
    }, `blocktape/${folder}`);
  }

  text() {
    return this.page.textContent("#words");
  }

  /** A space in a text matches any gap, since a message may be wrapped there. */
  async shows(wanted, selector = "#words") {
    const pattern = wanted instanceof RegExp ? wanted : new RegExp(wanted.replace(/[^\w ]/g, "\\$&").replaceAll(" ", "\\s+"));
    const isShown = ([source, selector]) => new RegExp(source).test(document.querySelector(selector).textContent);
    await this.page.bringToFront();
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

  /** Waits until the game has drawn. A tab behind another may get only one frame a second, so it is brought forward. */
  async frame() {
    await this.page.bringToFront();
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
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

  skipTheCountdown() {
    return this.pass(3500);
  }

  /** Drops pieces until the screen has this text, and then lets the results take keys. */
  async dropUntil(text) {
    while (!(await this.text()).includes(text)) await (await this.keys("Space Space Space Space")).pass(100);
    return this.pass(1500);
  }

  /** From the title, it tops out in an endless game. */
  async loseAGame() {
    await (await this.choose("More modes", "Endless")).skipTheCountdown();
    return this.dropUntil("Game over");
  }

  /** Presses a button of the dialog for saving, and returns the path of what is downloaded. */
  async save(button) {
    await this.page.click("#share");
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.page.click(button)]);
    await download.saveAs(inScratch(download.suggestedFilename()));
    return inScratch(download.suggestedFilename());
  }

  async pick(paths, picker = "#file") {
    await this.page.click("#open");
    await this.page.setInputFiles(picker, paths);
    return this;
  }

  /** Drops files or folders from the disk on the page. */
  async drop(...files) {
    const devTools = await this.page.context().newCDPSession(this.page);
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await devTools.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data: { items: [], files, dragOperationsMask: 1 } });
    }
    return this;
  }

  /** Returns where a point of the picture is in the window. */
  pointAt(x, y) {
    return this.page.evaluate(([x, y]) => {
      const canvas = document.querySelector("canvas");
      const [box, scale] = [canvas.getBoundingClientRect(), Math.min(canvas.width / 200, canvas.height / 375)];
      const ratio = (scale * box.width) / canvas.width;
      return [box.x + box.width / 2 + (x - 100) * ratio, box.y + box.height / 2 + (y - 187.5) * ratio];
    }, [x, y]);
  }
}

/** Serves the page on loopback for the length of a test, and returns its address. */
export async function serve(t, headers = {}) {
  const server = createServer((_, response) => response.writeHead(200, { "Content-Type": "text/html", ...headers }).end(readFileSync(PAGE)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

/** Writes a zip file as macOS's Finder does, with the sizes in a data descriptor after each entry. */
export function writeFinderZip(path, files) {
  const [entries, directory] = [[], []];
  const numbers = (width, ...values) => Buffer.from(values.flatMap((it) => [0, 8, 16, 24].slice(0, width).map((shift) => it >>> shift)));
  let offset = 0;
  for (const [name, bytes] of Object.entries(files)) {
    // A gzip file is a header of 10 bytes, the deflated bytes, their CRC-32 and their length.
    const gzip = gzipSync(bytes);
    const sizes = numbers(4, gzip.readUInt32LE(gzip.length - 8), gzip.length - 18, Buffer.byteLength(bytes));
    const [fields, lengths] = [numbers(2, 20, 8, 8, 0, 33), numbers(2, name.length, 0)];
    const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
    directory.push(join("PK\x01\x02", numbers(2, 20), fields, sizes, lengths, Buffer.alloc(10), numbers(4, offset), name));
    entries.push(join("PK\x03\x04", fields, Buffer.alloc(12), lengths, name, gzip.subarray(10, -8), "PK\x07\x08", sizes));
    offset += entries.at(-1).length;
  }
  const end = [Buffer.from("PK\x05\x06"), numbers(2, 0, 0, entries.length, entries.length), numbers(4, Buffer.concat(directory).length, offset), numbers(2, 0)];
  writeFileSync(path, Buffer.concat([...entries, ...directory, ...end]));
  return path;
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
