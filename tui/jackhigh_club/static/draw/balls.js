// The balls: a shaded picture for each finish, with markings over it that turn as the ball does.

import { MEADOW, areaAt, paintPatch } from "./ground.js";
import { SUN, clamp, eased, mix, shadowOf } from "./lens.js";
import { blank, remembered, rgb, softDisc } from "./textures.js";

/** @typedef {CanvasRenderingContext2D} Context */
/** @typedef {import("./lens.js").Lens} Lens */

/** How metallic each finish is, and how glossy. @type {Record<string, number[]>} */
const FINISHES = { resin: [0, 1], steel: [1, 1], wood: [0, 0.45], leather: [0, 0.15] };
const IVORY = "#f7f4e4";
const TURN = 2 * Math.PI;
/** A ball is shaded anew for each such step in the angle of view. From overhead it would look flat. */
const DIP_STEP = Math.PI / 14;

/**
 * Lit by the sun and the sky, and mirroring them and the ground.
 * @param {string} finish @param {string} colour @param {string} ground
 * @param {number} dip @param {number} size
 */
function shade(finish, colour, ground, dip, size) {
  const context = blank(size, size);
  const image = context.createImageData(size, size);
  const [metal, gloss] = FINISHES[finish] ?? FINISHES.resin;
  const [own, floor, sky] = [rgb(colour), rgb(ground), [0.6, 0.7, 0.84]];
  const [sin, cos] = [Math.sin(dip), Math.cos(dip)];
  // Steel has its colour in its grooves, and more of a tint where they are hard to see.
  const tint = size <= 16 ? 0.8 : size <= 32 || dip > 1 ? 0.56 : 0.24;
  for (let at = 0; at < size * size; at++) {
    const u = (2 * (at % size) + 1) / size - 1;
    const v = 1 - (2 * Math.floor(at / size) + 1) / size;
    const out = Math.sqrt(u * u + v * v);
    const w = Math.sqrt(Math.max(1 - out * out, 0));
    const y = v * sin - w * cos;
    const z = v * cos + w * sin;
    const rise = 2 * w * z - sin;
    const glint = Math.max(2 * w * u * SUN[0] + (2 * w * y + cos) * SUN[1] + rise * SUN[2], 0);
    const sun = 0.68 * eased(u * SUN[0] + y * SUN[1] + z * SUN[2], -0.25, 1);
    const highlight = gloss * (glint ** 90 + (0.12 + 0.2 * metal) * glint ** 8);
    const [upward, above] = [eased(z, -0.9, 0.5), eased(rise, 0.02, 0.16)];
    const beneath = (1 - 0.8 * eased(-rise, 0.45, 1)) * (1 - 0.55 * eased(rise, -0.1, 0.02));
    for (let part = 0; part < 3; part++) {
      const around = mix(floor[part] * beneath, mix(0.98, sky[part], eased(rise, 0.1, 0.8)), above);
      const bare = mix(own[part], 0.84, metal * (1 - tint));
      const matt = bare * (mix(0.1 + 0.2 * floor[part], 0.44, upward) + sun);
      const body = mix(matt, 1.3 * around * around * bare + 0.1 * bare, 0.7 * metal);
      const light = mix(body, around, gloss * (0.05 + 0.4 * (1 - w) ** 3)) + highlight;
      image.data[4 * at + part] = 255 * light;
    }
    image.data[4 * at + 3] = 255 * clamp(((1 - out) * size) / 2 + 0.3, 0, 1);
  }
  context.putImageData(image, 0, 0);
  return context.canvas;
}

const shaded = remembered(shade);

/** In pixels. A far ball is drawn larger than life, or it would be lost. @param {SceneBody} body @param {number} scale @param {Lens} lens */
export function radiusOf(body, scale, lens) {
  const least = lens.overhead ? (body.side ? 7 : 4.5) : body.side ? 2.2 : 1.5;
  return Math.max(body.radius * scale, least);
}

