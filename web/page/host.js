// All that the game calls. src/host.rs declares the same functions.
"use strict";

const workerPool = new WorkerPool();
const sockets = new Sockets();
const speaker = new Speaker();

const host = {
  now: () => BigInt(Math.max(0, Math.floor(Date.now() / 1000))),
  random: () => crypto.getRandomValues(new BigUint64Array(1))[0],

  stored_names: () => Object.keys(storageIfAllowed() ?? {}),
  load: (/** @type {string} */ name) => storageIfAllowed()?.getItem(name),
  store: storeItem,
  forget: (/** @type {string} */ name) => storageIfAllowed()?.removeItem(name),

  workers: () => WorkerPool.SIZE,
  ask: workerPool.ask.bind(workerPool),
  cancel: workerPool.cancel.bind(workerPool),

  connect: sockets.connect.bind(sockets),
  send: sockets.send.bind(sockets),
  receive: sockets.receive.bind(sockets),
  disconnect: sockets.disconnect.bind(sockets),

  download,
  copy: copyText,
  play: speaker.play.bind(speaker),
};
