// The home's files. The game reads and writes them in memory, and they are committed to the database behind it.
"use strict";

/** A file outside this folder, such as an export, is only ever in memory. */
const HOME = "blocktape/";
/** A tab that closes cannot wait for the database, so it leaves its unsaved files in local storage under this prefix. */
const JOURNAL = "blocktape-unsaved/";
/** The game starts once this many of the newest recordings are loaded. It lists the others from its index. */
const FIRST_RECORDINGS = 50;
const FILES_PER_READ = 100;
/** A transaction that fails for lack of room can still use the room up, so none is large. */
const BYTES_PER_COMMIT = 200_000;
const RETRY_MS = 3000;

const isGame = (/** @type {string} */ path) => path.startsWith(`${HOME}replays/`);
const isCache = (/** @type {string} */ path) => path.endsWith(".cache");

class HomeStorage {
  #database = new Database();
  #tabs = new Tabs((paths) => this.#takeChanges(paths));
  /** @type {Map<string, HomeFile>} */
  #files = new Map();
  /** @type {Map<string, Set<string>>} Each unsaved path, with the group that must be committed together, such as a move's two paths. */
  #unsaved = new Map();
  /** @type {Promise<void> | undefined} */
  #committing;
  /** @type {"full" | "refused" | undefined} Why the latest commit failed. */
  #failure;
  /** @type {(() => void)[]} */
  #waitingUntilSaved = [];
  /** It resolves once every file can be read. */
  loaded = Promise.resolve();
  /** It is set when files have come from the database, and the game should look at the home again. */
  hasNews = false;
  /** When a game was last written, in milliseconds since 1970. */
  lastGameTime = 0;
  /** It frees some room if it can, and returns whether it did. */
  makeRoom = () => false;

