// The ground: its colours, stripes, grain and slopes, and what is painted or lies on it.

import { SUN, clamp, clipped } from "./lens.js";
import { blank, dent, lit, pattern, stone } from "./textures.js";

/** @typedef {CanvasRenderingContext2D} Context */
/** @typedef {import("./lens.js").Lens} Lens */
/** @typedef {{left: number, right: number, texture: string, texel: number}} Span */
/** @typedef {{near: number, far: number, spans: Span[]}} Band */

export const MEADOW = "#66884a";
const MOWINGS = ["#f4ffb014", "#06280a17"];
/** Beyond this many halvings a tile has little grain left, and beyond the second none. */
const [FAINT, BLANK] = [3, 5];

/** @param {Point} low @param {Point} high */
const corners = ([left, near], [right, far]) => [
  [left, near],
  [right, near],
  [right, far],
  [left, far],
];

/** The one that shows at a spot. @param {Area[]} areas @param {Point} at */
export function areaAt(areas, [x, y]) {
  return areas.findLast(
    ({ low, high }) => low[0] <= x && x < high[0] && low[1] <= y && y < high[1],
  );
}

/** The areas cut into cells, so that each spot is textured once. @param {Area[]} areas */
function surveyed(areas) {
  const [xs, ys] = [0, 1].map((axis) => {
    const edges = new Set(areas.flatMap((area) => [area.low[axis], area.high[axis]]));
    return [...edges].sort((a, b) => a - b);
  });
  /** @type {Point[][][]} */
  const stripes = [[], []];
  /** @type {Band[]} */
  const bands = ys.slice(1).map((far, row) => {
    /** @type {(Span & {grain: number})[]} */
    const spans = [];
    xs.slice(1).forEach((right, column) => {
      const { texture, grain } = areaAt(areas, [xs[column], ys[row]]) ?? { grain: 0 };
      if (!texture || texture === "plain") return;
      const last = spans.at(-1);
      const texel = texture === "gravel" ? clamp(grain / 4, 0.0012, 0.006) : 0.004;
      if (last?.right === xs[column] && last.texture === texture && last.grain === grain) {
        last.right = right;
      } else spans.push({ left: xs[column], right, texture, texel, grain });
    });
    for (const { left, right, texture, grain } of spans) {
      if (texture !== "stripes" || grain < 0.1) continue;
      const cell = corners([left, ys[row]], [right, far]);
      [1, -1].forEach((way, i) => stripes[i].push(...mown(cell, way, grain)));
    }
    return { near: ys[row], far, spans };
  });
  return { bands, stripes };
}

/** Every other diagonal stripe of a cell. @param {Point[]} cell @param {number} way @param {number} width */
function mown(cell, way, width) {
  const across = (/** @type {Point} */ [x, y]) => (y + way * x) / (Math.SQRT2 * width);
  const places = cell.map(across);
  const stripes = [];
  for (let edge = 2 * Math.floor(Math.min(...places) / 2); edge < Math.max(...places); edge += 2) {
    const beyond = clipped(cell, (at) => across(at) - edge);
    stripes.push(clipped(beyond, (at) => edge + 1 - across(at)));
  }
  return stripes;
}

/** The light on the slopes, as if the sun were very low. @param {GroundMap} map */
function relief({ low, high, height }) {
  const [columns, rows] = [height.length, height[0].length];
  const step = [(high[0] - low[0]) / (columns - 1), (high[1] - low[1]) / (rows - 1)];
  const at = (/** @type {number} */ i, /** @type {number} */ j) =>
    height[clamp(i, 0, columns - 1)][clamp(j, 0, rows - 1)];
  const gains = height.flatMap((column, i) =>
    column.map((level, j) => {
      const across = ((at(i + 1, j) - at(i - 1, j)) * SUN[0]) / step[0];
      const along = ((at(i, j + 1) - at(i, j - 1)) * SUN[1]) / step[1];
      return 1.6 * level - 20 * (across + along);
    }),
  );
  const mean = gains.reduce((sum, gain) => sum + gain) / gains.length;
  const context = blank(columns, rows);
  const image = context.createImageData(columns, rows);
  gains.forEach((gain, place) => {
    const [i, j] = [Math.floor(place / rows), place % rows];
    const inside = Math.min(
      Math.min(i, columns - 1 - i) * step[0],
      Math.min(j, rows - 1 - j) * step[1],
    );
    const light = 0.2 * Math.tanh((gain - mean) / 0.27) * Math.min(inside / 0.35, 1);
    const shade = light > 0 ? [255, 250, 225, 255 * light] : [20, 14, 10, -255 * light];
    image.data.set(shade, 4 * ((rows - 1 - j) * columns + i));
  });
  context.putImageData(image, 0, 0);
  return {
    fill: /** @type {CanvasPattern} */ (context.createPattern(context.canvas, "repeat")),
    step,
  };
}

