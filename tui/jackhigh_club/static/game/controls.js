// From keys and buttons to what they do in a game.

import { find, kept, sheet } from "../page.js";
import { onPress } from "./meter.js";

/** Across and along. @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const FINE = 0.1;
const ZOOM = 1.5;

/** @param {import("./game.js").GameScreen} game */
export function attachControls(game) {
  const { stage, menus } = game;
  /** @type {Record<string, () => void>} */
  const buttons = {
    "zoom-in": () => stage.zoom(ZOOM),
    "zoom-out": () => stage.zoom(1 / ZOOM),
    "open-menu": () => menus.open("menu"),
    "open-remarks": () => menus.open("remarks"),
    tapes: () => toggle("tapes"),
    mute: () => toggle("mute"),
    again: () => game.again(),
    hand: () => game.changeShot("hand"),
    moments: () => game.fetch("moments"),
  };
  /** @type {Record<string, () => void>} */
  const letters = {
    "+": buttons["zoom-in"],
    "=": buttons["zoom-in"],
    "-": buttons["zoom-out"],
    m: buttons["open-menu"],
    "?": buttons["open-menu"],
    r: buttons.again,
    x: buttons.hand,
    s: () => game.changeShot("shot"),
    d: () => menus.open("details"),
    c: () => menus.open("details"),
  };
  /** @param {string} setting */
  function toggle(setting) {
    kept.set(setting, !kept.get(setting));
    game.refresh();
  }
  for (const [id, act] of Object.entries(buttons)) find(id).addEventListener("click", act);

  // During a swing a tap anywhere is the next press, and is nothing else.
  let taken = false;
  const press = (/** @type {PointerEvent} */ event) => {
    taken = game.meter.running;
    if (!taken) return;
    event.stopPropagation();
    if (!event.button) game.go(event.timeStamp);
  };
  const swallow = (/** @type {MouseEvent} */ event) => {
    if (taken && event.detail) {
      event.stopPropagation();
      event.preventDefault();
    }
  };
  find("game").addEventListener("pointerdown", press, true);
  find("game").addEventListener("click", swallow, true);
  onPress(find("go"), (time) => game.go(time, true));

  /** @param {KeyboardEvent} event */
  const isOurs = (event) =>
    !(find("game").hidden || sheet.open || event.ctrlKey || event.metaKey || event.altKey) &&
    !(event.target instanceof HTMLInputElement);
  addEventListener("keydown", (event) => {
    if (!isOurs(event)) return;
    const onGo = event.target === find("go");
    const onControl = event.target instanceof Element && event.target.closest("button, a");
    // Space always plays. Enter works any button that has the focus.
    if (
      event.key === " " ||
      (event.key === "Enter" && (onGo || !onControl || game.meter.running))
    ) {
      if (!event.repeat) game.go(event.timeStamp, onGo && event.key === "Enter");
    } else if (game.meter.running) return;
    else if (event.key in ARROWS) {
      const [across, along] = ARROWS[event.key].map((way) => way * (event.shiftKey ? FINE : 1));
      game.nudge(across, along);
    } else if (Object.hasOwn(letters, event.key.toLowerCase())) letters[event.key.toLowerCase()]();
    else return;
    event.preventDefault();
  });
  addEventListener(
    "keyup",
    (event) => isOurs(event) && event.key === " " && event.preventDefault(),
  );
}
