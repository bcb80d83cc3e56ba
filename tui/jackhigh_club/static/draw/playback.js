// One delivery as a function of time: the balls, the following camera and the knocks.

import { behindThePlayer, blended, extentOf, focalFor, headOf, lookingAt } from "./cameras.js";
import { apart, between, clamp, eased, mix } from "./lens.js";

/** @typedef {{time: number, finish: string, speed: number}} Knock "ground" is a landing's finish. */

/** Where the thrown ball went. @param {Motion} motion */
export function traceOf({ centres, visible }) {
  return centres.flatMap((all, frame) => (visible[frame].at(-1) ? all.slice(-1) : []));
}

export class Playback {
  /** @param {Motion} motion @param {Scene} scene As the delivery left it. @param {number} longest */
  constructor(motion, scene, longest) {
    this.motion = motion;
    this.scene = scene;
    this.rest = motion.times.at(-1) ?? 0;
    /** Seconds of the motion to a second of the clock. */
    this.speed = Math.max(this.rest / longest, 1);
    this.path = traceOf(motion);
    this.knocks = this.#knocks();
    // The camera stays at the head to watch a collision, or if the ball runs on to be taken off.
    const contact = this.knocks.find((knock) => knock.finish !== "ground");
    const stays = scene.bodies.some(({ id }) => id === motion.bodies.at(-1)?.id);
    const passes =
      stays || !scene.bodies.length ? -1 : this.path.findIndex((at) => at[1] > scene.focus[1]);
    const last = motion.times[passes < 0 ? Math.max(this.path.length - 1, 0) : passes];
    this.watchedUntil = Math.min(contact?.time ?? last, last);
    this.watched = this.#thrownAt(this.watchedUntil);
    const atHead = scene.bodies.length && apart(this.watched, scene.focus) < 2 * scene.reach;
    const near = atHead ? headOf(scene).filter((at) => apart(at, scene.focus) < scene.reach) : [];
    this.ending = extentOf([this.watched, ...near]);
    // With no other ball to look at, there should be some ground around this one.
    if (near.length < 2)
      this.ending.half = this.ending.half.map((half) => half + 0.3 * scene.reach);
  }

  /** The frame before a time, the one after, and how far between. @param {number} time */
  #frames(time) {
    const { times } = this.motion;
    let [from, to] = [0, times.length - 1];
    if (time >= times[to]) return [to, to, 0];
    while (to - from > 1) {
      const middle = (from + to) >> 1;
      if (times[middle] > time) to = middle;
      else from = middle;
    }
    return [from, to, (time - times[from]) / (times[to] - times[from])];
  }

  /** @param {number} time */
  #thrownAt(time) {
    const [from, to, share] = this.#frames(time);
    const { centres, bodies } = this.motion;
    return between(centres[from][bodies.length - 1], centres[to][bodies.length - 1], share);
  }

  /** @param {number} time @returns {SceneBody[]} */
  bodiesAt(time) {
    const [from, to, share] = this.#frames(time);
    const { bodies, centres, attitudes, visible } = this.motion;
    return bodies.flatMap((body, i) => {
      if (!visible[from][i] || !visible[to][i]) return [];
      const at = between(centres[from][i], centres[to][i], share);
      return { ...body, at, attitude: turned(attitudes[from][i], attitudes[to][i], share) };
    });
  }

  /** @param {number} time */
  traceAt(time) {
    const frames = this.#frames(time)[0] + 1;
    const step = Math.ceil(this.path.length / 80);
    const run = this.path.filter((_, frame) => frame < frames && frame % step === 0);
    return [...run, ...(frames < this.path.length ? [this.#thrownAt(time)] : this.path.slice(-1))];
  }

  /**
   * From behind the player, in `start`, to behind the ball, and at last over the head.
   * @param {number} time
   * @param {import("./cameras.js").Frame} start @param {import("./cameras.js").Frame} frame
   */
  chase(time, start, frame) {
    const { scene, watched, ending } = this;
    const subject = this.#steadied(time);
    const range = Math.max(watched[1] - scene.origin[1], 0.1);
    const gone = subject[1] - scene.origin[1];
    const arrived = eased(gone, range - Math.min(0.45 * range, 5 * scene.reach), range);
    const at = [0, 1].map((i) => subject[i] + (ending.middle[i] - watched[i]) * arrived);
    const [across, along] = ending.half.map((half) => half + 0.2 * scene.reach);
    const fit = Math.max(across / frame.width, (0.7 * along) / frame.height);
    const far = 2 * fit * focalFor(frame) + 0.6 * ending.half[1];
    const radius = this.motion.bodies.at(-1)?.radius ?? 0;
    const near = 0.9 + 16 * radius + 0.5 * Math.max(subject[2], 0);
    const distance = mix(near, Math.max(far, 1), arrived);
    const height = 0.85 * Math.max(subject[2], 0);
    const [pitch, down] = between([0.25, 0.58], [0.46, 0.56], arrived);
    const following = lookingAt([...at, height], distance, pitch, frame, down);
    const left = Math.max(eased(time / this.speed, 0, 0.7), eased(time, 0, this.watchedUntil));
    return blended(behindThePlayer(scene, start), following, left);
  }

  /** The ball's place without its jolts. @param {number} time */
  #steadied(time) {
    let mean = [0, 0, 0];
    for (let step = 0; step <= 8; step++) {
      const then = clamp(time + (step - 5) * 0.04 * this.speed, 0, this.watchedUntil);
      mean = between(mean, this.#thrownAt(then), 1 / (step + 1));
    }
    return mean;
  }

  /** A sudden change in a ball's velocity is a knock. @returns {Knock[]} */
  #knocks() {
    const { times, centres, visible, bodies } = this.motion;
    /** @param {number} frame @param {number} i */
    const velocity = (frame, i) => {
      const seconds = Math.max(times[frame + 1] - times[frame], 1e-3);
      return centres[frame + 1][i].map((each, axis) => (each - centres[frame][i][axis]) / seconds);
    };
    /** @type {Knock[]} */
    const knocks = [];
    for (let frame = 1; frame < times.length - 1; frame++) {
      bodies.forEach((body, i) => {
        if (!visible[frame + 1][i] || times[frame] - (knocks.at(-1)?.time ?? -1) < 0.08) return;
        const [before, after] = [velocity(frame - 1, i), velocity(frame, i)];
        const landed = before[2] < -1 && after[2] - before[2] > 0.5;
        const struck = Math.hypot(...before) < 0.005 && Math.hypot(...after) > 0.02;
        if (!landed && !struck) return;
        const striker = velocity(frame - 1, bodies.length - 1);
        const speed = landed ? -before[2] : Math.max(Math.hypot(...after), Math.hypot(...striker));
        knocks.push({ time: times[frame], finish: landed ? "ground" : body.finish, speed });
      });
    }
    return knocks;
  }
}

/** Between two attitudes. @param {number[]} a @param {number[]} b @param {number} share */
function turned(a, b, share) {
  const sign = a.reduce((sum, each, i) => sum + each * b[i], 0) < 0 ? -1 : 1;
  const mixed = a.map((each, i) => mix(each, sign * b[i], share));
  const size = Math.hypot(...mixed) || 1;
  return mixed.map((each) => each / size);
}
