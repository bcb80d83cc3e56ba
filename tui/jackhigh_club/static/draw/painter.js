// Draws a scene on one canvas, through any camera.

import { paintBalls } from "./balls.js";
import { paintGround, paintRough } from "./ground.js";
import { Lens } from "./lens.js";
import { paintOverBalls, paintUnderBalls } from "./marks.js";
import { paintShadows, paintSky, paintSolids } from "./scenery.js";
import { blank } from "./textures.js";

/** @typedef {{scene: Scene, bodies: SceneBody[], aids: import("./marks.js").Aids}} Picture */

/** Canvas pixels to a CSS pixel. More could not be seen. */
export const SHARPEST = 2;

export class Painter {
  /** That of the last picture. @type {Lens | null} */
  lens = null;
  width = 0;
  height = 0;
  /** All that does not move, kept while the camera is still. */
  #backdrop = blank(1, 1);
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
   * @param {number} moving While the camera moves, the sharpness that there is time for.
   */
  paint({ scene, bodies, aids }, viewpoint, moving = 0) {
    if (!this.width || !this.height) return;
    const lens = (this.lens = new Lens(viewpoint, this.width, this.height));
    const ratio = Math.min(devicePixelRatio, moving || SHARPEST);
    const context = this.#sized(this.context, ratio);
    if (moving) paintBackdrop(context, lens, scene, true);
    else {
      const of = [scene, JSON.stringify([viewpoint, this.frame, ratio])];
      if (of.some((each, i) => each !== this.#backdropOf[i])) {
        paintBackdrop(this.#sized(this.#backdrop, ratio), lens, scene, false);
        this.#backdropOf = of;
      }
      const { canvas } = this.#backdrop;
      context.drawImage(canvas, 0, 0, canvas.width / ratio, canvas.height / ratio);
    }
    paintUnderBalls(context, lens, scene, bodies, aids);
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

/** @param {CanvasRenderingContext2D} context @param {Lens} lens @param {Scene} scene @param {boolean} rough */
function paintBackdrop(context, lens, scene, rough) {
  paintSky(context, lens, scene.sky);
  paintGround(context, lens, scene, rough);
  paintRough(context, lens, scene.markers);
  paintShadows(context, lens, scene.boxes);
  paintSolids(context, lens, scene);
}
