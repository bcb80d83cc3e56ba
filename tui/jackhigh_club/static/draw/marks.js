// What is drawn over the ground to aim and measure by.

import { given } from "../page.js";
import { paintEmblem, radiusOf } from "./balls.js";
import { fillAll } from "./ground.js";
import { clamp } from "./lens.js";

/** @typedef {CanvasRenderingContext2D} Context */
/** @typedef {import("./lens.js").Lens} Lens */

/**
 * @typedef {object} Aids
 * @property {Point | null} [marker]
 * @property {string} [colour] The marker's, if it is somebody else's.
 * @property {Preview | null} [preview]
 * @property {Oval | null} [scatter]
 * @property {Trace[]} [earlier]
 * @property {Point[]} [trace]
 * @property {string[]} [counting]
 * @property {Tape[]} [tapes]
 * @property {Point[]} [measured] The spots of a close measure, which are all that need be seen.
 */

const GOLD = "#ffd866";
const TURN = 2 * Math.PI;

/** @param {Point} centre @param {Point[]} axes */
function oval([x, y], [a, b]) {
  return Array.from({ length: 49 }, (_, step) => {
    const [cos, sin] = [Math.cos((TURN * step) / 48), Math.sin((TURN * step) / 48)];
    return [x + a[0] * cos + b[0] * sin, y + a[1] * cos + b[1] * sin];
  });
}

/** @param {Point[]} path */
const flat = (path) => path.map(([x, y]) => [x, y]);

/** @param {Point} at @param {number} radius */
const circle = (at, radius) =>
  oval(at, [
    [radius, 0],
    [0, radius],
  ]);

/**
 * @param {Context} context @param {Lens} lens @param {Point[]} points
 * @param {string} colour @param {number} width @param {number[]} dashes
 */
function stroke(context, lens, points, colour, width, dashes = []) {
  context.beginPath();
  lens.polyline(context, points);
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.setLineDash(dashes);
  context.stroke();
  context.setLineDash([]);
}

/** @param {Context} context @param {Lens} lens @param {Scene} scene @param {SceneBody[]} bodies @param {Aids} aids */
export function paintUnderBalls(context, lens, scene, bodies, aids) {
  const { preview, scatter, trace } = aids;
  for (const { kind, at, radius, colour } of [...scene.markers, ...(preview?.markers ?? [])]) {
    const pixel = (kind === "ring" || kind === "aim") && radius > 0 && lens.seen(at, radius);
    if (pixel) stroke(context, lens, circle(at, radius), colour, clamp(0.015 * pixel[2], 1.2, 5));
  }
  if (scatter) {
    const outline = oval(scatter.centre, scatter.axes);
    fillAll(context, lens, [outline], "#fff6c822");
    stroke(context, lens, outline, "#2a200020", 3);
    stroke(context, lens, outline, "#fff6d0b0", 1);
  }
  for (const { ran, expected, side } of aids.earlier ?? []) {
    stroke(context, lens, expected, "#ffffffa0", 1.5, [1.5, 4]);
    stroke(context, lens, ran, `${given.colours[side]}c0`, 1.75);
  }
  if (trace) stroke(context, lens, flat(trace), "#ffffff60", 2);
  if (preview) {
    // Dashes are laid from the far end, so that they stay put at the marker.
    const path = [...preview.path].reverse();
    stroke(context, lens, flat(path), "#10200c28", 3);
    stroke(context, lens, path, "#2a200060", 3.5, [7, 5]);
    stroke(context, lens, path, aids.colour ? "#ffffffd0" : GOLD, 2, [7, 5]);
  }
  for (const body of bodies.filter(({ id }) => aids.counting?.includes(id))) {
    const pixel = lens.seen(body.at, body.radius);
    if (!pixel || body.radius * pixel[2] < 2) continue;
    const radius = (1.2 * radiusOf(body, pixel[2], lens) + 2.5) / pixel[2];
    stroke(context, lens, circle(body.at, radius * (lens.overhead ? 1 : 1.25)), "#ffffffe0", 1.75);
  }
}

