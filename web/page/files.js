// Files and text on their way in and out: links, drops, pastes, the dialogs, downloads and the clipboard.
"use strict";

const MAX_FILE_BYTES = 64 * 2 ** 20;

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * A page that is served over plain http has no clipboard, so there the player is shown the text.
 * @param {string} text
 */
async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const field = element("to-copy", HTMLTextAreaElement);
    field.value = text;
    element("copy-dialog", HTMLDialogElement).showModal();
    field.select();
  }
}

/** @param {Game} game */
function listenForFiles(game) {
  const openText = (/** @type {string} */ text) => game.open(new TextEncoder().encode(text));
  // One byte over the limit is enough for the game to refuse the file, and say why.
  const openFile = async (/** @type {File} */ file) =>
    game.open(new Uint8Array(await file.slice(0, MAX_FILE_BYTES + 1).arrayBuffer()));

  // Some programs escape the colon when they make a link.
  const openTheLink = () => location.hash.length > 1 && openText(location.hash.replace(/%3a/i, ":"));
  addEventListener("hashchange", openTheLink);
  openTheLink();

  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
    const file = event.dataTransfer?.files[0];
    if (file) void openFile(file);
    else openText(event.dataTransfer?.getData("text") ?? "");
  });
  addEventListener("paste", ({ clipboardData }) => {
    if (isInADialog() || !clipboardData) return;
    if (clipboardData.files[0]) void openFile(clipboardData.files[0]);
    else game.paste(clipboardData.getData("text"));
  });

  const [picker, pasted] = [element("file", HTMLInputElement), element("text", HTMLTextAreaElement)];
  picker.onchange = () => {
    element("open-dialog", HTMLDialogElement).close();
    if (picker.files?.[0]) void openFile(picker.files[0]);
    picker.value = "";
  };

  for (const name of ["open", "share", "about"]) {
    element(name, HTMLButtonElement).onclick = () => {
      game.lose_focus();
      pasted.value = "";
      element(`${name}-dialog`, HTMLDialogElement).showModal();
    };
  }
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.onclose = () => element("screen", HTMLCanvasElement).focus();
  }
  // A link to a file on this disk would be of no use to anyone else.
  element("copy-link", HTMLButtonElement).hidden = location.protocol === "file:";
  const actions = {
    "open-text": () => openText(pasted.value),
    "copy-link": () => game.copy_a_link(location.href),
    "copy-code": () => game.copy_a_link(),
    "save-game": () => game.save_the_game(false),
    "save-gif": () => game.save_the_game(true),
    "save-home": () => game.save_the_home(),
  };
  for (const [id, action] of Object.entries(actions)) element(id, HTMLButtonElement).onclick = action;
}
