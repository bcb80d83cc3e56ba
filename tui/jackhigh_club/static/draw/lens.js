// Perspective. Every camera faces along the ground's y, so each row of pixels is one line across
// the ground, and a flat canvas can texture it. Looking straight down is the same thing.

/**
 * @typedef {object} Viewpoint
 * @property {Point} eye
 * @property {number} pitch Radians below the horizontal.
 * @property {number} focal Pixels to a metre, one metre away.
 * @property {Point} centre The pixel that the camera points at.
 */

/** @typedef {CanvasRenderingContext2D} Context */

const NEAR = 0.15;
/** The way to the sun, which is behind the player's left shoulder. */
export const SUN = [-0.53, -0.33, 0.78];

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
/** @param {number} a @param {number} b @param {number} share */
export const mix = (a, b, share) => a + (b - a) * share;
/** @param {Point} a @param {Point} b @param {number} share */
export const between = (a, b, share) => a.map((each, i) => mix(each, b[i], share));
/** On the ground. @param {Point} a @param {Point} b */
export const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** From 0 at `low` to 1 at `high`, gently. @param {number} value */
export function eased(value, low = 0, high = 1) {
  const share = clamp((value - low) / (high - low), 0, 1);
  return share * share * (3 - 2 * share);
}

/** Where a point's shadow falls. @param {Point} at */
export const shadowOf = ([x, y, z]) => [x - (z * SUN[0]) / SUN[2], y - (z * SUN[1]) / SUN[2], 0];

/**
 * The part of a polygon on which `inside` is not negative.
 * @param {Point[]} points @param {(at: Point) => number} inside
 */
export function clipped(points, inside) {
  const left = [];
  for (let i = 0; i < points.length; i++) {
    const from = points[i];
    const to = points[(i + 1) % points.length];
    const a = inside(from);
    const b = inside(to);
    if (a >= 0) left.push(from);
    if (a >= 0 !== b >= 0) left.push(between(from, to, a / (a - b)));
  }
  return left;
}

export class Lens {
  /** @param {Viewpoint} viewpoint @param {number} width @param {number} height */
  constructor({ eye, pitch, focal, centre }, width, height) {
    this.eye = eye;
    this.focal = focal;
    this.centre = centre;
    this.width = width;
    this.height = height;
    this.sin = Math.sin(pitch);
    this.cos = Math.cos(pitch);
    /** The row of the horizon, which may be far above the picture. */
    this.horizon = centre[1] - focal * Math.min(Math.tan(pitch), 1e4);
    this.overhead = pitch > 1.5;
  }

  /** Metres ahead. A point with no height is on the ground. @param {Point} at */
  depth(at) {
    return (at[1] - this.eye[1]) * this.cos - ((at[2] ?? 0) - this.eye[2]) * this.sin;
  }

  /** A point's pixel, and the pixels to a metre there. @param {Point} at */
  project(at) {
    const scale = this.focal / Math.max(this.depth(at), NEAR);
    const up = (at[1] - this.eye[1]) * this.sin + ((at[2] ?? 0) - this.eye[2]) * this.cos;
    return [this.centre[0] + (at[0] - this.eye[0]) * scale, this.centre[1] - up * scale, scale];
  }

  /** As `project`, or null if nothing within `radius` is in the picture. @param {Point} at */
  seen(at, radius = 0) {
    if (this.depth(at) < NEAR + radius / 2) return null;
    const pixel = this.project(at);
    const reach = radius * pixel[2] + 4;
    const across = pixel[0] > -reach && pixel[0] < this.width + reach;
    return across && pixel[1] > -reach && pixel[1] < this.height + reach ? pixel : null;
  }

  /** False if a box is behind the eye, or to one side of the picture. @param {Point} low @param {Point} high */
  maySee(low, high) {
    const furthest = this.depth([0, high[1], Math.min(low[2], 0)]) / this.focal;
    const [left, right] = [-this.centre[0] * furthest, (this.width - this.centre[0]) * furthest];
    return furthest > 0 && high[0] + 0.5 > this.eye[0] + left && low[0] - 0.5 < this.eye[0] + right;
  }

  /** The ground under a pixel. Above the horizon it is far away. @param {number} x @param {number} y */
  groundAt(x, y) {
    const up = (this.centre[1] - y) / this.focal;
    const depth = this.eye[2] / Math.max(this.sin - up * this.cos, 1e-3);
    const across = ((x - this.centre[0]) / this.focal) * depth;
    return [this.eye[0] + across, this.eye[1] + depth * (this.cos + up * this.sin)];
  }

  /** The angle at which the eye looks down on a point. @param {Point} at */
  dip(at) {
    if (this.overhead) return Math.PI / 2;
    return Math.atan2(this.eye[2] - (at[2] ?? 0), at[1] - this.eye[1]);
  }

  /** Add a polygon to the path. @param {Context} context @param {Point[]} points */
  polygon(context, points) {
    const pixels = clipped(points, (at) => this.depth(at) - NEAR).map((at) => this.project(at));
    if (this.#outside(pixels)) return;
    pixels.forEach(([x, y], i) => (i ? context.lineTo(x, y) : context.moveTo(x, y)));
    context.closePath();
  }

  /** A segment's two pixels, or null if it is out of the picture. @param {Point} a @param {Point} b */
  segment(a, b) {
    const from = this.depth(a) - NEAR;
    const to = this.depth(b) - NEAR;
    if (from < 0 && to < 0) return null;
    const cut = () => between(a, b, from / (from - to));
    const pixels = [this.project(from < 0 ? cut() : a), this.project(to < 0 ? cut() : b)];
    return this.#outside(pixels) ? null : pixels;
  }

  /** Add an open line to the path. @param {Context} context @param {Point[]} points */
  polyline(context, points) {
    let joined = false;
    for (let i = 1; i < points.length; i++) {
      const ends = this.segment(points[i - 1], points[i]);
      if (ends && !joined) context.moveTo(ends[0][0], ends[0][1]);
      if (ends) context.lineTo(ends[1][0], ends[1][1]);
      joined = ends !== null;
    }
  }

  /** @param {Point[]} pixels */
  #outside(pixels) {
    return (
      pixels.every(([x]) => x < -20) ||
      pixels.every(([x]) => x > this.width + 20) ||
      pixels.every(([, y]) => y < -20) ||
      pixels.every(([, y]) => y > this.height + 20)
    );
  }
}
