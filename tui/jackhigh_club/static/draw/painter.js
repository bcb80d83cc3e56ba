// Draws a scene on one canvas, through any camera.

import { paintBalls } from "./balls.js";
import { paintGround, paintRough } from "./ground.js";
import { Lens } from "./lens.js";
import { paintOverBalls, paintUnderBalls } from "./marks.js";
import { paintShadows, paintSky, paintSolids } from "./scenery.js";
import { blank } from "./textures.js";

/** @typedef {{scene: Scene, bodies: SceneBody[], aids: import("./marks.js").Aids}} Picture */

/**
 * @typedef {object} Quality
 * @property {number} sharpness The most canvas pixels to a CSS pixel.
 * @property {boolean} [plain] Whether to do without smoothing and the finest detail.
 */

/** More could not be seen. */
export const BEST = { sharpness: 2 };

export class Painter {
  /** That of the last picture. @type {Lens | null} */
  lens = null;
  width = 0;
  height = 0;
  /** All that does not move, kept while the camera is still. */
  #backdrop = blank(1, 1, false);
  /** @type {unknown[]} */
  #backdropOf = [];

  /** @param {HTMLCanvasElement} canvas @param {() => void} resized */
  constructor(canvas, resized) {
    this.context = /** @type {CanvasRenderingContext2D} */ (
      canvas.getContext("2d", { alpha: false })
    );
    new ResizeObserver(([{ contentRect }]) => {
      this.width = contentRect.width;
      this.height = contentRect.height;
      if (this.width && this.height) resized();
    }).observe(canvas);
  }

  get frame() {
    return { x: 0, y: 0, width: this.width, height: this.height };
  }

  /**
   * @param {Picture} picture @param {import("./lens.js").Viewpoint} viewpoint
   * @param {Quality | null} moving While the camera moves, what there is time for.
   */
  paint({ scene, bodies, aids }, viewpoint, moving = null) {
    if (!this.width || !this.height) return;
    const lens = (this.lens = new Lens(viewpoint, this.width, this.height));
    const ratio = Math.min(devicePixelRatio, (moving ?? BEST).sharpness);
    const context = this.#sized(this.context, ratio);
    context.imageSmoothingEnabled = !moving?.plain;
    if (moving) paintBackdrop(context, lens, scene, moving.plain ? 0.09 : 0.025);
    else {
      const of = [scene, JSON.stringify([viewpoint, this.frame, ratio])];
      if (of.some((each, i) => each !== this.#backdropOf[i])) {
        paintBackdrop(this.#sized(this.#backdrop, ratio), lens, scene, 0.008);
        this.#backdropOf = of;
      }
      const { canvas } = this.#backdrop;
      context.drawImage(canvas, 0, 0, canvas.width / ratio, canvas.height / ratio);
    }
    paintUnderBalls(context, lens, scene, bodies, aids);
    context.imageSmoothingEnabled = true;
    paintBalls(context, lens, scene, bodies);
    paintOverBalls(context, lens, scene, bodies, aids);
  }

  /** @param {CanvasRenderingContext2D} context @param {number} ratio */
  #sized(context, ratio) {
    const [width, height] = [this.width, this.height].map((size) => Math.floor(size * ratio) || 1);
    const { canvas } = context;
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    context.lineJoin = "round";
    return context;
  }
}

/** @param {CanvasRenderingContext2D} context @param {Lens} lens @param {Scene} scene @param {number} coarseness */
function paintBackdrop(context, lens, scene, coarseness) {
  paintSky(context, lens, scene.sky);
  paintGround(context, lens, scene, coarseness);
  paintRough(context, lens, scene.markers);
  paintShadows(context, lens, scene.boxes);
  paintSolids(context, lens, scene);
}
