// One worker. Its requests take turns, so that a long review does not hold up the bot.
"use strict";

{
  const TURN_MS = 10;
  /** Each report may have the picture painted again, which takes a core from the workers of a small machine. */
  const REPORT_MS = 100;
  /** A browser optimises only code that has run, so this is reviewed before any request comes. */
  const WARM_UP = "rules modern mode sprint left 3 drop right 3 drop drop hold drop";

  /** @type {Map<number, {request: wasm_bindgen.RequestSteps, steps: number, reportAt: number}>} */
  const pending = new Map();
  // A message lets other messages in, and has none of a timer's least delay.
  const { port1: wakeUp, port2: alarm } = new MessageChannel();
  let isAwake = false;

  const stayAwakeIfBusy = () => {
    isAwake = pending.size > 0;
    if (isAwake) wakeUp.postMessage(null);
  };

  /** @param {number} id */
  const drop = (id) => {
    pending.get(id)?.request.free();
    pending.delete(id);
  };

  alarm.onmessage = () => {
    for (const [id, work] of pending) {
      const end = performance.now() + TURN_MS;
      let answer;
      for (; !answer && performance.now() < end; work.steps += 1) answer = work.request.step();
      if (answer || end > work.reportAt) {
        postMessage({ id, steps: work.steps, answer });
        Object.assign(work, { steps: 0, reportAt: end + REPORT_MS });
      }
      if (answer) drop(id);
    }
    stayAwakeIfBusy();
  };

  onmessage = (/** @type {MessageEvent<{module?: WebAssembly.Module, id: number, request?: Uint8Array}>} */ { data }) => {
    if (data.module) {
      wasm_bindgen.initSync({ module: data.module });
      wasm_bindgen.review_json(new TextEncoder().encode(WARM_UP));
    } else if (data.request) {
      pending.set(data.id, { request: new wasm_bindgen.RequestSteps(data.request), steps: 0, reportAt: 0 });
    } else {
      drop(data.id);
    }
    if (!isAwake) stayAwakeIfBusy();
  };
}
