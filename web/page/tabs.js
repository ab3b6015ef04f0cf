// Telling the other tabs which files have changed, and which are games in play.
"use strict";

class Tabs {
  /** A lock's name is this tab's id, a space and a path. The browser releases it even if the tab crashes. */
  #id = crypto.getRandomValues(new BigUint64Array(1)).join();
  #channel = new BroadcastChannel("blocktape");
  /** @type {Map<string, (value?: unknown) => void>} Each file that is open in this tab, with what releases its lock. */
  #openHere = new Map();
  /** @type {Map<string, string>} The path of each lock that another tab holds. */
  #openElsewhere = new Map();
  #reload;

  /** @param {(paths: string[]) => Promise<void>} reload Reads files that another tab has changed or closed. */
  constructor(reload) {
    this.#reload = reload;
    this.#channel.onmessage = (/** @type {MessageEvent<string[]>} */ { data }) => this.findOpenFiles().then(() => reload(data));
  }

  /** @param {string[]} paths */
  announce(paths) {
    this.#channel.postMessage(paths);
  }

  /** @param {string} path */
  isOpen(path) {
    return this.#openHere.has(path) || [...this.#openElsewhere.values()].includes(path);
  }

  /** @param {string} path */
  open(path) {
    const closed = new Promise((release) => this.#openHere.set(path, release));
    // Most files are closed again at once, and need no lock. A page served over plain http has no locks.
    queueMicrotask(() => this.#openHere.has(path) && navigator.locks?.request(`${this.#id} ${path}`, () => closed).catch(() => {}));
  }

  /**
   * @param {string} path
   * @param {Promise<void>} written The other tabs may have the file only once its last bytes are there for them.
   */
  close(path, written) {
    void written.then(this.#openHere.get(path));
    this.#openHere.delete(path);
  }

  async findOpenFiles() {
    const locks = await navigator.locks?.query().catch(() => undefined);
    for (const { name = "", mode } of locks?.held ?? []) {
      const [, id, path] = /^(\d+) (blocktape\/.*)/.exec(name) ?? [];
      if (!path || mode !== "exclusive" || id === this.#id || this.#openElsewhere.has(name)) continue;
      this.#openElsewhere.set(name, path);
      void navigator.locks.request(name, { mode: "shared" }, async () => {
        await this.#reload([path]);
        this.#openElsewhere.delete(name);
      });
    }
  }
}
