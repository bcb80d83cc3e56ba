// Textures, each drawn when it is first needed. A tile is only light and shade, so that it can
// lie over any colour.

/** @typedef {CanvasRenderingContext2D} Context */

const TILE = 512;
const TURN = 2 * Math.PI;

/** @param {number} width @param {number} height */
export function blank(width, height, alpha = true) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {Context} */ (canvas.getContext("2d", { alpha }));
}

/**
 * @template {unknown[]} Given @template Made
 * @param {(...given: Given) => Made} make @returns {(...given: Given) => Made}
 */
export function remembered(make) {
  const made = new Map();
  return (...given) => {
    const key = given.join();
    if (!made.has(key)) made.set(key, make(...given));
    return made.get(key);
  };
}

/** Red, green and blue from 0 to 1. @param {string} colour */
export const rgb = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16) / 255);

/** @param {string} colour @param {number} light */
export function lit(colour, light, alpha = 1) {
  return `rgba(${rgb(colour).map((part) => Math.round(255 * Math.min(part * light, 1)))},${alpha})`;
}

/** The same numbers from 0 to 1 on every visit. @param {number} seed */
function chance(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** Specks, over patches that join up at the tile's edges. @param {number} specks @param {number} patches */
function noise(specks, patches) {
  const context = blank(TILE, TILE);
  const image = context.createImageData(TILE, TILE);
  const random = chance(7);
  const knots = Float32Array.from({ length: 32 * 32 }, () => random() - 0.5);
  /** @param {number} x @param {number} y @param {number} cells */
  const smooth = (x, y, cells) => {
    const u = (x * cells) / TILE;
    const v = (y * cells) / TILE;
    const left = u | 0;
    const right = (left + 1) % cells;
    const above = 32 * (v | 0);
    const below = 32 * (((v | 0) + 1) % cells);
    const top = knots[above + left] + (knots[above + right] - knots[above + left]) * (u - left);
    const foot = knots[below + left] + (knots[below + right] - knots[below + left]) * (u - left);
    return top + (foot - top) * (v - (v | 0));
  };
  for (let y = 0, at = 0; y < TILE; y++) {
    for (let x = 0; x < TILE; x++, at += 4) {
      const light = specks * (random() - 0.5) + patches * (smooth(x, y, 7) + smooth(x, y, 29));
      image.data[at] = image.data[at + 1] = light > 0 ? 255 : 0;
      image.data[at + 2] = light > 0 ? 190 : 0;
      image.data[at + 3] = 255 * Math.abs(light) * (light > 0 ? 0.7 : 1);
    }
  }
  context.putImageData(image, 0, 0);
  return context;
}

/**
 * Strew ovals over a tile, each again wherever it crosses an edge.
 * @param {Context} context @param {number} count
 * @param {(random: () => number) => {size: number, slim: number, layers: [string, number][]}} kind
 *   Each layer is a colour, and its offset away from the sun as a share of the size.
 */
function strew(context, count, kind) {
  const random = chance(count);
  for (let i = 0; i < count; i++) {
    const [x, y, angle] = [random() * TILE, random() * TILE, random() * TURN];
    const { size, slim, layers } = kind(random);
    const copies = (/** @type {number} */ at) =>
      at < 2 * size ? [at, at + TILE] : at > TILE - 2 * size ? [at, at - TILE] : [at];
    for (const [colour, offset] of layers) {
      context.fillStyle = colour;
      context.beginPath();
      for (const u of copies(x + offset * size)) {
        for (const v of copies(y - 0.6 * offset * size)) {
          context.moveTo(u + size * Math.cos(angle), v + size * Math.sin(angle));
          context.ellipse(u, v, size, size * slim, angle, 0, TURN);
        }
      }
      context.fill();
    }
  }
  return context;
}

/** @type {Record<string, () => Context>} */
const TILES = {
  stripes: () => noise(0.3, 0.055),
  gravel: () =>
    strew(noise(0.24, 0.05), 3600, (random) => {
      const tone = random();
      const face = tone < 0.3 ? "#4a382450" : tone < 0.8 ? "#fff4dc58" : "#fffaf090";
      /** @type {[string, number][]} */
      const layers = [
        ["#281c1040", 0.45],
        [face, 0],
      ];
      return { size: 1.3 + 3.6 * random() ** 4, slim: 0.6 + 0.3 * random(), layers };
    }),
  planks: () => {
    const context = noise(0.04, 0.04);
    const random = chance(5);
    for (let x = 0; x < TILE; x += 32) {
      const joint = random() * TILE;
      for (const y of [joint - TILE, joint]) {
        context.fillStyle = `rgba(40,20,0,${0.12 * ((joint * 7) % 1)})`;
        context.fillRect(x, y, 32, TILE);
        context.fillStyle = "#28140050";
        context.fillRect(x, y, 1.5, TILE);
        context.fillRect(x, y, 32, 1.5);
      }
    }
    return context;
  },
  leaves: () =>
    strew(noise(0.2, 0.5), 2200, (random) => {
      /** @type {[string, number][]} */
      const layers = [
        ["#04140666", 0.6],
        [random() < 0.5 ? "#b4e06455" : "#7fbf4a44", 0],
      ];
      return { size: 5 + 5 * random(), slim: 0.6, layers };
    }),
};

/** A tile, halved so many times. @type {(texture: string, level: number) => Context} */
const tile = remembered((/** @type {string} */ texture, /** @type {number} */ level) => {
  if (!level) return TILES[texture]();
  const half = blank(TILE >> level, TILE >> level);
  half.drawImage(tile(texture, level - 1).canvas, 0, 0, TILE >> level, TILE >> level);
  return half;
});

export const pattern = remembered((/** @type {string} */ texture, /** @type {number} */ level) => {
  const context = tile(texture, level);
  return /** @type {CanvasPattern} */ (context.createPattern(context.canvas, "repeat"));
});

/** A disc that fades out at its edge. */
export const softDisc = remembered((/** @type {string} */ colour, /** @type {number} */ core) => {
  const context = blank(64, 64);
  const fade = context.createRadialGradient(32, 32, 32 * core, 32, 32, 32);
  fade.addColorStop(0, colour);
  fade.addColorStop(0.5, lit(colour, 1, 0.4));
  fade.addColorStop(1, lit(colour, 1, 0));
  context.fillStyle = fade;
  context.fillRect(0, 0, 64, 64);
  return context.canvas;
});

/** A hollow, with a rim that catches the sun. */
export const dent = remembered((/** @type {string} */ colour) => {
  const context = blank(64, 64);
  context.globalAlpha = 0.5;
  context.drawImage(softDisc("#fff6e0", 0.5), 2, 0, 62, 62);
  context.globalAlpha = 0.8;
  context.drawImage(softDisc(colour, 0.45), 6, 12, 46, 46);
  return context.canvas;
});

/** With its shadow. It fills two thirds of the picture. */
export const stone = remembered((/** @type {string} */ colour, /** @type {number} */ pixels) => {
  const context = blank(pixels, pixels);
  context.setTransform(pixels / 3, 0, 0, pixels / 3, pixels / 2, pixels / 2);
  /** @type {[string, number, number, number][]} */
  const layers = [
    ["#20180f55", 0.4, 0, 1.05],
    [lit(colour, 0.9), 0, -0.15, 1],
    [lit(colour, 1.25), -0.2, -0.3, 0.6],
  ];
  for (const [fill, x, y, size] of layers) {
    context.fillStyle = fill;
    context.beginPath();
    context.ellipse(x, y, size, 0.74 * size, -0.25, 0, TURN);
    context.fill();
  }
  return context.canvas;
});

/** A round mass of leaves, lit from the upper left. */
export const foliage = remembered((/** @type {string} */ colour) => {
  const context = blank(256, 256);
  const random = chance(3);
  context.fillStyle = lit(colour, 0.5);
  context.arc(128, 128, 104, 0, TURN);
  context.fill();
  for (let i = 0; i < 1100; i++) {
    const [out, way] = [Math.sqrt(random()), random() * TURN];
    const [x, y] = [out * Math.cos(way), out * Math.sin(way)];
    const reach = 112 + 8 * Math.sin(7 * way);
    context.fillStyle = lit(colour, 0.6 - 0.2 * x - 0.34 * y + 0.7 * random());
    context.beginPath();
    context.ellipse(128 + reach * x, 128 + reach * y, 7, 4, random() * TURN, 0, TURN);
    context.fill();
  }
  return context.canvas;
});

/** Sky, clouds and distant trees, four times as wide as it is high. */
export const panorama = remembered((/** @type {string} */ sky) => {
  const [width, height] = [1536, 384];
  const context = blank(width, height, false);
  const random = chance(11);
  const wash = context.createLinearGradient(0, 0, 0, height);
  wash.addColorStop(0, lit(sky, 0.9));
  wash.addColorStop(0.65, sky);
  wash.addColorStop(1, "#e9f1f2");
  context.fillStyle = wash;
  context.fillRect(0, 0, width, height);
  context.globalAlpha = 0.42;
  for (let cloud = 0; cloud < 11; cloud++) {
    const [x, y] = [
      (0.08 + (0.84 * cloud) / 10) * width,
      (0.3 + 0.45 * ((0.618 * cloud) % 1)) * height,
    ];
    const size = 100 - y / 5;
    for (let puff = 0; puff < 14; puff++) {
      const [u, v] = [x + (random() - 1) * 1.8 * size, y + (random() - 0.5) * 0.25 * size];
      context.drawImage(softDisc("#ffffff", 0), u, v, size * (0.6 + random()), size * 0.3);
    }
  }
  context.globalAlpha = 1;
  for (const [colour, tallest] of /** @type {const} */ ([
    ["#a3bcab", 44],
    ["#77997a", 34],
  ])) {
    for (let x = 0; x < width; x += 12 + 30 * random()) {
      const tall = tallest * (0.45 + 0.75 * random() ** 2);
      for (let clump = 0; clump < 26; clump++) {
        const [out, way] = [Math.sqrt(random()), random() * TURN];
        const [u, v] = [out * Math.cos(way), out * Math.sin(way)];
        context.fillStyle = lit(colour, 0.97 - 0.05 * u - 0.07 * v + 0.04 * random());
        context.beginPath();
        context.arc(x + 0.5 * tall * u, height - tall * (0.45 - 0.5 * v), 0.17 * tall, 0, TURN);
        context.fill();
      }
    }
  }
  return context.canvas;
});
