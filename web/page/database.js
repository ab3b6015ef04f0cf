// The home in IndexedDB. Both stores are keyed by a file's path. `stamps` is small, so a start can read all of it.
"use strict";

/**
 * `modified` is in milliseconds since 1970. There are no `bytes` until the file has been loaded.
 * @typedef {{size: number, modified: number, bytes?: Uint8Array}} HomeFile
 */

const STORES = ["stamps", "files"];

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

class Database {
  /** @type {Promise<IDBDatabase> | undefined} */
  #connection;

  async #connect() {
    const request = indexedDB.open("blocktape", 1);
    request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
    const connection = await resultOf(request);
    // A later release cannot upgrade the database while this tab has it open.
    connection.onversionchange = () => connection.close();
    // Safari may drop the connection of a tab that has long been hidden.
    connection.onclose = () => (this.#connection = undefined);
    return connection;
  }

  /**
   * @param {IDBTransactionMode} mode
   * @param {IDBTransactionDurability} [durability]
   */
  async #begin(mode, durability) {
    const connection = await (this.#connection ??= this.#connect());
    const transaction = connection.transaction(STORES, mode, { durability });
    return { transaction, stamps: transaction.objectStore("stamps"), files: transaction.objectStore("files") };
  }

  /** @returns {Promise<Map<string, HomeFile>>} Every file, without its bytes. */
  async list() {
    const { stamps } = await this.#begin("readonly");
    const [paths, values] = await Promise.all([resultOf(stamps.getAllKeys()), resultOf(stamps.getAll())]);
    return new Map(paths.map((path, n) => [String(path), values[n]]));
  }

  /**
   * @param {string[]} paths
   * @returns {Promise<(HomeFile | undefined)[]>}
   */
  async read(paths) {
    const { stamps, files } = await this.#begin("readonly");
    return Promise.all(paths.map(async (path) => {
      // A file that cannot be read is left without its bytes, and must not abort the reading of the others.
      const request = files.get(path);
      request.addEventListener("error", (event) => event.preventDefault());
      const [stamp, bytes] = await Promise.all([resultOf(stamps.get(path)), resultOf(request).catch(() => undefined)]);
      return stamp && { ...stamp, bytes };
    }));
  }

  /**
   * Makes all of the changes or none.
   * @param {[string, HomeFile | undefined][]} changes A path with no file is removed.
   * @param {IDBTransactionDurability} durability
   */
  async write(changes, durability) {
    const { transaction, stamps, files } = await this.#begin("readwrite", durability);
    for (const [path, file] of changes) {
      if (file) {
        stamps.put({ size: file.size, modified: file.modified }, path);
        files.put(file.bytes, path);
      } else {
        stamps.delete(path);
        files.delete(path);
      }
    }
    transaction.commit();
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  }
}
