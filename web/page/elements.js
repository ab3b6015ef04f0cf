// The page's scripts share one scope. This one finds the elements, and tells the player of trouble.
"use strict";

/** @typedef {wasm_bindgen.Page} Game */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

/**
 * Changing an element costs a layout, so text that is the same is left alone.
 * @param {string} id
 * @param {string} text
 */
function setText(id, text) {
  const target = element(id, HTMLElement);
  if (target.textContent !== text) target.textContent = text;
}

/** @type {string | undefined} */
let failure;

/**
 * For what nothing but a reload can mend. The first cause is the one that is shown.
 * @param {unknown} cause
 */
function fail(cause) {
  failure ??= `blocktape has stopped: ${cause}. Reload the page; your games are kept.`;
  setText("status", failure);
}

/** @returns {boolean} Whether the keys and the clipboard are for one of the page's dialogs. */
function isInADialog() {
  return document.querySelector("dialog[open]") !== null;
}
