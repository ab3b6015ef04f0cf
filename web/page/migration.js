// Moves the home of release 3 into the database. That release kept each file in local storage, as base 64 under its path.
// The items are removed only once the database holds their files, so a move that is cut short is simply made again.
"use strict";

class Migration {
  /** They are read before the database is, so that another tab's migration cannot hide the home from both readings. */
  #items = localItems(HOME).filter(([, value]) => fromBase64(value));
  #needsMerging = false;

  /**
   * Copies the files as they are, unless the database has a home already. Call it before the game starts.
   * @param {HomeStorage} storage
   */
  copy(storage) {
    this.#needsMerging = this.#items.some(([path]) => storage.stamp(path));
    if (this.#needsMerging) return;
    // A full storage left empty files in place of games.
    const files = this.#items.filter(([, value]) => value !== "");
    storage.writeTogether(files.map(([path, value]) => [path, fromBase64(value)]));
  }

  /**
   * Merges the two homes if need be, as after release 3 has been run again, and then removes the items.
   * @param {HomeStorage} storage
   * @param {Game} game
   */
  async finish(storage, game) {
    if (this.#items.length === 0) return;
    if (this.#needsMerging) {
      await storage.loaded;
      game.merge_old_home(this.#items.map(([path]) => path), this.#items.map(([, value]) => value));
      await offerSettings(game);
    }
    await storage.saved();
    removeLocalItems(this.#items);
  }
}
