// Asking the browser to keep the games for good, and offering a backup where it gives no such promise.
"use strict";

const BACKUP_TIME_ITEM = "blocktape-backup";

class BackupOffer {
  #button = element("backup", HTMLButtonElement);
  #hasAsked = false;
  #lacksAPromise = false;
  #backupTime = Number(withLocalStorage((items) => items.getItem(BACKUP_TIME_ITEM)) ?? 0);

  noteBackup() {
    this.#backupTime = Math.max(Date.now(), homeStorage.lastGameTime);
    withLocalStorage((items) => items.setItem(BACKUP_TIME_ITEM, String(this.#backupTime)));
  }

  /** Call it outside play only, since a browser may put the question to the player. */
  show() {
    if (!this.#hasAsked && homeStorage.lastGameTime > 0) void this.#askForLastingStorage();
    const isHidden = !this.#lacksAPromise || homeStorage.lastGameTime <= this.#backupTime;
    if (this.#button.hidden !== isHidden) this.#button.hidden = isHidden;
  }

  async #askForLastingStorage() {
    this.#hasAsked = true;
    // A page served over plain http has nobody to ask.
    this.#lacksAPromise = !(await navigator.storage?.persist?.().catch(() => false));
  }
}
