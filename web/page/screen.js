// The picture. The canvas has one pixel for each of the device's, and the picture is enlarged by a
// whole number of those, so it is sharp at any zoom.
"use strict";

const PICTURE_HEIGHT = 375;

class GameScreen {
  canvas = element("screen", HTMLCanvasElement);
  #picture = document.createElement("canvas");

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
    const pixels = game.draw(this.canvas.width < 0.8 * this.canvas.height);
    if (!pixels) return;
    const width = pixels.length / 4 / PICTURE_HEIGHT;
    const image = new ImageData(new Uint8ClampedArray(pixels), width);
    if (this.#picture.width !== width) Object.assign(this.#picture, { width, height: PICTURE_HEIGHT });
    this.#picture.getContext("2d")?.putImageData(image, 0, 0);
    this.#paint();
    setText("words", game.text());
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
    const most = Math.min(width / picture.width, height / picture.height);
    const scale = Math.floor(most) || most;
    const centred = (/** @type {number} */ room, /** @type {number} */ size) => Math.floor((room - size * scale) / 2);
    return { left: centred(width, picture.width), top: centred(height, picture.height), scale };
  }

  #paint() {
    const [context, { left, top, scale }] = [this.canvas.getContext("2d"), this.#placement()];
    if (!context) return;
    context.imageSmoothingEnabled = scale < 1;
    context.clearRect(0, 0, this.canvas.width, this.canvas.height);
    context.drawImage(this.#picture, left, top, this.#picture.width * scale, this.#picture.height * scale);
  }
}