/** @param {Context} context @param {Lens} lens @param {Scene} scene @param {SceneBody[]} bodies @param {Aids} aids */
export function paintOverBalls(context, lens, scene, bodies, aids) {
  for (const { kind, at, text } of scene.markers) {
    const pixel = kind === "sign" && lens.seen(at);
    if (pixel && (lens.overhead || pixel[2] > 40))
      paintLabel(context, text, pixel[0], pixel[1], "#101a16a0");
  }
  if (lens.overhead) paintStrays(context, lens, bodies);
  if (aids.marker) paintMarker(context, lens, aids.marker, aids.colour ?? GOLD);
  let taken = [-Infinity, -Infinity];
  for (const { start, end, text, side } of aids.tapes ?? []) {
    const [from, to] = [lens.project(start), lens.seen(end)];
    if (!to || (!lens.overhead && to[2] < 80)) continue;
    const colour = side ? given.colours[side] : GOLD;
    stroke(context, lens, [start, end], "#ffffff", 3);
    stroke(context, lens, [start, end], colour, 3, [4, 4]);
    const clear = Math.max(...bodies.map((body) => body.radius)) * 2 * to[2] + 14;
    const way = lens.overhead && to[1] > from[1] ? 1 : -1;
    let y = to[1] + way * clear;
    if (Math.abs(y - taken[1]) < 22 && Math.abs(to[0] - taken[0]) < 70) y = taken[1] + way * 23;
    paintLabel(context, text, to[0], y, "#101a16e0", colour);
    taken = [to[0], y];
  }
}

/** A ball that is out of the picture is shown at its edge. @param {Context} context @param {Lens} lens @param {SceneBody[]} bodies */
function paintStrays(context, lens, bodies) {
  for (const body of bodies) {
    if (!body.side || lens.seen(body.at)) continue;
    const [x, y] = lens.project(body.at);
    context.save();
    context.translate(clamp(x, 12, lens.width - 12), clamp(y, 9, lens.height - 9));
    paintEmblem(context, body.side, 6, given.colours[body.side]);
    context.restore();
  }
}

/** Sights from above, and a pin from anywhere else. @param {Context} context @param {Lens} lens @param {Point} at @param {string} colour */
function paintMarker(context, lens, at, colour) {
  const pixel = lens.seen(at, 1);
  if (!pixel) return;
  const [x, y] = pixel;
  context.beginPath();
  if (lens.overhead) {
    context.arc(x, y, 16, 0, TURN);
    for (const [u, v] of [
      [1, 0],
      [0, 1],
      [-1, 0],
      [0, -1],
    ]) {
      context.moveTo(x + 12 * u, y + 12 * v);
      context.lineTo(x + 23 * u, y + 23 * v);
    }
  } else {
    context.arc(x, y - 19, 3.5, 0, TURN);
    context.moveTo(x, y - 15);
    context.lineTo(x, y - 2);
  }
  context.save();
  context.lineCap = "round";
  for (const [strokeStyle, lineWidth] of [
    ["#1a140080", 4.5],
    [colour, 2.25],
  ]) {
    Object.assign(context, { strokeStyle, lineWidth }).stroke();
  }
  context.restore();
}

/** @param {Context} context @param {string} text @param {number} x @param {number} y @param {string} fill */
function paintLabel(context, text, x, y, fill, edge = fill) {
  context.font = `600 12px ${getComputedStyle(document.body).fontFamily}`;
  const half = context.measureText(text).width / 2 - 3;
  context.beginPath();
  context.arc(x - half, y, 10, TURN / 4, -TURN / 4);
  context.arc(x + half, y, 10, -TURN / 4, TURN / 4);
  context.closePath();
  Object.assign(context, { fillStyle: fill, strokeStyle: edge, lineWidth: 1.5 }).fill();
  context.stroke();
  Object.assign(context, { fillStyle: "#ffffff", textAlign: "center", textBaseline: "middle" });
  context.fillText(text, x, y + 0.5);
}
