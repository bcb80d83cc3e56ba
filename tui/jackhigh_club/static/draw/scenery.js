// The sky, and whatever stands on the ground: banks, boards, hedges, trees and the flag.

import { fillAll, paintPatch } from "./ground.js";
import { between, clamp, shadowOf } from "./lens.js";
import { foliage, lit, panorama, pattern, softDisc } from "./textures.js";

/** @typedef {CanvasRenderingContext2D} Context */
/** @typedef {import("./lens.js").Lens} Lens */

/** The metres in one pixel of the leaves' tile. */
const LEAF = 0.006;
/** The m/s at which the flag stands straight out. */
const FLYING = 3.5;

/** @param {Context} context @param {Lens} lens @param {string} sky */
export function paintSky(context, lens, sky) {
  if (lens.horizon <= 0) return;
  const height = 0.55 * lens.focal;
  const top = lens.horizon - height;
  context.fillStyle = lit(sky, 0.9);
  if (top > 0) context.fillRect(0, 0, lens.width, top + 1);
  const width = Math.max(4 * height, 2 * lens.centre[0], 2 * (lens.width - lens.centre[0]));
  context.drawImage(panorama(sky), lens.centre[0] - width / 2, top, width, height + 1);
}

/** A tree's crown is drawn round, and a hedge square. @param {Box} box */
function isCrown({ low, high, texture }) {
  const [across, along] = [high[0] - low[0], high[1] - low[1]];
  return texture === "leaves" && across < 3 * along && along < 3 * across;
}

/** @param {Context} context @param {Lens} lens @param {Box[]} boxes */
export function paintShadows(context, lens, boxes) {
  const outlines = boxes.flatMap((box) => {
    const [[left, near, foot], [right, far, top]] = [box.low, box.high];
    if (!lens.maySee(shadowOf([left, near, foot]), shadowOf(box.high))) return [];
    if (isCrown(box)) {
      const at = shadowOf(between(box.low, box.high, 0.5));
      paintPatch(context, lens, at, 0.62 * (right - left), softDisc("#101c28", 0.45), 0.2);
      return [];
    }
    const low = Math.max(foot, 0);
    const sunward = [
      [left, far, low],
      [left, near, low],
      [right, near, low],
    ];
    return [[...sunward, [right, near, top], [right, far, top], [left, far, top]].map(shadowOf)];
  });
  fillAll(context, lens, outlines, "#101c2838");
}

/** Whether one box can be in front of another. @param {Box} a @param {Box} b @param {Point} eye */
function mayHide(a, b, eye) {
  let parted = false;
  for (let axis = 0; axis < 3; axis++) {
    const before = a.high[axis] <= b.low[axis] + 1e-6;
    const after = a.low[axis] >= b.high[axis] - 1e-6;
    if ((before && eye[axis] > a.high[axis]) || (after && eye[axis] < a.low[axis])) return false;
    parted ||= before || after;
  }
  const girth = (/** @type {Box} */ { low, high }) => high[0] - low[0] + high[1] - low[1];
  return parted || girth(a) < girth(b);
}

/** Each after those that it may hide. @param {Context} context @param {Lens} lens @param {Scene} scene */
export function paintSolids(context, lens, scene) {
  const pole = scene.wind && !lens.overhead ? flagpole(scene) : null;
  const all = pole ? [...scene.boxes, pole] : scene.boxes;
  const waiting = new Set(all.filter((box) => lens.maySee(box.low, box.high)));
  /** @param {Box} box */
  const paint = (box) => {
    waiting.delete(box);
    for (const other of waiting) if (mayHide(box, other, lens.eye)) paint(other);
    if (!isCrown(box)) paintBox(context, lens, box);
    else if (!lens.overhead) paintCrown(context, lens, box);
    if (box === pole && scene.wind) paintFlag(context, lens, pole, scene.wind);
  };
  for (const box of waiting) paint(box);
}

