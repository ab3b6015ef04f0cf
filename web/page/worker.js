// One worker. Its questions take turns, so that a long review does not hold up the bot.
"use strict";

{
  const TURN_MS = 10;
  /** Each report may have the picture painted again, which takes a core from the workers of a small machine. */
  const REPORT_MS = 100;
  /** A browser optimises only code that has run, so this is reviewed before anything is asked. */
  const WARM_UP = "rules modern mode sprint left 3 drop right 3 drop drop hold drop";

  /** @type {Map<number, {answerer: wasm_bindgen.Answerer, steps: number, reportAt: number}>} */
  const unanswered = new Map();
  // A message lets other messages in, and has none of a timer's least delay.
  const { port1: wakeUp, port2: alarm } = new MessageChannel();
  let isAwake = false;

  const stayAwakeIfBusy = () => {
    isAwake = unanswered.size > 0;
    if (isAwake) wakeUp.postMessage(null);
  };

  /** @param {number} id */
  const drop = (id) => {
    unanswered.get(id)?.answerer.free();
    unanswered.delete(id);
  };

  alarm.onmessage = () => {
    for (const [id, work] of unanswered) {
      const end = performance.now() + TURN_MS;
      let answer;
      for (; !answer && performance.now() < end; work.steps += 1) answer = work.answerer.step();
      if (answer || end > work.reportAt) {
        postMessage({ id, steps: work.steps, answer });
        Object.assign(work, { steps: 0, reportAt: end + REPORT_MS });
      }
      if (answer) drop(id);
    }
    stayAwakeIfBusy();
  };

  onmessage = (/** @type {MessageEvent<{module?: WebAssembly.Module, id: number, question?: Uint8Array}>} */ { data }) => {
    if (data.module) {
      wasm_bindgen.initSync({ module: data.module });
      wasm_bindgen.review_json(new TextEncoder().encode(WARM_UP));
    } else if (data.question) {
      unanswered.set(data.id, { answerer: new wasm_bindgen.Answerer(data.question), steps: 0, reportAt: 0 });
    } else {
      drop(data.id);
    }
    if (!isAwake) stayAwakeIfBusy();
  };
}
