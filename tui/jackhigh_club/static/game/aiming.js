// The marker under a finger or the mouse. It moves at once, and the host hears of it a step behind.

import { clamp } from "../draw/lens.js";
import { find } from "../page.js";

/** A pointer that moves fewer pixels than this has tapped. */
const SLOP = 6;
/** In manual delivery, the pixels of a drag that make one step. */
const STEP = 14;
/** The least milliseconds between two moves that the host is told of. It limits their rate. */
const SPACING = 60;

export class Aiming {
  /** Where the marker is here, until the host agrees. @type {Point | null} */
  marker = null;
  #unsent = false;
  #resting = false;
  #steps = [0, 0];
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  /** @type {{began: Point, from: Point | null, scale: number, moved: boolean} | null} */
  #drag = null;

  /** @param {import("./game.js").GameScreen} game */
  constructor(game) {
    this.game = game;
    const { stage } = game;
    for (const painter of [stage.head, stage.view]) {
      const { canvas } = painter.context;
      canvas.addEventListener("pointerdown", (event) => this.#down(event, painter));
      canvas.addEventListener("pointermove", (event) => this.#move(event));
      canvas.addEventListener("pointerup", (event) => this.#up(event, painter));
      canvas.addEventListener("pointercancel", (event) => this.#up(event, null));
    }
    const wheel = (/** @type {WheelEvent} */ event) => {
      event.preventDefault();
      stage.zoom(2 ** clamp(-event.deltaY / 400, -0.5, 0.5));
    };
    find("head").addEventListener("wheel", wheel, { passive: false });
  }

  /** Call it with each view. Only one move of the marker is on its way at a time. */
  heard() {
    if (!this.game.shot) this.#forget();
    if (this.#resting || this.game.socket.awaits("point", "nudge")) return;
    if (!this.#unsent && !this.#drag) this.marker = null;
    if (!this.pending) return;
    this.flush();
    this.#resting = true;
    setTimeout(() => {
      this.#resting = false;
      this.heard();
      this.game.refresh();
    }, SPACING);
  }

  /** Whether there is a move that the host is still to be told of. */
  get pending() {
    return this.#unsent || this.#steps.some(Boolean);
  }

  /** Tell the host where the marker is, as before the ball is played. */
  flush() {
    if (this.#unsent && this.marker) this.game.ask("point", ...this.marker);
    if (this.#steps.some(Boolean)) this.game.ask("nudge", ...this.#steps);
    this.#unsent = false;
    this.#steps = [0, 0];
  }

  /** So many steps to the right, and further. @param {number} across @param {number} along */
  nudge(across, along) {
    if (!this.game.shot) return;
    this.#steps = [this.#steps[0] + across, this.#steps[1] + along];
    this.heard();
  }

  #forget() {
    this.marker = this.#drag = null;
    this.#unsent = false;
    this.#steps = [0, 0];
  }

  /** @param {Point} at */
  #point(at) {
    const scene = this.game.stage.picture?.scene;
    if (!scene || !this.game.shot) return;
    this.marker = at.map((each, axis) =>
      clamp(each, scene.low[axis] - 0.5, scene.high[axis] + 0.5),
    );
    this.#unsent = true;
    this.heard();
    this.game.aimed();
  }

  /** @param {PointerEvent} event @param {import("../draw/painter.js").Painter} painter */
  #down(event, painter) {
    if (event.button) return;
    const { stage, shot } = this.game;
    const began = [event.clientX, event.clientY];
    this.#pointers.set(event.pointerId, began);
    painter.context.canvas.setPointerCapture(event.pointerId);
    this.#drag = null;
    if (!shot || !stage.head.lens || this.#pointers.size > 1) return;
    const { lens } = stage.head;
    // A finger would hide the marker, so it pushes it from wherever it lands.
    stage.frozen = event.pointerType === "mouse" && painter === stage.head;
    if (stage.frozen && shot.target) this.#point(lens.groundAt(event.offsetX, event.offsetY));
    const from = shot.target && (this.marker ?? shot.target);
    this.#drag = {
      began,
      from,
      scale: lens.project(stage.picture?.scene.focus ?? [0, 0])[2],
      moved: false,
    };
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const before = this.#pointers.get(event.pointerId);
    if (!before) return;
    const now = [event.clientX, event.clientY];
    this.#pointers.set(event.pointerId, now);
    const other = [...this.#pointers.values()].find((at) => at !== now);
    if (other) {
      const [was, is] = [before, now].map(([x, y]) => Math.hypot(x - other[0], y - other[1]) + 1);
      return this.game.stage.zoom(is / was);
    }
    const drag = this.#drag;
    if (!drag) return;
    const [right, up] = [now[0] - drag.began[0], drag.began[1] - now[1]];
    drag.moved ||= Math.hypot(right, up) > SLOP;
    if (!drag.moved) return;
    if (drag.from) this.#point([drag.from[0] + right / drag.scale, drag.from[1] + up / drag.scale]);
    else if (this.game.shot?.thrown) {
      this.nudge((now[0] - before[0]) / STEP, (before[1] - now[1]) / STEP);
    }
  }

  /** @param {PointerEvent} event @param {import("../draw/painter.js").Painter | null} painter */
  #up(event, painter) {
    const { stage, shot } = this.game;
    const tapped = this.#drag && !this.#drag.moved && !stage.frozen;
    this.#pointers.delete(event.pointerId);
    this.#drag = null;
    stage.frozen = false;
    // Once there is a head, a stray tap on the view would throw the marker far from it.
    const placing = !shot?.thrown || !stage.picture?.bodies.length;
    if (
      tapped &&
      painter?.lens &&
      (painter === stage.head || placing) &&
      (shot?.target || shot?.thrown)
    ) {
      this.#point(painter.lens.groundAt(event.offsetX, event.offsetY));
    }
    this.heard();
    this.game.refresh();
  }
}
