// The workers in which the bot and the coach think. Each runs worker.js.
"use strict";

/** @typedef {{id: number, steps: number, answer?: Uint8Array}} Progress */

class WorkerPool {
  /** One core is left for the page, whose frames would otherwise wait for a worker's turn to end. */
  static SIZE = Math.max(1, Math.min((navigator.hardwareConcurrency || 2) - 1, 4));

  /** @type {{worker: Worker, requests: Set<number>}[]} */
  #members = [];

  /**
   * @param {WebAssembly.Module} module
   * @param {(progress: Progress) => void} report
   */
  start(module, report) {
    const sources = ["bindings", "worker"].map((id) => `${element(id, HTMLScriptElement).text}\n`);
    const url = URL.createObjectURL(new Blob(sources, { type: "text/javascript" }));
    this.#members = Array.from({ length: WorkerPool.SIZE }, () => {
      const [worker, requests] = [new Worker(url), new Set()];
      worker.onerror = (event) => fail(event.message ?? "the browser refuses a worker");
      worker.onmessage = (/** @type {MessageEvent<Progress>} */ { data }) => {
        if (data.answer) requests.delete(data.id);
        report(data);
      };
      worker.postMessage({ module });
      return { worker, requests };
    });
  }

  /**
   * @param {number} id
   * @param {Uint8Array} request
   */
  submit(id, request) {
    const [leastBusy] = [...this.#members].sort((a, b) => a.requests.size - b.requests.size);
    leastBusy.requests.add(id);
    leastBusy.worker.postMessage({ id, request });
  }

  /** @param {number} id */
  cancel(id) {
    this.#members.find(({ requests }) => requests.delete(id))?.worker.postMessage({ id });
  }
}
