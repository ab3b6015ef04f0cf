// The workers in which the bot and the coach think. Each runs worker.js.
"use strict";

/** @typedef {{id: number, steps: number, answer?: Uint8Array}} Progress */

class WorkerPool {
  static SIZE = Math.min(navigator.hardwareConcurrency || 2, 4);

  /** @type {{worker: Worker, questions: Set<number>}[]} */
  #members = [];

  /**
   * @param {WebAssembly.Module} module
   * @param {(progress: Progress) => void} hear
   */
  start(module, hear) {
    const sources = ["bindings", "worker"].map((id) => `${element(id, HTMLScriptElement).text}\n`);
    const url = URL.createObjectURL(new Blob(sources, { type: "text/javascript" }));
    this.#members = Array.from({ length: WorkerPool.SIZE }, () => {
      const [worker, questions] = [new Worker(url), new Set()];
      worker.onerror = (event) => fail(event.message ?? "the browser refuses a worker");
      worker.onmessage = (/** @type {MessageEvent<Progress>} */ { data }) => {
        if (data.answer) questions.delete(data.id);
        hear(data);
      };
      worker.postMessage({ module });
      return { worker, questions };
    });
  }

  /**
   * @param {number} id
   * @param {Uint8Array} question
   */
  ask(id, question) {
    const [leastBusy] = [...this.#members].sort((a, b) => a.questions.size - b.questions.size);
    leastBusy.questions.add(id);
    leastBusy.worker.postMessage({ id, question });
  }

  /** @param {number} id */
  cancel(id) {
    this.#members.find(({ questions }) => questions.delete(id))?.worker.postMessage({ id });
  }
}