  /**
   * Loads enough for the game to start.
   * @param {Promise<unknown>} titleIsDrawn The other recordings wait for this, so that they do not slow the start.
   */
  async open(titleIsDrawn) {
    try {
      const [listed] = await Promise.all([this.#database.list(), this.#tabs.findOpenFiles()]);
      this.#files = new Map([...listed, ...this.#files]);
      const paths = [...listed].sort(([, a], [, b]) => b.modified - a.modified).map(([path]) => path);
      const canWait = (/** @type {string} */ path) => isGame(path) || path.startsWith(`${HOME}trash/`);
      const recordings = paths.filter(canWait);
      await this.#load([...paths.filter((path) => !canWait(path)), ...recordings.splice(0, FIRST_RECORDINGS)]);
      this.loaded = titleIsDrawn.then(() => this.#loadTheRest(recordings));
    } catch {
      // A home that could not be read must not be written over.
      this.#database.write = () => Promise.reject();
    }
    this.#replayJournal();
    addEventListener("storage", ({ key, newValue }) => key?.startsWith(JOURNAL) && newValue && this.#replayJournal());
    setInterval(() => this.#failure && this.settled(), RETRY_MS);
  }

  /** @param {string[]} paths */
  async #loadTheRest(paths) {
    if (paths.length === 0) return;
    while (paths.length > 0) await this.#load(paths.splice(0, FILES_PER_READ)).catch(() => {});
    this.hasNews = true;
  }

  /** @param {string[]} paths */
  async #load(paths) {
    const files = await this.#database.read(paths);
    paths.forEach((path, n) => this.#unsaved.has(path) || this.#set(path, files[n]));
  }

  /** @param {string[]} paths */
  async #takeChanges(paths) {
    await this.#load(paths).catch(() => {});
    this.#replayJournal();
    this.hasNews ||= !paths.every(isCache);
  }

  /**
   * @param {string} path
   * @param {HomeFile | undefined} file
   */
  #set(path, file) {
    if (!file) return void this.#files.delete(path);
    this.#files.set(path, file);
    if (isGame(path)) this.lastGameTime = Math.max(this.lastGameTime, file.modified);
  }

  /**
   * @param {string} folder
   * @returns {string[]} The paths of all the files under the folder, starting from it.
   */
  filesUnder(folder) {
    const prefix = `${folder}/`;
    return [...this.#files.keys()].filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length));
  }

  /** @param {string} path */
  stamp(path) {
    const file = this.#files.get(path);
    return file && Float64Array.of(file.size, file.modified);
  }

  /** @param {string} path */
  read(path) {
    const file = this.#files.get(path);
    if (file && !file.bytes) throw new Error("the browser has not loaded it yet; try again in a moment");
    return file?.bytes;
  }

  /**
   * The database will get all of these changes or none.
   * @param {[string, Uint8Array | undefined][]} changes A path with no bytes is removed.
   */
  writeTogether(changes, time = Date.now()) {
    /** @type {Set<string>} */
    const group = new Set();
    for (const [path, bytes] of changes) {
      const old = this.#files.get(path);
      this.#set(path, bytes && { size: bytes.length, modified: Math.max(time, (old?.modified ?? 0) + 1), bytes });
      if (!path.startsWith(HOME) || !(old || bytes)) continue;
      for (const member of this.#unsaved.get(path) ?? [path]) group.add(member);
    }
    for (const path of group) this.#unsaved.set(path, group);
    if (group.size > 0) void this.settled();
  }

  /**
   * @param {string} path
   * @param {boolean} isOpen
   */
  setOpen(path, isOpen) {
    if (isOpen) this.#tabs.open(path);
    else this.#tabs.close(path, this.settled());
  }

  /** @param {string} path */
  isOpen(path) {
    return this.#tabs.isOpen(path);
  }

  /** Resolves once the database has taken all that it will. */
  settled() {
    return (this.#committing ??= this.#commitAll());
  }

  /** Resolves once the database has every file, which it may never have. */
  saved() {
    return new Promise((resolve) => {
      this.#waitingUntilSaved.push(() => resolve(undefined));
      void this.settled();
    });
  }

  async #commitAll() {
    // The game finishes its step first, so that the step's files can share a transaction.
    await null;
    let isOneByOne = this.#failure !== undefined;
    while (this.#unsaved.size > 0) {
      const chosen = this.#smallestGroups(isOneByOne ? 0 : BYTES_PER_COMMIT);
      const failure = await this.#commit(chosen);
      if (!failure) continue;
      if (!isOneByOne) {
        isOneByOne = true;
      } else if ([...chosen[0]].every(isCache)) {
        for (const path of chosen[0]) this.#unsaved.delete(path);
      } else if (failure === "refused" || !this.makeRoom()) {
        this.#failure = failure;
        break;
      }
    }
    this.#committing = undefined;
    if (this.#unsaved.size > 0) return;
    this.#failure = undefined;
    for (const resolve of this.#waitingUntilSaved.splice(0)) resolve();
  }

  /**
   * Removals and small files go first, so that as much as possible fits.
   * @param {number} bytesLeft The first group is returned however large it is.
   */
  #smallestGroups(bytesLeft) {
    const sizeOf = (/** @type {Set<string>} */ group) => [...group].reduce((sum, path) => sum + (this.#files.get(path)?.size ?? 0), 0);
    const sized = [...new Set(this.#unsaved.values())].map((group) => ({ group, size: sizeOf(group) })).sort((a, b) => a.size - b.size);
    return sized.filter(({ size }, n) => (bytesLeft -= size) > 0 || n === 0).map(({ group }) => group);
  }

  /**
   * @param {Set<string>[]} groups
   * @returns {Promise<"full" | "refused" | undefined>}
   */
  async #commit(groups) {
    const paths = groups.flatMap((group) => [...group]);
    // Whoever waits is about to remove the only other copy.
    const durability = this.#waitingUntilSaved.length > 0 ? "strict" : "default";
    try {
      await this.#database.write(paths.map((path) => [path, this.#files.get(path)]), durability);
    } catch (error) {
      return error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "refused";
    }
    // A path that has been written meanwhile is in a new group, and stays unsaved.
    for (const group of groups) {
      for (const path of group) if (this.#unsaved.get(path) === group) this.#unsaved.delete(path);
    }
    this.#tabs.announce(paths);
    return undefined;
  }

  /** Call it when the tab may be about to close. A move is left out, which only undoes it. */
  writeJournal() {
    for (const [path, group] of this.#unsaved) {
      const { modified, bytes } = this.#files.get(path) ?? {};
      if (!bytes || group.size > 1 || isCache(path)) continue;
      const [name, value] = [JOURNAL + path, `${modified} ${toBase64(bytes)}`];
      withLocalStorage((items) => items.setItem(name, value));
      void this.saved().then(() => removeLocalItems([[name, value]]));
    }
  }

  #replayJournal() {
    const items = localItems(JOURNAL);
    if (items.length === 0) return;
    for (const [name, value] of items) {
      const [path, [time, text]] = [name.slice(JOURNAL.length), value.split(" ")];
      const bytes = fromBase64(text);
      if (bytes && Number(time) > (this.#files.get(path)?.modified ?? 0)) this.writeTogether([[path, bytes]], Number(time));
    }
    this.hasNews = true;
    void this.saved().then(() => removeLocalItems(items));
  }

  /** How many games would be lost if the tab closed now, because the database would not take them. */
  get refusedGames() {
    return this.#failure ? [...this.#unsaved.keys()].filter((path) => isGame(path) && this.#files.has(path)).length : 0;
  }

  /** What to tell the player, if the database does not take everything. */
  get trouble() {
    if (!this.#failure) return undefined;
    const count = this.refusedGames;
    const what = count === 0 ? "The latest changes" : `${count} game${count === 1 ? "" : "s"}`;
    const cause = this.#failure === "full"
      ? `This browser's storage is full. ${what} did not fit`
      : `This browser refuses to store anything. ${what} could not be stored`;
    return `${cause}, and will be lost when the page closes unless you save the home.`;
  }
}
