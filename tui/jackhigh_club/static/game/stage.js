// The two pictures: the view down the ground, which follows a ball, and the head from above.

import { behindThePlayer, blended, headOf, overTheHead } from "../draw/cameras.js";
import { Lens, clamp, eased } from "../draw/lens.js";
import { BEST, Painter } from "../draw/painter.js";
import { canvas, find, reducedMotion } from "../page.js";
import { sound } from "./sound.js";

/** @typedef {import("../draw/lens.js").Viewpoint} Viewpoint */
/** @typedef {import("../draw/playback.js").Playback} Playback */

/** A frame that takes more milliseconds than this is late. */
const LATE = 21;

/** A slow device gets a plainer picture while the camera moves, and is tried again later. */
class Pace {
  #levels = [BEST, { sharpness: 1.4 }]
    .filter((_, place) => !place || devicePixelRatio > 1.4)
    .concat([1, 0.75].map((sharpness) => ({ sharpness, plain: true })));
  #level = 0;
  #lateness = 0;
  #onTime = 0;

  /** @param {number} passed Milliseconds since the last frame. */
  quality(passed) {
    const late = passed > LATE;
    this.#lateness = late
      ? this.#lateness + Math.min(passed / LATE, 1.5)
      : Math.max(this.#lateness - 0.5, 0);
    this.#onTime += late ? -10 : 1;
    const step = this.#lateness >= 3 ? (passed > 2 * LATE ? 2 : 1) : this.#onTime > 1200 ? -1 : 0;
    if (step) {
      this.#level = clamp(this.#level + step, 0, this.#levels.length - 1);
      this.#lateness = this.#onTime = 0;
    }
    return this.#levels[this.#level];
  }
}

/** A camera that goes smoothly to wherever it is sent. */
class Glide {
  /** @type {Viewpoint | null} */
  #from = null;
  /** @type {Viewpoint | null} */
  to = null;
  #began = -Infinity;

  /** @param {number} milliseconds */
  constructor(milliseconds) {
    this.milliseconds = milliseconds;
  }

  /** @param {Viewpoint} to @param {number} now */
  send(to, now, atOnce = false) {
    if (JSON.stringify(to) === JSON.stringify(this.to)) return;
    this.#from = this.at(now);
    this.#began = atOnce || !this.#from || reducedMotion.matches ? -Infinity : now;
    this.to = to;
  }

  /** @param {number} now */
  moving(now) {
    return now < this.#began + this.milliseconds;
  }

