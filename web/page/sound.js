// Playing the samples that the game makes.
"use strict";

class Speaker {
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {Map<number, AudioBufferSourceNode>} */
  #sounding = new Map();

  constructor() {
    // A browser allows sound only once the player has pressed something.
    for (const type of ["keydown", "pointerup"]) {
      addEventListener(type, () => void this.#context?.resume(), { capture: true });
    }
  }

  /**
   * @param {number} id
   * @param {Float32Array} samples
   * @param {number} sampleRate
   * @param {number} gain
   */
  play(id, samples, sampleRate, gain) {
    const context = (this.#context ??= new AudioContext({ latencyHint: "interactive" }));
    // Sounds that waited for a silent context would all come at once.
    if (context.state !== "running") return;
    const buffer = new AudioBuffer({ length: samples.length, sampleRate });
    buffer.getChannelData(0).set(samples);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(new GainNode(context, { gain })).connect(context.destination);
    this.#sounding.get(id)?.stop();
    this.#sounding.set(id, source);
    source.start();
  }
}
