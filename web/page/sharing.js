// Files and text on their way out: the Save or share dialog, downloads and the clipboard.
"use strict";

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
    void showDialog("copy");
    field.select();
  }
}

/**
 * @param {Game} game
 * @param {BackupOffer} backupOffer
 */
function listenForSharing(game, backupOffer) {
  const names = element("names", HTMLInputElement);
  const saveHome = async () => {
    await homeStorage.loaded;
    if (game.save_home()) backupOffer.noteBackup();
  };
  // A link to a file on this disk would be of no use to anyone else.
  const isOnDisk = location.protocol === "file:";
  element("copy-link", HTMLButtonElement).hidden = isOnDisk;
  if (!isOnDisk) game.set_address(location.href);
  names.onchange = () => game.set_shares_names(names.checked);
  element("share", HTMLButtonElement).addEventListener("click", () => (names.checked = game.shares_names()));
  const actions = {
    "copy-link": () => game.copy_link(location.href),
    "copy-code": () => game.copy_link(),
    "save-game": () => game.save_recording(),
    "save-gif": () => game.save_gif(),
    "save-home": saveHome,
    "save-backup": saveHome,
  };
  for (const [id, action] of Object.entries(actions)) element(id, HTMLButtonElement).onclick = action;
}
