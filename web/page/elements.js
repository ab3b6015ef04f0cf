// The page's scripts share one scope. This script finds elements, shows dialogs and reports a crash.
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
 * Reports a failure that only a reload can mend. Only the first cause is shown.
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

/**
 * @param {string} name
 * @returns {Promise<string>} The value of the button that closed the dialog, which is empty after Esc.
 */
function showDialog(name) {
  const dialog = element(`${name}-dialog`, HTMLDialogElement);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

/** Closes the dialogs that are neither asking a question nor showing an import. */
function closeDialogs() {
  for (const name of ["open", "share", "about", "backup", "copy"]) element(`${name}-dialog`, HTMLDialogElement).close();
}
