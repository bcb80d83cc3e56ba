// Shows views in their order. A hosted game waits for no screen, so later ones queue behind a ball.

import { Playback, traceOf } from "../draw/playback.js";
import { reducedMotion, say } from "../page.js";

/** The most seconds that a delivery takes, the same when others wait, and the seconds in a beat. */
const [LONGEST, HURRIED, BEAT] = [5, 2, 0.8];
/** A screen that is more balls behind than this skips the oldest. */
const BACKLOG = 3;

/**
 * @typedef {object} Audience
 * @property {(view: SeatView) => void} show
 * @property {(rerun: Rerun, view: SeatView | null) => void} begin A ball is on its way.
 * @property {(rerun: Rerun, view: SeatView | null) => void} outcome
 * @property {(text: string) => void} banner
 * @property {(waited: boolean) => void} idle
 */

export class Presenter {
  /** @type {(SeatView | Rerun)[]} */
  #queue = [];
  /** @type {SeatView | null} */
  #shown = null;
  /** @type {Rerun | null} */
  last = null;
  busy = false;
  #skipped = false;
  #waited = false;
  #repeating = false;
  #wake = () => {};

  /** @param {import("./stage.js").Stage} stage @param {Audience} audience */
  constructor(stage, audience) {
    this.stage = stage;
    this.audience = audience;
  }

  /** @param {SeatView} view */
  add(view) {
    if (view.play && this.#repeating) {
      this.#queue = this.#queue.filter((each) => "turn" in each);
      this.skip();
    }
    this.#queue.push(view);
    if (this.#behind > BACKLOG) this.skip();
    void this.#drain();
  }

  /** Show some balls again, and then the game as it stands. @param {Rerun[]} reruns */
  repeat(reruns) {
    if (this.busy || !this.#shown) return;
    this.#queue.push(...reruns, { ...this.#shown, play: null, wait: null, opening: null });
    void this.#drain();
  }

  skip() {
    this.#skipped = true;
    this.stage.finish();
    this.#wake();
  }

  clear() {
    this.#queue = [];
    this.#shown = this.last = null;
    this.skip();
  }

  get #behind() {
    return this.#queue.filter((each) => "turn" in each && each.play?.motion).length;
  }

  async #drain() {
    if (this.busy) return;
    this.busy = true;
    this.#waited = false;
    try {
      for (let next; (next = this.#queue.shift());) {
        this.#skipped = this.#behind > BACKLOG;
        this.#repeating = !("turn" in next);
        if (!("turn" in next)) {
          await this.#present(next, null);
          continue;
        }
        const before = this.#shown?.board ?? next.board;
        this.#shown = next;
        if (next.play) {
          const rerun = { prompt: next.prompt, before, after: next.board, play: next.play };
          if (next.play.motion) this.last = rerun;
          await this.#present(rerun, next);
        } else {
          this.audience.show(next);
          if (next.wait) await this.#linger(next.wait / 2);
        }
      }
    } finally {
      this.busy = this.#repeating = false;
      this.audience.idle(this.#waited && !this.#skipped);
    }
  }

  /** @param {Rerun} rerun @param {SeatView | null} view Null for a ball that is shown again. */
  async #present(rerun, view) {
    const { before, after, play } = rerun;
    const { stage, audience } = this;
    // With reduced motion a ball runs only when it is asked for.
    const runs = play.motion && !this.#skipped && !(view && reducedMotion.matches);
    audience.begin(rerun, view);
    if (play.motion && runs) {
      stage.show(before.scene, {});
      this.#waited = true;
      await stage.run(new Playback(play.motion, after.scene, this.#behind ? HURRIED : LONGEST));
    }
    const trace = play.motion ? traceOf(play.motion) : [];
    const measured = after.close?.spots;
    if (after.close && runs) {
      audience.banner(say("measure"));
      for (let count = 1; count <= after.close.tapes.length; count++) {
        stage.show(after.scene, { tapes: after.close.tapes.slice(0, count), measured });
        await this.#linger(1.5);
      }
    }
    stage.show(after.scene, {
      trace,
      counting: after.counting,
      tapes: after.close?.tapes,
      measured,
    });
    audience.outcome(rerun, view);
    // A head that the game is waiting on stays up without any help.
    const next = this.#queue.at(-1);
    const stays =
      view && next && "turn" in next && next.turn === view.turn && next.stage !== "playing";
    const least = runs ? (play.ends || !view ? 2 : 1.3) : 0;
    await this.#linger(Math.max(stays ? 0 : play.beats, least) / (this.#behind ? 2 : 1));
    stage.release(this.#skipped);
  }

  /** @param {number} beats */
  async #linger(beats) {
    if (!beats || this.#skipped) return;
    this.#waited = true;
    await new Promise((resolve) => {
      this.#wake = () => resolve(null);
      setTimeout(resolve, 1000 * BEAT * beats);
    });
  }
}