/** @type {WeakMap<Area[], ReturnType<typeof surveyed>>} */
const surveys = new WeakMap();
/** @type {WeakMap<GroundMap, ReturnType<typeof relief>>} */
const reliefs = new WeakMap();

/**
 * @template {object} Key @template Made
 * @param {WeakMap<Key, Made>} cache @param {Key} key @param {(key: Key) => Made} make
 */
function cached(cache, key, make) {
  if (!cache.has(key)) cache.set(key, make(key));
  return /** @type {Made} */ (cache.get(key));
}

/**
 * @param {Context} context @param {Lens} lens @param {Scene} scene
 * @param {number} coarseness The share by which the scale may change within a strip of texture.
 */
export function paintGround(context, lens, scene, coarseness) {
  const top = Math.max(lens.horizon, 0);
  context.fillStyle = MEADOW;
  context.fillRect(0, top, lens.width, lens.height - top);
  for (const { low, high, colour, z } of scene.areas) {
    fillAll(context, lens, [corners(low, high)], z < 0 ? lit(colour, 0.72) : colour);
  }
  const { bands, stripes } = cached(surveys, scene.areas, surveyed);
  stripes.forEach((polygons, way) => fillAll(context, lens, polygons, MOWINGS[way]));
  const ratio = context.getTransform().a;
  context.save();
  for (const { near, far, spans } of bands) {
    for (const strip of strips(lens, near, far, ratio, coarseness)) {
      for (const { left, right, texture, texel } of spans) {
        const shrunk = Math.log2(1 / (texel * Math.sqrt(strip.across * strip.along)));
        const level = Math.max(Math.round(shrunk - 0.3), 0);
        if (level > (coarseness > 0.01 ? FAINT : BLANK)) continue;
        const size = texel * 2 ** level;
        lay(context, strip, pattern(texture, level), [0, 0], [size, size], left, right);
      }
    }
  }
  if (scene.slopes) {
    const { low, high } = scene.slopes;
    const { fill, step } = cached(reliefs, scene.slopes, relief);
    const corner = [low[0] - step[0] / 2, high[1] + step[1] / 2];
    for (const strip of strips(lens, low[1], high[1], ratio, 2 * coarseness)) {
      lay(context, strip, fill, corner, step, low[0], high[0]);
    }
  }
  context.restore();
  for (const line of scene.lines) paintLine(context, lens, line);
}

/** @param {Context} context @param {Lens} lens @param {Point[][]} polygons @param {string} colour */
export function fillAll(context, lens, polygons, colour) {
  context.fillStyle = colour;
  context.beginPath();
  for (const points of polygons) lens.polygon(context, points);
  context.fill();
}

/**
 * @typedef {{top: number, foot: number, far: number, zero: number, across: number, along: number}} Strip
 * Rows of the device's pixels. `far` is the y of its top, `zero` the column of x = 0, and the last
 * two are pixels to a metre.
 */

/**
 * Strips so thin that the scale changes by only `most` within each.
 * @param {Lens} lens @param {number} near @param {number} far @param {number} ratio @param {number} most
 * @returns {Generator<Strip>}
 */
function* strips(lens, near, far, ratio, most) {
  const nearest = Math.max(near, lens.groundAt(0, lens.height)[1]);
  if (nearest >= far) return;
  const [first, last] = [far, nearest].map((y) => Math.round(ratio * lens.project([0, y])[1]));
  for (let top = Math.max(first, 0), foot; top < last; top = foot) {
    foot = Math.min(top + Math.max(Math.round((top - ratio * lens.horizon) * most), 2), last);
    const [from, to] = [top, foot].map((row) => lens.groundAt(0, row / ratio)[1]);
    const [zero, , scale] = lens.project([0, (from + to) / 2]);
    const along = (foot - top) / (from - to);
    yield { top, foot, far: from, zero: ratio * zero, across: ratio * scale, along };
  }
}