  /** @param {number} now */
  at(now) {
    if (!this.#from || !this.to || !this.moving(now)) return this.to;
    return blended(this.#from, this.to, eased(now - this.#began, 0, this.milliseconds));
  }
}

export class Stage {
  /** @type {import("../draw/painter.js").Picture | null} */
  picture = null;
  /** While the mouse holds the marker, the ground must not move under it. */
  frozen = false;
  view = new Painter(canvas("view"), () => this.#resized());
  head = new Painter(canvas("head"), () => this.#resized());
  #viewCamera = new Glide(650);
  #headCamera = new Glide(280);
  /** The ball that the camera is with. @type {Playback | null} */
  #followed = null;
  /** @type {(() => void) | null} */
  #stopped = null;
  #time = 0;
  #zoom = 1;
  #framed = "";
  /** What the head was last painted from. @type {unknown[]} */
  #onHead = [];
  #cut = true;
  #free = this.view.frame;
  /** The frame of the camera behind the player, and what it was when the ball left. */
  #standing = this.#free;
  #start = this.#free;
  /** Whether the head lies over the view. */
  #covered = false;
  #request = 0;
  #lastFrame = 0;
  #pace = new Pace();

  /** @param {Scene} scene @param {import("../draw/marks.js").Aids} aids */
  show(scene, aids) {
    this.picture = { scene, bodies: scene.bodies, aids };
    this.#redraw();
  }

  /** @param {number} factor */
  zoom(factor) {
    this.#zoom = clamp(this.#zoom * factor, 0.2, 5);
    this.#redraw();
  }

  /** Play a delivery over the scene on show. The camera then stays with it. @param {Playback} playback */
  run(playback) {
    this.finish();
    this.#time = 0;
    this.#zoom = 1;
    this.#followed = playback;
    this.#start = this.#standing;
    find("game").classList.toggle("following", this.#covered && !reducedMotion.matches);
    this.#redraw();
    return new Promise((resolve) => (this.#stopped = () => resolve(null)));
  }

  /** Cut to where the ball stops. */
  finish() {
    this.#time = Infinity;
    this.#stopped?.();
    this.#stopped = null;
  }

  /** Go back behind the player. */
  release(atOnce = false) {
    this.#followed = null;
    this.#cut ||= atOnce;
    find("game").classList.remove("following");
    this.#redraw();
  }

  #resized() {
    const [view, free, head] = ["view", "foreground", "head-card"].map((id) =>
      find(id).getBoundingClientRect(),
    );
    this.#free = { x: free.x - view.x, y: free.y - view.y, width: free.width, height: free.height };
    this.#covered = head.left < view.right - 1;
    this.#cut = true;
    this.#redraw();
  }

  #redraw() {
    if (!this.#request) this.#request = requestAnimationFrame((now) => this.#frame(now));
  }

  /** @param {number} now */
  #frame(now) {
    this.#request = 0;
    const passed = this.#lastFrame ? now - this.#lastFrame : 0;
    this.#lastFrame = 0;
    if (!this.picture || !this.view.height || !this.head.height || !this.#free.height) return;
    let picture = this.picture;
    const playback = this.#followed;
    if (playback && this.#stopped) {
      const before = this.#time;
      // A hidden tab has no frames, and takes the ball up where it left it.
      this.#time += (Math.min(passed, 250) / 1000) * playback.speed;
      for (const { time, finish, speed } of playback.knocks) {
        if (before < time && time <= this.#time) sound(finish, speed);
      }
      const aids = { trace: playback.traceAt(this.#time) };
      picture = { scene: picture.scene, bodies: playback.bodiesAt(this.#time), aids };
    }
    const chasing = playback && !reducedMotion.matches;
    const whole = this.#covered ? this.view.frame : this.#free;
    // Until there is something at the head, the view has the whole screen.
    const bare = this.#covered && !playback && !picture.bodies.length && !picture.aids.marker;
    find("game").classList.toggle("bare", bare);
    this.#standing = bare ? whole : this.#free;
    const viewpoint = chasing
      ? playback.chase(Math.min(this.#time, playback.rest + playback.speed), this.#start, whole)
      : behindThePlayer(picture.scene, this.#standing);
    this.#viewCamera.send(viewpoint, now, Boolean(chasing) || this.#cut);
    const hidden = chasing && this.#covered;
    if (!hidden || !this.#stopped) this.#frameHead(this.picture, now);
    const cut = this.#cut;
    this.#cut = false;

    const running = Boolean(this.#stopped);
    const gliding = this.#viewCamera.moving(now) || Boolean(chasing && running);
    const shifting = this.#headCamera.moving(now);
    const quality = gliding || shifting ? this.#pace.quality(passed) : null;
    const [view, head] = [this.#viewCamera.at(now), this.#headCamera.at(now)];
    if (view) this.view.paint(picture, view, gliding ? quality : null);
    if (head && !hidden && (picture !== this.#onHead[0] || head !== this.#onHead[1] || cut)) {
      this.head.paint(picture, head, shifting ? quality : null);
      this.#onHead = [picture, head];
    }
    if (playback && running && this.#time >= playback.rest + 0.15 * playback.speed) this.finish();
    if (running || gliding || shifting) {
      this.#lastFrame = now;
      this.#redraw();
    }
  }

  /** It stays as it is while the marker is well inside it. @param {import("../draw/painter.js").Picture} picture @param {number} now */
  #frameHead({ scene, aids: { marker, measured } }, now) {
    const { frame } = this.head;
    const framed = JSON.stringify([
      scene.bodies.map(({ at }) => at),
      marker ? 0 : scene.focus,
      measured,
      frame,
      this.#zoom,
    ]);
    const standing = this.#headCamera.to;
    if (standing && framed === this.#framed) {
      if (!marker || this.frozen) return;
      const [x, y] = new Lens(standing, frame.width, frame.height).project(marker);
      if (Math.abs(x / frame.width - 0.5) < 0.44 && Math.abs(y / frame.height - 0.5) < 0.42) return;
    }
    this.#framed = framed;
    const wanted = overTheHead(scene, marker ?? null, measured ?? headOf(scene), frame, this.#zoom);
    const far = Math.abs((standing?.eye[1] ?? Infinity) - wanted.eye[1]) > 6 * scene.reach;
    this.#headCamera.send(wanted, now, this.#cut || far || this.#followed !== null);
  }
}