/** @param {Context} context @param {Lens} lens @param {Scene} scene @param {SceneBody[]} bodies */
export function paintBalls(context, lens, scene, bodies) {
  for (const { at, radius } of bodies) {
    const [x, y, z] = at;
    if (radius * lens.focal < 1.5 * lens.depth(at)) continue;
    const grounded = 1 / (1 + Math.max(z - radius, 0) / (8 * radius));
    const cast = shadowOf([x, y, Math.max(z, radius)]);
    paintPatch(
      context,
      lens,
      cast,
      1.15 * radius,
      softDisc("#0a1420", 0.72),
      0.22 + 0.18 * grounded,
    );
    paintPatch(
      context,
      lens,
      [x, y, 0],
      1.3 * radius,
      softDisc("#0a1420", 0.3),
      0.55 * grounded ** 4,
    );
  }
  const ground = areaAt(scene.areas, scene.focus)?.colour ?? MEADOW;
  const ratio = context.getTransform().a;
  for (const body of [...bodies].sort((a, b) => lens.depth(b.at) - lens.depth(a.at))) {
    const pixel = lens.seen(body.at, body.radius);
    if (!pixel) continue;
    const radius = radiusOf(body, pixel[2], lens);
    const dip = lens.dip(body.at);
    const size = 2 ** clamp(Math.ceil(Math.log2(2 * radius * ratio)), 4, 7);
    const picture = shaded(
      body.finish,
      body.colour,
      ground,
      Math.min(Math.round(dip / DIP_STEP), 5) * DIP_STEP,
      size,
    );
    const facing = facingOf(body.attitude, dip);
    const [u, v] = facing([1, 0, 0]);
    const flat = 1 - body.width;
    context.save();
    context.translate(pixel[0], pixel[1]);
    context.scale(radius, radius);
    context.transform(1 - flat * u * u, -flat * u * v, -flat * u * v, 1 - flat * v * v, 0, 0);
    if (lens.overhead && !body.side) context.drawImage(softDisc("#0a1420", 0.6), -1.5, -1.5, 3, 3);
    context.drawImage(picture, -1, -1, 2, 2);
    if (radius > 6.5) paintMarkings(context, body, facing, lens.overhead, radius > 24 ? 48 : 20);
    if (lens.overhead && body.side) paintEmblem(context, body.side, 0.42);
    if (body.chalked && radius > 4) paintChalk(context, lens.overhead ? 0.75 : -0.4);
    context.restore();
  }
}

/**
 * From a ball's own frame to right, down and towards the eye.
 * @param {number[]} attitude @param {number} dip @returns {(own: Point) => Point}
 */
function facingOf([i, j, k, w], dip) {
  const [sin, cos] = [Math.sin(dip), Math.cos(dip)];
  return ([a, b, c]) => {
    const [p, q, r] = [2 * (j * c - k * b), 2 * (k * a - i * c), 2 * (i * b - j * a)];
    const y = b + w * q + k * p - i * r;
    const z = c + w * r + i * q - j * p;
    return [a + w * p + j * r - k * q, -y * sin - z * cos, z * sin - y * cos];
  };
}

/**
 * @param {Context} context @param {SceneBody} body @param {(own: Point) => Point} facing
 * @param {boolean} faint Whether an emblem goes over them.
 * @param {number} corners Of the polygon that stands for a ring.
 */
function paintMarkings(
  context,
  { marked_face, grooves, finish, colour, side },
  facing,
  faint,
  corners,
) {
  /** The near part of a ring, `along` an axis that is `twist` from the ball's own. @param {number} along */
  const ring = (along, twist = 0, steps = corners) => {
    const out = Math.sqrt(1 - along * along);
    const [sin, cos] = [Math.sin(twist), Math.cos(twist)];
    for (let step = 0, joined = false; step <= steps; step++) {
      const [b, c] = [out * Math.cos((TURN * step) / steps), out * Math.sin((TURN * step) / steps)];
      const [x, y, near] = facing([along * cos - b * sin, along * sin + b * cos, c]);
      if (near > 0.1) context[joined ? "lineTo" : "moveTo"](0.97 * x, 0.97 * y);
      joined = near > 0.1;
    }
  };
  context.globalAlpha = faint ? 0.45 : 0.85;
  context.strokeStyle = context.fillStyle = finish === "steel" ? colour : IVORY;
  context.beginPath();
  if (marked_face) {
    for (const along of [-0.93, -0.72, 0.72, 0.86]) ring(along);
    context.lineWidth = 0.045;
    context.stroke();
    context.beginPath();
    ring(0.96, 0, side === "b" ? 3 : corners);
    context.fill();
  } else if (grooves) {
    // Two sets cross, so that spin shows whatever its axis.
    for (let n = 0; n < grooves; n++) {
      for (const twist of [TURN / 8, -TURN / 8])
        ring(clamp(0.2 * (n - (grooves - 1) / 2), -0.9, 0.9), twist);
    }
    context.lineWidth = 0.14 / Math.sqrt(grooves);
    context.stroke();
  }
  context.globalAlpha = 1;
}

/** A disc for one side and a triangle for the other, at the origin. @param {Context} context @param {Side} side @param {number} size */
export function paintEmblem(context, side, size, colour = "#ffffff") {
  context.beginPath();
  if (side === "a") context.arc(0, 0, 0.72 * size, 0, TURN);
  else
    for (const way of [0, 1, 2])
      context.lineTo(size * Math.sin((way * TURN) / 3), -size * Math.cos((way * TURN) / 3));
  context.closePath();
  context.strokeStyle = "#0008";
  context.lineWidth = 0.25 * size;
  context.stroke();
  context.fillStyle = colour;
  context.fill();
}

/** A toucher's cross. @param {Context} context @param {number} place */
function paintChalk(context, place) {
  const [x, y] = [Math.max(place, 0), -Math.abs(place)];
  context.beginPath();
  for (const way of [-0.3, 0.3]) {
    context.moveTo(x - 0.3, y - way);
    context.lineTo(x + 0.3, y + way);
  }
  context.strokeStyle = "#ffffff";
  context.lineWidth = 0.16;
  context.stroke();
}