/**
 * Fill part of a strip with a picture whose top left is at `corner`, and whose pixels are `size`.
 * @param {Context} context @param {Strip} strip @param {CanvasPattern} fill
 * @param {Point} corner @param {Point} size @param {number} left @param {number} right
 */
function lay(context, { top, foot, far, zero, across, along }, fill, corner, size, left, right) {
  const from = Math.max(Math.round(zero + left * across), 0);
  const to = Math.min(Math.round(zero + right * across), context.canvas.width);
  if (to <= from) return;
  const [a, d] = [across * size[0], along * size[1]];
  const [e, f] = [zero + corner[0] * across, top + (far - corner[1]) * along];
  context.setTransform(a, 0, 0, d, e, f);
  context.fillStyle = fill;
  context.fillRect((from - e) / a, (top - f) / d, (to - from) / a, (foot - top) / d);
}

/** It narrows with distance, but never to nothing. @param {Context} context @param {Lens} lens @param {Line} line */
function paintLine(context, lens, { points, colour, width }) {
  context.fillStyle = lit(colour, 1, 0.85);
  context.beginPath();
  for (let i = 1; i < points.length; i++) {
    const ends = lens.segment(points[i - 1], points[i]);
    if (!ends) continue;
    const [from, to] = [points[i - 1], points[i]];
    const way = Math.atan2(to[1] - from[1], to[0] - from[0]);
    const tilt = Math.atan2(ends[1][1] - ends[0][1], ends[1][0] - ends[0][0]);
    [
      [0, 1],
      [1, 1],
      [1, -1],
      [0, -1],
    ].forEach(([end, sign], corner) => {
      const [x, y, scale] = ends[end];
      const flat = Math.min((lens.eye[2] * scale) / lens.focal, 1);
      const half =
        (sign * Math.max(width * scale * Math.hypot(Math.sin(way), flat * Math.cos(way)), 0.7)) / 2;
      context[corner ? "lineTo" : "moveTo"](x - half * Math.sin(tilt), y + half * Math.cos(tilt));
    });
  }
  context.fill();
}

/**
 * A soft round patch on the ground.
 * @param {Context} context @param {Lens} lens @param {Point} at @param {number} radius
 * @param {HTMLCanvasElement} picture @param {number} alpha
 */
export function paintPatch(context, lens, at, radius, picture, alpha) {
  const pixel = lens.seen(at, radius);
  if (!pixel) return;
  const wide = radius * pixel[2];
  const high = wide * Math.max(Math.sin(lens.dip(at)), 0.08);
  context.globalAlpha = alpha;
  context.drawImage(picture, pixel[0] - wide, pixel[1] - high, 2 * wide, 2 * high);
  context.globalAlpha = 1;
}

/** @type {WeakMap<Marker[], Marker[]>} */
const stonesByDistance = new WeakMap();

/** Dents and stones. @param {Context} context @param {Lens} lens @param {Marker[]} markers */
export function paintRough(context, lens, markers) {
  const stones = cached(stonesByDistance, markers, () =>
    markers.filter(({ kind }) => kind === "stone").sort((a, b) => b.at[1] - a.at[1]),
  );
  for (const { kind, at, radius, colour } of markers) {
    if (kind === "dent") paintPatch(context, lens, at, 1.7 * radius, dent(colour), 1);
  }
  const least = context.imageSmoothingEnabled ? 0.6 : 1.3;
  for (const { at, radius, colour } of stones) {
    const depth = lens.depth(at);
    if (depth < 0) break;
    const pixel = radius * lens.focal > least * depth && lens.seen(at, radius);
    if (!pixel) continue;
    const size = 1.5 * radius * pixel[2];
    context.drawImage(
      stone(colour, size < 4 ? 12 : 48),
      pixel[0] - size,
      pixel[1] - size,
      2 * size,
      2 * size,
    );
  }
}
