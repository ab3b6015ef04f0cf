// The link after the `#` of the page's address. It stays there only while its game is on screen, so a reload shows the same.
"use strict";

class Links {
  #game;
  /** @type {number | undefined} How many screens were open with the link's in front, until the link is forgotten. */
  #depth;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    addEventListener("hashchange", () => this.#follow());
    this.#follow();
  }

  #follow() {
    // Back and Forward leave the screen of the link that was in the address.
    if (this.#depth !== undefined) this.#game.go_to_title();
    this.#depth = undefined;
    if (location.hash.length <= 1) return;
    const before = this.#game.depth();
    // Some programs escape the colon when they make a link.
    this.#game.open(new TextEncoder().encode(location.href.replace(/#blocktape%3a/i, "#blocktape:")));
    this.#depth = before + 1;
  }

  forget() {
    if (this.#depth === undefined) return;
    this.#depth = undefined;
    history.replaceState(null, "", location.href.split("#")[0]);
  }

  forgetIfLeft() {
    if (this.#depth !== undefined && (this.#game.depth() < this.#depth || this.#game.is_live())) this.forget();
  }
}
