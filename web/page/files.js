// Files and text on their way in: drops, pastes and the Open dialog.
"use strict";

/** One byte over the limit for a saved home or a game is enough for the game to refuse the file, and say why. */
const [MAX_ZIP_BYTES, MAX_FILE_BYTES] = [512 * 2 ** 20, 64 * 2 ** 20];

/**
 * `name` starts from the folder that was dropped or picked, if there was one.
 * @typedef {{name: string, get: () => Promise<File>}} IncomingFile
 */

/** @param {File} file */
async function bytesOf(file, limit = MAX_FILE_BYTES) {
  return new Uint8Array(await file.slice(0, limit + 1).arrayBuffer());
}

/**
 * @param {File} file
 * @returns {IncomingFile}
 */
function incoming(file) {
  return { name: file.webkitRelativePath || file.name, get: async () => file };
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<IncomingFile[]>} The file, or every file under the folder.
 */
async function filesOfEntry(entry) {
  const name = entry.fullPath.slice(1);
  if (entry.isFile) return [{ name, get: () => new Promise((...then) => /** @type {FileSystemFileEntry} */ (entry).file(...then)) }];
  const [reader, files] = [/** @type {FileSystemDirectoryEntry} */ (entry).createReader(), /** @type {IncomingFile[]} */ ([])];
  // A reader gives a folder's entries in batches, and then an empty one.
  for (let batch; (batch = await new Promise((...then) => reader.readEntries(...then))).length > 0; ) {
    for (const child of batch) files.push(...(await filesOfEntry(child).catch(() => [unreadable(child.name)])));
  }
  return files;
}

/**
 * Chromium can read a folder that is dropped on a page from disk only through its handle.
 * @param {FileSystemHandle} handle
 * @returns {Promise<IncomingFile[]>}
 */
async function filesOfHandle(handle, name = handle.name) {
  if (handle instanceof FileSystemFileHandle) return [{ name, get: () => handle.getFile() }];
  const files = [];
  for await (const child of /** @type {FileSystemDirectoryHandle} */ (handle).values()) {
    files.push(...(await filesOfHandle(child, `${name}/${child.name}`).catch(() => [unreadable(child.name)])));
  }
  return files;
}

/**
 * @param {string} name
 * @returns {IncomingFile}
 */
function unreadable(name) {
  return { name, get: () => Promise.reject() };
}

/**
 * @param {DataTransfer} transfer
 * @returns {Promise<IncomingFile[]>}
 */
async function droppedFiles(transfer) {
  // The items can be read only during the event, so they are all taken before the first wait.
  const lists = [...transfer.items].filter((item) => item.kind === "file").map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (!entry?.isDirectory) return file ? [incoming(file)] : [];
    const handle = /** @type {{getAsFileSystemHandle?: () => Promise<FileSystemHandle>}} */ (item).getAsFileSystemHandle?.();
    return filesOfEntry(entry).catch(async () => filesOfHandle(await (handle ?? Promise.reject()))).catch(() => [unreadable(entry.name)]);
  });
  return (await Promise.all(lists)).flat();
}

/**
 * Asks whether to take the settings of a home that has just been opened, if they differ.
 * @param {Game} game
 */
async function offerSettings(game) {
  if (game.has_offered_settings()) game.answer_settings_offer((await showDialog("settings")) === "take");
}

class Opener {
  #game;
  #links;
  /** What is opened waits its turn, and needs every recording to tell which games are there already. */
  #queue = homeStorage.loaded;

  /**
   * @param {Game} game
   * @param {Links} links
   */
  constructor(game, links) {
    this.#game = game;
    this.#links = links;
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      closeDialogs();
      if (event.dataTransfer?.types.includes("Files")) this.#enqueue(droppedFiles(event.dataTransfer));
      else this.#openText(event.dataTransfer?.getData("text") ?? "");
    });
    addEventListener("paste", ({ clipboardData }) => {
      if (isInADialog() || !clipboardData) return;
      if (clipboardData.files.length > 0) return this.#enqueue(droppedFiles(clipboardData));
      links.forget();
      game.paste(clipboardData.getData("text"));
    });
    for (const picker of ["file", "folder"].map((id) => element(id, HTMLInputElement))) {
      picker.onchange = () => {
        closeDialogs();
        this.#enqueue(Promise.resolve([...(picker.files ?? [])].map(incoming)));
        picker.value = "";
      };
    }
    const field = element("text", HTMLTextAreaElement);
    element("open-text", HTMLButtonElement).onclick = () => {
      this.#openText(field.value);
      field.value = "";
    };
  }

  /** @param {string} text */
  #openText(text) {
    this.#links.forget();
    this.#game.open(new TextEncoder().encode(text));
  }

  /** @param {Promise<IncomingFile[]>} listing */
  #enqueue(listing) {
    this.#queue = this.#queue.then(async () => {
      const files = await listing;
      this.#links.forget();
      this.#game.lose_focus();
      await (files.length === 1 && !files[0].name.includes("/") ? this.#openOne(files[0]) : this.#importAll(files));
    });
  }

  /** @param {IncomingFile} file */
  async #openOne({ name, get }) {
    const bytes = await get().then((file) => bytesOf(file, /\.zip$/i.test(name) ? MAX_ZIP_BYTES : MAX_FILE_BYTES)).catch(() => undefined);
    if (!bytes) return this.#game.warn("Not opened: the browser cannot read it");
    if (/\.toml$/i.test(name)) return this.#game.open_theme(name, bytes);
    this.#game.open(bytes);
    await offerSettings(this.#game);
  }

  /** @param {IncomingFile[]} files */
  async #importAll(files) {
    const wanted = files.filter(({ name }) => wasm_bindgen.is_worth_importing(name)).sort((a, b) => a.name.localeCompare(b.name));
    const [dialog, refusedBefore] = [element("import-dialog", HTMLDialogElement), homeStorage.refusedGames];
    if (!this.#game.start_import()) return;
    let given = 0;
    /** Keeps one game at a time until only so many files are unfinished, and lets the browser draw in between. */
    const keepGames = async (/** @type {number} */ mostUnfinished) => {
      while (dialog.open) {
        const unfinished = this.#game.step_import();
        setText("import-count", `${given - unfinished} of ${wanted.length} files. ${this.#game.import_counts()}.`);
        Object.assign(element("import-progress", HTMLProgressElement), { max: wanted.length, value: given - unfinished });
        if (unfinished <= mostUnfinished) return;
        await new Promise((resolve) => setTimeout(resolve));
      }
    };
    dialog.showModal();
    for (const { name, get } of wanted) {
      // The workers read the next file while the games of the last one are kept.
      await keepGames(1);
      const bytes = await get().then((file) => bytesOf(file)).catch(() => undefined);
      if (!dialog.open) break;
      this.#game.import_file(name, bytes);
      given += 1;
    }
    await keepGames(0);
    await homeStorage.settled();
    dialog.close();
    this.#game.finish_import(Math.max(0, homeStorage.refusedGames - refusedBefore), wanted.length - given);
  }
}
