// The browser's local storage. Unlike its database, that is written at once, so a tab may close at any moment.
"use strict";

/** @returns {Storage | undefined} */
function storageIfAllowed() {
  try {
    return localStorage ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
function storeItem(name, value) {
  try {
    localStorage.setItem(name, value);
  } catch (cause) {
    const isFull = cause instanceof DOMException && cause.name === "QuotaExceededError";
    const why = isFull ? "This browser's storage is full" : "This browser refuses to store anything";
    throw new Error(`${why}, so new games last only until the page closes. To keep them, save the home.`, { cause });
  }
}
