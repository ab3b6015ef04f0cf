// The picture, which fills the canvas. The canvas has one pixel for each of the device's, so the
// picture is sharp at any zoom.
"use strict";

const PICTURE_HEIGHT = 375;
/** Scan lines need this many of the device's pixels for each of the picture's. */
const SMALLEST_SCANNED_SCALE = 2;

class GameScreen {
  canvas = element("screen", HTMLCanvasElement);
  #picture = document.createElement("canvas");
  #enlarged = document.createElement("canvas");
  #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  #hasScanLines = false;
  #reportAPicture = () => {};
  /** @type {Promise<void>} It resolves once the game has been drawn. */
  firstPicture = new Promise((resolve) => (this.#reportAPicture = resolve));

  constructor() {
    const hasExactSizes = "devicePixelContentBoxSize" in ResizeObserverEntry.prototype;
    new ResizeObserver(([entry]) => {
      // Safari has no exact size, and a browser that imitates a phone gives the wrong one.
      const inDevicePixels = (/** @type {"inlineSize" | "blockSize"} */ side) => {
        const [rough, exact] = [entry.contentBoxSize[0][side] * devicePixelRatio, entry.devicePixelContentBoxSize?.[0][side]];
        return Math.abs(exact - rough) <= 1 ? exact : Math.round(rough);
      };
      Object.assign(this.canvas, { width: inDevicePixels("inlineSize"), height: inDevicePixels("blockSize") });
      this.#paint();
    }).observe(this.canvas, { box: hasExactSizes ? "device-pixel-content-box" : "content-box" });
  }

  /** @param {Game} game */
  show(game) {
    game.set_reduced_motion(this.#reducedMotion.matches);
    const pixels = game.draw(this.canvas.width, this.canvas.height);
    this.#hasScanLines = game.has_scan_lines();
    if (!pixels) return;
    const width = pixels.length / 4 / PICTURE_HEIGHT;
    const image = new ImageData(new Uint8ClampedArray(pixels), width);
    if (this.#picture.width !== width) Object.assign(this.#picture, { width, height: PICTURE_HEIGHT });
    this.#picture.getContext("2d")?.putImageData(image, 0, 0);
    this.#paint();
    setText("words", game.text());
    this.#reportAPicture();
  }

  /**
   * @param {MouseEvent} event
   * @returns {[number, number]} Where it happened in the picture.
   */
  pointOf(event) {
    const { left, top, scale } = this.#placement();
    const box = this.canvas.getBoundingClientRect();
    const ratio = this.canvas.width / box.width;
    return [((event.clientX - box.left) * ratio - left) / scale, ((event.clientY - box.top) * ratio - top) / scale];
  }

  /** @returns {{left: number, top: number, scale: number}} */
  #placement() {
    const [{ width, height }, picture] = [this.canvas, this.#picture];
    const scale = Math.min(width / picture.width, height / picture.height);
    const centred = (/** @type {number} */ room, /** @type {number} */ size) => Math.floor((room - size * scale) / 2);
    return { left: centred(width, picture.width), top: centred(height, picture.height), scale };
  }

  #paint() {
    const [{ width, height }, { left, top, scale }] = [this.#picture, this.#placement()];
    // Whole blocks come first, so that smoothing touches only their edges.
    const blocks = { width: width * Math.ceil(scale), height: height * Math.ceil(scale) };
    if (this.#enlarged.width !== blocks.width || this.#enlarged.height !== blocks.height) Object.assign(this.#enlarged, blocks);
    const [enlarged, context] = [this.#enlarged.getContext("2d"), this.canvas.getContext("2d")];
    if (!enlarged || !context || !scale) return;
    enlarged.imageSmoothingEnabled = false;
    enlarged.drawImage(this.#picture, 0, 0, blocks.width, blocks.height);
    context.clearRect(0, 0, this.canvas.width, this.canvas.height);
    context.drawImage(this.#enlarged, left, top, width * scale, height * scale);
    if (!this.#hasScanLines || scale < SMALLEST_SCANNED_SCALE) return;
    context.fillStyle = "#00000050";
    for (let row = 1; row <= height; row++) context.fillRect(left, top + Math.ceil(row * scale) - 1, width * scale, 1);
  }
}
