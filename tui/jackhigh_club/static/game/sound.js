// The click of a contact and the thud of a landing, made from a few fading tones.

import { kept } from "../page.js";

/** Each tone's hertz, loudness and seconds. @type {Record<string, number[][]>} */
const TONES = {
  resin: [
    [1150, 0.7, 0.045],
    [2080, 0.45, 0.03],
    [3300, 0.25, 0.02],
  ],
  steel: [
    [2900, 0.5, 0.07],
    [4750, 0.35, 0.11],
    [7300, 0.2, 0.05],
  ],
  wood: [
    [1700, 0.5, 0.03],
    [2900, 0.25, 0.02],
  ],
  leather: [
    [190, 0.8, 0.07],
    [410, 0.3, 0.04],
  ],
  ground: [
    [110, 0.8, 0.11],
    [235, 0.4, 0.06],
    [520, 0.15, 0.03],
  ],
  turn: [
    [660, 0.3, 0.5],
    [990, 0.2, 0.7],
  ],
};

/** @type {AudioContext | undefined} */
let audio;

// A browser allows sound only after a gesture. Starting it is slow, so no timed press does.
for (const gesture of ["click", "keyup"]) {
  addEventListener(gesture, () => {
    if (kept.get("mute") || !window.AudioContext) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  });
}

/** @param {string} kind @param {number} speed In m/s. */
export function sound(kind, speed = 2) {
  if (audio?.state !== "running" || kept.get("mute")) return;
  const now = audio.currentTime;
  for (const [frequency, loudness, seconds] of TONES[kind] ?? TONES.resin) {
    const tone = new OscillatorNode(audio, {
      frequency: frequency * (0.97 + 0.06 * Math.random()),
    });
    const fade = new GainNode(audio, { gain: 0 });
    fade.gain.setValueAtTime(loudness * Math.min(0.12 + 0.2 * Math.sqrt(speed), 0.7), now);
    fade.gain.exponentialRampToValueAtTime(0.001, now + seconds);
    tone.connect(fade).connect(audio.destination);
    tone.start(now);
    tone.stop(now + seconds);
  }
}
