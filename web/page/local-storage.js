// The browser's local storage, which is small but is written at once. A browser may refuse it.
"use strict";

/**
 * @template T
 * @param {(items: Storage) => T} use
 * @returns {T | undefined} Nothing if the storage is refused or full.
 */
function withLocalStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/**
 * @param {string} prefix
 * @returns {[string, string][]} The names and values of the items whose names start with the prefix.
 */
function localItems(prefix) {
  return (withLocalStorage(Object.entries) ?? []).filter(([name]) => name.startsWith(prefix));
}

/**
 * An item that another tab has changed since it was read is left alone.
 * @param {[string, string][]} items
 */
function removeLocalItems(items) {
  for (const [name, value] of items) withLocalStorage((all) => all.getItem(name) === value && all.removeItem(name));
}

/** @param {Uint8Array} bytes */
function toBase64(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/**
 * @param {string} text
 * @returns {Uint8Array<ArrayBuffer> | undefined} Nothing if the text is not base 64.
 */
function fromBase64(text) {
  try {
    const characters = atob(text);
    const bytes = new Uint8Array(characters.length);
    for (let n = 0; n < bytes.length; n += 1) bytes[n] = characters.charCodeAt(n);
    return bytes;
  } catch {
    return undefined;
  }
}
