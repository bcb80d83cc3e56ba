// The timed swing. It runs wholly on this device, and each press has its event's own time stamp.

import { announce, capital, given, say } from "../page.js";

const { waits, sweet, good, loose, fumble, overrun } = given.swing;
/** Milliseconds after a swing in which another press was meant for it. A learner gets twice that. */
const GRACE = 300;

/**
 * A finger or the mouse counts as it comes down. A click counts only if no pointer made it.
 * @param {HTMLElement} element @param {(time: number) => void} press
 */
export function onPress(element, press) {
  let touched = -Infinity;
  element.addEventListener("pointerdown", (event) => {
    touched = event.timeStamp;
    if (!event.button) press(event.timeStamp);
  });
  element.addEventListener("click", (event) => {
    if (!event.detail && event.timeStamp - touched > 2 * GRACE) press(event.timeStamp);
  });
}

/** @param {Swing} swing @returns {Feel} */
function practised(swing) {
  const lateness = swing.presses.map((press, i) => press - swing.marks[i]);
  const worst = lateness.length < 2 ? Infinity : Math.max(...lateness.map(Math.abs));
  if (worst >= fumble) return { swing, words: say("fumbled"), tone: "fumbled" };
  if (worst <= sweet) return { swing, words: say("sweet"), tone: "sweet" };
  const [weight, line] = lateness.map((late) => {
    const size = Math.round(1000 * Math.abs(late));
    return Math.abs(late) <= sweet
      ? say("on_time")
      : late > 0
        ? say("late", { size })
        : say("early", { size });
  });
  return { swing, words: say("timings", { weight, line }), tone: "off" };
}

export class Meter {
  /** @type {Swing} */
  #swing = { marks: [], presses: [] };
  /** Told each press in seconds, or null if the swing runs out. A practice swing has none.
   * @type {((clock: number | null) => void) | null} */
  #report = null;
  #began = 0;
  #lag = 0;
  #ended = -Infinity;
  #timer = 0;
  /** @type {Animation | undefined} */
  #run;
  running = false;

  /** @param {HTMLElement} root @param {() => void} changed */
  constructor(root, changed) {
    this.root = root;
    this.changed = changed;
    root.style.setProperty("--zone", `${(50 * good) / loose}%`);
    this.show(null);
  }

  get nextPress() {
    return this.#swing.presses.length ? say("tap_line") : say("tap_weight");
  }

  /** Whether a swing that counts is under way. */
  get real() {
    return this.running && this.#report !== null;
  }

  /** @param {number} time */
  justEnded(time) {
    return time - this.#ended < (this.#report ? GRACE : 2 * GRACE);
  }

  /** @param {number} time */
  practise(time) {
    if (this.justEnded(time)) return;
    const [first, second] = waits.map(([least, most]) => least + (most - least) * Math.random());
    this.begin([first, first + second], time, 0, null);
  }

  /**
   * @param {number[]} marks @param {number} time @param {number} lag
   * @param {((clock: number | null) => void) | null} report
   */
  begin(marks, time, lag, report) {
    this.running = true;
    this.#swing = { marks: [], presses: [] };
    [this.#began, this.#lag, this.#report] = [time, lag, report];
    this.retime(marks);
    this.changed();
  }

  /** The shot may have changed while the first press was on its way. @param {number[]} marks */
  retime(marks) {
    if (marks.join() === this.#swing.marks.join()) return;
    this.#swing.marks = marks;
    const length = 1000 * (marks[1] + overrun);
    // The browser moves the bar itself, so it stays true even when a frame is late.
    this.#run?.cancel();
    this.#run = this.#parts(".cursor")[0].animate(
      { transform: ["translateX(-100%)", "none"] },
      length,
    );
    this.#run.startTime = this.#began;
    clearTimeout(this.#timer);
    const left = this.#began + length + 1000 * this.#lag - performance.now();
    this.#timer = setTimeout(() => {
      this.#report?.(null);
      this.#end(performance.now());
    }, left);
    this.show({ swing: this.#swing, words: "", tone: "" });
  }

  /** @param {number} time */
  press(time) {
    this.#swing.presses.push((time - this.#began) / 1000 - this.#lag);
    this.#report?.(time / 1000);
    this.show({ swing: this.#swing, words: "", tone: "" });
    if (this.#swing.presses.length === this.#swing.marks.length) this.#end(time);
    else this.changed();
  }

  cancel() {
    this.running = false;
    clearTimeout(this.#timer);
    this.#run?.cancel();
  }

  /** @param {number} time */
  #end(time) {
    this.cancel();
    this.#ended = time;
    if (!this.#report) {
      const feel = practised(this.#swing);
      this.show(feel);
      announce(feel.words);
    }
    this.changed();
  }

  /** Where the marks were and the presses fell, or with null an empty bar. @param {Feel | null} feel */
  show(feel) {
    const { marks, presses } = feel?.swing ?? { marks: [], presses: [] };
    const share = (/** @type {number} */ seconds) => `${(100 * seconds) / (marks[1] + overrun)}%`;
    for (const [kind, times] of Object.entries({ ".mark": marks, ".press": presses })) {
      this.#parts(kind).forEach((part, i) => {
        part.hidden = i >= times.length;
        if (part.hidden) return;
        part.style.left = share(Math.max(Math.min(times[i], marks[1] + overrun), 0));
        if (kind === ".mark") part.style.width = share(2 * loose);
        part.classList.toggle("next", i === presses.length);
      });
    }
    this.#parts(".feel")[0].textContent = capital(feel?.words ?? "");
    this.root.dataset.tone = feel?.tone ?? "none";
  }

  /** @param {string} selector */
  #parts(selector) {
    return /** @type {NodeListOf<HTMLElement>} */ (this.root.querySelectorAll(selector));
  }
}
