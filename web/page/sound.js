// Playing the samples that the game makes.
"use strict";

/** The game makes its samples at this rate. The speaker has the same rate, so that pieces of music join exactly. */
const SAMPLE_RATE = 44100;
/** The music is queued this many seconds ahead, in pieces of this many samples. */
const [MUSIC_LEAD, MUSIC_PIECE] = [0.15, 2048];

class Speaker {
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {Map<number, AudioBufferSourceNode>} */
  #sounding = new Map();
  /** The sample of the speaker's clock at which the queued music ends. */
  #musicEnd = 0;

  constructor() {
    // A browser allows sound only once the player has pressed something.
    for (const type of ["keydown", "pointerup"]) {
      addEventListener(type, () => void this.#open().resume(), { capture: true });
    }
  }

  #open() {
    return (this.#context ??= new AudioContext({ latencyHint: "interactive", sampleRate: SAMPLE_RATE }));
  }

  /**
   * @param {number} id
   * @param {Float32Array} samples
   * @param {number} gain
   */
  play(id, samples, gain) {
    // Sounds that waited for a silent context would all come at once.
    if (this.#open().state !== "running") return;
    this.#sounding.get(id)?.stop();
    this.#sounding.set(id, this.#start(samples, gain, 0));
  }

  /** @param {Game} game */
  queueMusic(game) {
    if (this.#context?.state !== "running") return;
    const now = Math.round(this.#context.currentTime * SAMPLE_RATE);
    if (this.#musicEnd < now) this.#musicEnd = now + MUSIC_PIECE;
    for (let samples; this.#musicEnd < now + MUSIC_LEAD * SAMPLE_RATE && (samples = game.music(MUSIC_PIECE)); ) {
      this.#start(samples, 1, this.#musicEnd / SAMPLE_RATE);
      this.#musicEnd += MUSIC_PIECE;
    }
  }

  /**
   * @param {Float32Array} samples
   * @param {number} gain
   * @param {number} time
   */
  #start(samples, gain, time) {
    const [context, buffer] = [this.#open(), new AudioBuffer({ length: samples.length, sampleRate: SAMPLE_RATE })];
    buffer.getChannelData(0).set(samples);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(new GainNode(context, { gain })).connect(context.destination);
    source.start(time);
    return source;
  }
}
