// The picture at the head of the invitation and the club: two balls and a jack, on two grounds.

import { given } from "../page.js";
import { Painter } from "./painter.js";

/** @param {Partial<SceneBody> & {at: Point, radius: number, colour: string}} own @returns {SceneBody} */
function ball(own) {
  const plain = { id: "", side: null, finish: "resin", width: 1, grooves: 0, chalked: false };
  const turned = { marked_face: false, attitude: [0.12, -0.2, -0.42, 0.877] };
  return { ...plain, ...turned, ...own, at: [...own.at, own.radius] };
}

/** @type {Scene} */
const SCENE = {
  low: [0, 0],
  high: [0, 0],
  origin: [0, 0],
  focus: [1, 0],
  reach: 1,
  areas: [
    { low: [-30, -1], high: [0.02, 14], colour: "#579b3f", z: 0, texture: "stripes", grain: 0.6 },
    { low: [0.02, -1], high: [30, 14], colour: "#bfae8f", z: 0, texture: "gravel", grain: 0.005 },
  ],
  boxes: [{ low: [-30, 14, 0], high: [30, 15, 0.9], colour: "#3a6a30", texture: "leaves" }],
  lines: [
    {
      points: [
        [0.02, -1, 0],
        [0.02, 14, 0],
      ],
      colour: "#f6f3ea",
      width: 0.006,
    },
  ],
  markers: [],
  bodies: [
    ball({
      at: [-0.13, 0.06],
      radius: 0.062,
      colour: given.colours.a,
      marked_face: true,
      width: 0.92,
    }),
    ball({
      at: [-0.42, 0.75],
      radius: 0.062,
      colour: given.colours.b,
      marked_face: true,
      side: "b",
    }),
    ball({
      at: [0.15, -0.02],
      radius: 0.042,
      colour: given.colours.b,
      finish: "steel",
      grooves: 3,
    }),
    ball({ at: [0.4, 0.5], radius: 0.042, colour: given.colours.a, finish: "steel", grooves: 1 }),
    ball({ at: [0.045, -0.1], radius: 0.017, colour: "#ffd23f", finish: "wood" }),
  ],
  cameras: [],
  sky: "#9cc7ee",
  slopes: null,
  wind: null,
  weather: "",
};

/** Whenever it is shown or changes size. @param {HTMLCanvasElement} canvas */
export function paintBanner(canvas) {
  const painter = new Painter(canvas, () => {
    const { width, height } = painter;
    const focal = Math.min(1.25 * width, 1.9 * height);
    const viewpoint = {
      eye: [0, -0.85, 0.24],
      pitch: 0.2,
      focal,
      centre: [width / 2, 0.6 * height],
    };
    painter.paint({ scene: SCENE, bodies: SCENE.bodies, aids: {} }, viewpoint);
  });
}