/** @param {Context} context @param {Lens} lens @param {Box} box */
function paintBox(context, lens, { low, high, colour, texture }) {
  const [[left, near], [right, far, top], [x, y, z]] = [low, high, lens.eye];
  const foot = Math.max(low[2], 0);
  /** @param {Point} from @param {Point} to @param {number} light */
  const wall = (from, to, light) => {
    const points = [
      [...from, foot],
      [...to, foot],
      [...to, top],
      [...from, top],
    ];
    fillAll(context, lens, [points], lit(colour, light));
    if (texture === "leaves") paintLeaves(context, lens, from, to, foot, top);
  };
  if (x < left) wall([left, near], [left, far], 0.95);
  if (x > right) wall([right, near], [right, far], 0.66);
  if (y < near) wall([left, near], [right, near], 0.84);
  if (z <= top) return;
  const lid = [
    [left, near, top],
    [right, near, top],
    [right, far, top],
    [left, far, top],
  ];
  fillAll(context, lens, [lid], lit(colour, texture === "leaves" ? 1.25 : 1.1));
}

/**
 * Leaves on a wall, in lengths that are each at about one distance.
 * @param {Context} context @param {Lens} lens
 * @param {Point} from @param {Point} to @param {number} foot @param {number} top
 */
function paintLeaves(context, lens, from, to, foot, top) {
  const axis = from[0] === to[0] ? 1 : 0;
  const ahead = lens.eye[1] + 1;
  for (let start = axis ? Math.max(from[1], ahead) : from[0], end; start < to[axis]; start = end) {
    end = axis ? Math.min(start + 0.35 * (start - lens.eye[1]) + 0.5, to[1]) : to[0];
    const [a, b] = [start, end].map((place) => (axis ? [from[0], place] : [place, from[1]]));
    const ends = lens.segment([...a, top], [...b, top]);
    if (!ends) continue;
    context.beginPath();
    lens.polygon(context, [
      [...a, foot],
      [...b, foot],
      [...b, top],
      [...a, top],
    ]);
    const [[x, y, scale], [u, v]] = ends;
    const level = clamp(Math.round(-Math.log2(scale * LEAF * context.getTransform().a)), 0, 4);
    const texel = LEAF * 2 ** level;
    const share = texel / (end - start);
    context.save();
    context.transform((u - x) * share, (v - y) * share, 0, scale * texel, x, y);
    context.fillStyle = pattern("leaves", level);
    context.fill();
    context.restore();
  }
}

/** @param {Context} context @param {Lens} lens @param {Box} box */
function paintCrown(context, lens, { low, high, colour }) {
  const [width, height] = [high[0] - low[0], high[2] - low[2]];
  const pixel = lens.seen(between(low, high, 0.5), width);
  if (!pixel) return;
  const [wide, tall] = [1.1 * width * pixel[2], (height + 0.35 * width) * pixel[2]];
  context.drawImage(foliage(colour), pixel[0] - wide / 2, pixel[1] - tall / 2, wide, tall);
}

/** On the left, beyond any edging that is near. @param {Scene} scene @returns {Box} */
function flagpole({ low, high, boxes }) {
  const length = high[1] - low[1];
  const [y, height] = [low[1] + 0.75 * length, clamp(0.08 * length, 2, 3.2)];
  const beside = boxes.filter((box) => box.low[1] < y && y < box.high[1]).map((box) => box.low[0]);
  const edges = beside.filter((edge) => low[0] - 8 < edge && edge < low[0]);
  const [x, half] = [(edges.length ? Math.max(...edges) : low[0]) - 0.3, height / 110];
  return {
    low: [x - half, y - half, 0],
    high: [x + half, y + half, height],
    colour: "#f4f1e8",
    texture: "plain",
  };
}

/** It points down the wind, and lifts with it. @param {Context} context @param {Lens} lens @param {Box} pole @param {Point} wind */
function paintFlag(context, lens, { high: [x, y, top] }, wind) {
  const speed = Math.hypot(...wind);
  const droop = 1.35 * (1 - Math.min(speed / FLYING, 1) ** 0.7);
  const [length, way] = [0.42 * top, Math.atan2(wind[1], wind[0])];
  const out = length * Math.cos(droop);
  const tip = [
    x + out * Math.cos(way),
    y + out * Math.sin(way),
    0.88 * top - length * Math.sin(droop),
  ];
  const hoist = [
    [x, y, top],
    [x, y, 0.76 * top],
  ];
  fillAll(context, lens, [[...hoist, tip]], "#f2592b");
  fillAll(
    context,
    lens,
    [[...hoist, between(hoist[1], tip, 0.3), between(hoist[0], tip, 0.3)]],
    "#ffd23f",
  );
}
