// All that the game calls. src/host.rs declares the same functions.
"use strict";

const migration = new Migration();
const homeStorage = new HomeStorage();
const workerPool = new WorkerPool();
const sockets = new Sockets();
const speaker = new Speaker();

const host = {
  now: () => BigInt(Math.max(0, Math.floor(Date.now() / 1000))),
  random: () => crypto.getRandomValues(new BigUint64Array(1))[0],

  files_under: homeStorage.filesUnder.bind(homeStorage),
  stamp: homeStorage.stamp.bind(homeStorage),
  read: homeStorage.read.bind(homeStorage),
  write: (/** @type {string} */ path, /** @type {Uint8Array | undefined} */ bytes) => homeStorage.writeTogether([[path, bytes]]),
  rename: (/** @type {string} */ from, /** @type {string} */ to) => homeStorage.writeTogether([[to, homeStorage.read(from)], [from, undefined]]),
  set_open: homeStorage.setOpen.bind(homeStorage),
  is_open: homeStorage.isOpen.bind(homeStorage),

  workers: () => WorkerPool.SIZE,
  submit: workerPool.submit.bind(workerPool),
  cancel: workerPool.cancel.bind(workerPool),

  connect: sockets.connect.bind(sockets),
  send: sockets.send.bind(sockets),
  receive: sockets.receive.bind(sockets),
  disconnect: sockets.disconnect.bind(sockets),

  download,
  copy: copyText,
  play: speaker.play.bind(speaker),
};
