// Where the cameras stand. Each is fitted to a `Frame`: the part of its canvas that is not covered.

import { apart, between, clamp, mix } from "./lens.js";

/** @typedef {import("./lens.js").Viewpoint} Viewpoint */
/** @typedef {{x: number, y: number, width: number, height: number}} Frame */

/** @param {Viewpoint} a @param {Viewpoint} b @param {number} share @returns {Viewpoint} */
export function blended(a, b, share) {
  return {
    eye: between(a.eye, b.eye, share),
    pitch: mix(a.pitch, b.pitch, share),
    focal: mix(a.focal, b.focal, share),
    centre: between(a.centre, b.centre, share),
  };
}

/** @param {Frame} frame */
const pixelIn = (frame, down = 0.5) => [frame.x + frame.width / 2, frame.y + frame.height * down];

/** @param {Frame} frame */
export const focalFor = (frame) => Math.min(1.5 * frame.width, 1.15 * frame.height);

/**
 * @param {Point} at @param {number} distance @param {number} pitch @param {Frame} frame
 * @returns {Viewpoint}
 */
export function lookingAt([x, y, z = 0], distance, pitch, frame, down = 0.5) {
  const eye = [x, y - distance * Math.cos(pitch), z + distance * Math.sin(pitch)];
  return { eye, pitch, focal: focalFor(frame), centre: pixelIn(frame, down) };
}

/**
 * Behind the player, with the origin near the foot of the frame and the horizon near its top.
 * @param {Scene} scene @param {Frame} frame @returns {Viewpoint}
 */
export function behindThePlayer({ origin, cameras }, frame) {
  const own = cameras.find((camera) => camera.name === "player")?.eye;
  const [x, y] = own ?? [origin[0], origin[1] - 2.8];
  const back = Math.max(origin[1] - y, 2) + 0.4;
  const height = 0.58 * back;
  const pitch = Math.atan2(height, back) / 2;
  const focal = Math.min((0.28 * frame.height) / Math.tan(pitch), 1.5 * frame.width);
  const centre = pixelIn(frame, 0.83);
  centre[1] -= focal * Math.tan(pitch);
  return { eye: [x, origin[1] - back, height], pitch, focal, centre };
}

/**
 * The middle of some spots, and half of their spread each way.
 * @param {Point[]} spots
 */
export function extentOf(spots) {
  const ends = [0, 1].map((axis) => spots.map((at) => at[axis]));
  const low = ends.map((each) => Math.min(...each));
  const high = ends.map((each) => Math.max(...each));
  return { middle: between(low, high, 0.5), half: high.map((each, i) => (each - low[i]) / 2) };
}

/** The focus, and the balls that matter. @param {Scene} scene */
export function headOf({ focus, reach, bodies }) {
  const spots = bodies.map((body) => body.at).sort((a, b) => apart(a, focus) - apart(b, focus));
  const near = spots.filter((at, place) => apart(at, focus) < (place < 4 ? 1.3 : 0.7) * reach);
  return [focus, ...near];
}

/**
 * Straight above the head and any marker, or above the marker alone if that is far away.
 * @param {Scene} scene @param {Point | null} marker @param {Point[]} head
 * @param {Frame} frame @param {number} zoom
 * @returns {Viewpoint}
 */
export function overTheHead(scene, marker, head, frame, zoom) {
  const { reach, focus } = scene;
  const alone = marker && (!scene.bodies.length || apart(marker, focus) > 3 * reach);
  const spots = alone ? [marker] : [...head, ...(marker ? [marker] : [])];
  const { middle, half } = extentOf(spots);
  const least = (scene.bodies.length ? 0.42 : 1.5) * reach;
  const room = (/** @type {number} */ axis) => Math.max(1.15 * half[axis] + 0.13 * reach, least);
  // The lie is written along the top, and there are buttons down one side.
  const clear = { ...frame, y: 22, width: frame.width - 8, height: frame.height - 22 };
  const scale =
    (zoom * Math.min(Math.max(clear.width - 50, 1) / room(0), clear.height / room(1))) / 2;
  const [x, y] = between(marker ?? focus, middle, clamp(1 / zoom, 0, 1));
  // So high that nothing upright leans, and a ball in the air hardly grows.
  const height = 40;
  return { eye: [x, y, height], pitch: Math.PI / 2, focal: scale * height, centre: pixelIn(clear) };
}
