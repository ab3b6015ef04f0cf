// The WebSockets of matches across a network. The game polls them.
"use strict";

/** The game refuses a flood by itself, but it cannot look while the page is frozen. */
const MOST_UNREAD_MESSAGES = 2000;

class Sockets {
  /** @type {Map<number, {socket: WebSocket, unsent: string[], unread: string[], ending?: string}>} */
  #all = new Map();
  #latest = 0;
  /** It is called for each message that comes. */
  onMessage = () => {};

  get isInUse() {
    return this.#all.size > 0;
  }

  /**
   * @param {string} url
   * @returns {number}
   */
  connect(url) {
    // Most browsers forbid it, some by throwing and some by closing the socket.
    const httpsAdvice = "a page served over https may be kept from a ws:// host, so save the page and open it from disk";
    const isSecure = location.protocol === "https:";
    let socket;
    try {
      socket = new WebSocket(url);
    } catch (cause) {
      throw new Error(isSecure ? httpsAdvice : "the browser refuses to connect to that address", { cause });
    }
    /** @type {{socket: WebSocket, unsent: string[], unread: string[], ending?: string}} */
    const link = { socket, unsent: [], unread: [] };
    let whyItCloses = `cannot reach ${new URL(url).host}, or it refused the invitation${isSecure ? `; ${httpsAdvice}` : ""}`;
    link.socket.onopen = () => {
      whyItCloses = "the connection is lost";
      for (const text of link.unsent.splice(0)) link.socket.send(text);
    };
    link.socket.onmessage = ({ data }) => {
      if (typeof data !== "string") link.ending ??= "the other side sent bytes that are no message";
      else if (link.unread.length >= MOST_UNREAD_MESSAGES) link.ending ??= "the other side sends too many messages";
      else if (!link.ending) link.unread.push(data);
      this.onMessage();
    };
    link.socket.onclose = ({ wasClean }) => {
      link.ending ??= wasClean ? "the other side has left" : whyItCloses;
    };
    this.#all.set(++this.#latest, link);
    return this.#latest;
  }

  /**
   * @param {number} id
   * @param {string} text
   */
  send(id, text) {
    const link = this.#all.get(id);
    if (link?.socket.readyState === WebSocket.CONNECTING) link.unsent.push(text);
    else if (link?.socket.readyState === WebSocket.OPEN) link.socket.send(text);
  }

  /**
   * @param {number} id
   * @returns {string | undefined}
   */
  receive(id) {
    const link = this.#all.get(id);
    if (link?.ending && link.unread.length === 0) throw new Error(link.ending);
    return link?.unread.shift();
  }

  /** @param {number} id */
  disconnect(id) {
    this.#all.get(id)?.socket.close();
    this.#all.delete(id);
  }
}
