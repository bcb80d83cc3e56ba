// The game's screen: a client of a session. It lays views out, and gives the commands they offer.

import { traceOf } from "../draw/playback.js";
import { announce, capital, dotted, entitle, find, given, kept, make } from "../page.js";
import { reducedMotion, say, sentences, sheet, showScreen, toast, write } from "../page.js";
import { Aiming } from "./aiming.js";
import { attachControls } from "./controls.js";
import { goCommand, showButtons, showHint, showPrompt, showWords } from "./dock.js";
import { Menus } from "./menus.js";
import { Meter } from "./meter.js";
import { Presenter } from "./presenter.js";
import { showResult } from "./result.js";
import { markerInWords, showScore } from "./scoreboard.js";
import { sound } from "./sound.js";
import { Stage } from "./stage.js";

/** Milliseconds after a ball's showing, or a game's end, in which a press was meant to skip. */
const [GRACE, RESULT_GRACE] = [300, 1500];

export class GameScreen {
  /** @type {Heading | null} */
  heading = null;
  /** The view on show, and the one that came last. @type {SeatView | null} */
  shown = null;
  /** @type {SeatView | null} */
  #latest = null;
  /** @type {string[]} */
  commentary = [];
  member = false;
  #game = "";
  #news = "";
  #banner = "";
  #announced = "";
  #firstPress = 0;
  #deafUntil = 0;
  #finishedAt = 0;
  #nudged = false;
  #endIsOver = false;
  /** Whether a ball, or what it did, is on show in place of a view. */
  #presenting = false;
  stage = new Stage();
  meter = new Meter(find("meter"), () => this.refresh());
  menus = new Menus(this);
  aiming = new Aiming(this);
  presenter = new Presenter(this.stage, {
    show: (view) => this.#show(view),
    begin: (rerun, view) => this.#begin(rerun, view),
    outcome: (rerun, view) => this.#outcome(rerun, view),
    banner: (text) => raise(text, null),
    idle: (waited) => {
      if (waited) this.#deafUntil = performance.now() + GRACE;
      this.refresh();
    },
  });

  /** @param {import("../socket.js").HostSocket} socket */
  constructor(socket) {
    this.socket = socket;
    attachControls(this);
  }

  /** The shot in hand, if it can be changed just now. */
  get shot() {
    const free = !this.presenter.busy && !this.meter.real && this.#latest?.stage === "aiming";
    return (free && this.#latest?.shot) || null;
  }

  /** @param {Welcome} welcome */
  welcome({ game, member, resumed }) {
    if (game !== this.#game) this.leave();
    if (!resumed && this.meter.real) this.meter.cancel();
    find("moments").ariaBusy = "false";
    this.#game = game;
    this.member = member;
  }

  leave() {
    this.presenter.clear();
    this.meter.cancel();
    this.meter.show(null);
    this.stage.release(true);
    sheet.close();
    this.heading = this.shown = this.#latest = null;
    this.commentary = [];
    this.#game = this.#news = this.#banner = this.#announced = "";
  }

  /** @param {SeatView} view */
  receive(view) {
    const before = this.#latest;
    this.#latest = view;
    if (view.opening) {
      if (before?.turn !== view.turn) {
        // Play may have gone on unseen.
        this.commentary = view.opening.commentary.map(({ text }) => text);
        this.#news = sentences(...this.commentary.slice(-1));
        this.#banner = "";
        this.presenter.last = null;
      }
      this.heading = view.opening.heading;
      write("sport", this.heading.sport);
      showScreen("game");
    }
    this.#followSwing(view);
    const yours = Boolean(view.shot) || view.stage === "between_ends";
    if (view.shot && before && !before.shot && document.hidden) sound("turn");
    entitle(yours && view.seated && `● ${say("your_turn")}`, this.heading?.sport ?? "");
    this.presenter.add(view);
    this.aiming.heard();
    this.refresh();
  }

  /** @param {SeatView} view */
  #followSwing(view) {
    const { meter, socket } = this;
    if (meter.real && view.heard >= this.#firstPress) {
      if (view.swing) meter.retime(view.swing.marks);
      else meter.cancel();
    } else if (view.swing && !meter.real && !socket.awaits("swing", "let_go")) {
      this.ask("let_go"); // The page was reloaded in mid-swing, and a turn has only one.
    }
  }

  /** @param {string} name @param {number[]} values */
  ask(name, ...values) {
    return this.socket.ask(this.#latest?.turn ?? 0, name, values);
  }

  /** The key or the button that plays. Only the button begins a practice swing. @param {number} time */
  go(time, byButton = false) {
    const { meter, presenter, socket } = this;
    const view = this.#latest;
    if (meter.running) return meter.press(time);
    if (!view || meter.justEnded(time)) return;
    if (presenter.busy) return presenter.skip();
    const command = goCommand(view);
    if ((command && !socket.up) || socket.awaits(...given.go, "let_go") || time < this.#deafUntil)
      return;
    if (!command) {
      if (byButton && view.timed && view.stage === "waiting") meter.practise(time);
      if (byButton && view.sheet?.result) location.hash = "";
      return;
    }
    if (command === "rematch" && !byButton && time < this.#finishedAt + RESULT_GRACE) return;
    if (view.shot?.objection) return toast(view.shot.objection, "warning");
    this.aiming.flush();
    if (command !== "swing") this.ask(command);
    else if (view.shot?.swing && !view.swing) {
      this.#firstPress = this.ask("swing", time / 1000);
      kept.set("swung", true);
      meter.begin(view.shot.swing.marks, time, view.lag, (clock) => {
        this.socket.ask(
          view.turn,
          clock === null ? "let_go" : "swing",
          clock === null ? [] : [clock],
        );
      });
    }
    this.refresh();
  }

  /** @param {string} command @param {number[]} values */
  changeShot(command, ...values) {
    if (!this.shot || !(command in (this.#latest?.commands ?? {}))) return;
    this.#news = "";
    this.aiming.flush();
    this.ask(command, ...values);
  }

  /** @param {number} across @param {number} along */
  nudge(across, along) {
    this.#nudged = true;
    this.aiming.nudge(across, along);
    if (this.shot) this.aimed();
  }

  /** The player has moved the marker. */
  aimed() {
    if (!kept.get("aimed")) kept.set("aimed", true);
    this.refresh();
  }

  again() {
    if (this.presenter.last && !this.meter.running) this.presenter.repeat([this.presenter.last]);
  }

  /** @param {"moments" | "record"} what */
  fetch(what) {
    if (what === "moments") find("moments").ariaBusy = "true";
    this.socket.send({ type: "fetch", what });
  }

  /** @param {Rerun[]} shots */
  showMoments(shots) {
    find("moments").ariaBusy = "false";
    if (shots.length) this.presenter.repeat(shots);
    else toast(say("no_moments"));
  }

  /** @param {string} lines */
  saveRecord(lines) {
    const href = URL.createObjectURL(new Blob([lines], { type: "application/octet-stream" }));
    Object.assign(make("a"), { href, download: `${this.#game}.jsonl` }).click();
  }

  /** @param {SeatView} view */
  #show(view) {
    if (view.stage === "finished" && this.shown?.stage !== "finished")
      this.#finishedAt = performance.now();
    const resigned = view.stage === "finished" && !this.#endIsOver && !view.sheet;
    if (resigned || (view.news === "turn" && this.#endIsOver)) this.#news = "";
    this.shown = view;
    this.#presenting = false;
    if (view.wait) this.refresh();
  }

  /** @param {Rerun} rerun @param {SeatView | null} view */
  #begin({ prompt, before, play }, view) {
    const { heading, meter } = this;
    if (!heading) return;
    this.#presenting = true;
    const own = view?.feel && JSON.stringify(view.feel) !== JSON.stringify(this.shown?.feel);
    if (!meter.running) meter.show(own ? view.feel : null);
    if (own) announce(view.feel?.words ?? "");
    if (this.shown) showScore(heading, before, this.shown);
    if (play.motion) raise("", null);
    showPrompt(prompt.side, prompt.lead, prompt.text);
    write("news", "");
    showHint(null);
    showResult(heading, null);
    this.refresh();
  }

  /** @param {Rerun} rerun @param {SeatView | null} view */
  #outcome({ prompt, after, play }, view) {
    if (!this.heading) return;
    const said = play.commentary.map(({ text }) => text);
    const news = sentences(view?.sheet?.remark ?? "", ...said.slice(-2));
    const banner = view?.sheet ? view.sheet.banner : play.banner;
    if (view) {
      this.shown = view;
      this.commentary.push(...[play.figures, ...said, play.remark].filter(Boolean));
      [this.#news, this.#banner, this.#endIsOver] = [news, banner, play.ends];
      if (play.remark) toast(play.remark);
    }
    if (this.shown) showScore(this.heading, after, this.shown);
    write("news", news || sentences(after.lie));
    raise(banner, play.side);
    announce(sentences(prompt.text, play.figures, ...said, play.ends ? banner : after.lie));
  }

  /** Bring everything up to date with the view on show. */
  refresh() {
    const { heading, shown: view } = this;
    if (!heading || !view) return;
    find("game").dataset.stage = this.presenter.busy
      ? "playing"
      : this.meter.real
        ? "swinging"
        : view.stage;
    showButtons(this, view);
    this.menus.refresh();
    if (this.#presenting) return;
    showScore(heading, view.board, view);
    showWords(view, this.#news, this.#banner);
    showHint(view);
    this.#draw(view);
    this.#announce(view, showResult(heading, view));
  }

  /** @param {SeatView} view */
  #draw({ board, shot, theirs, prompt }) {
    const { counting, close } = board;
    const tapes = close?.tapes ?? (kept.get("tapes") ? board.tapes : []);
    const last = board.scene.bodies.length > 0 && this.presenter.last?.play.motion;
    // Somebody who has not seen the ball run is shown where it went.
    const trace = last && (reducedMotion.matches || !(shot ?? theirs)) ? traceOf(last) : undefined;
    if (shot) {
      const { preview, scatter, earlier } = shot;
      const marker = shot.target && (this.aiming.marker ?? shot.target);
      const aids = {
        counting,
        tapes,
        marker,
        preview,
        scatter,
        earlier,
        trace: shot.own_trace ?? trace,
      };
      this.stage.show(shot.placed ?? board.scene, aids);
    } else {
      const preview = theirs && { path: theirs.path, markers: [] };
      const colour = given.colours[prompt.side ?? "a"];
      this.stage.show(board.scene, {
        counting,
        tapes,
        trace,
        preview,
        measured: close?.spots,
        marker: theirs?.target,
        colour,
      });
    }
  }

  /** @param {SeatView} view @param {string} result */
  #announce({ shot, board, prompt, turn }, result) {
    const turnWords = shot
      ? sentences(say("your_turn"), shot.title, shot.objection, board.stakes)
      : prompt.lead;
    const words = result || turnWords;
    if (dotted(String(turn), words) !== this.#announced) announce(words);
    this.#announced = dotted(String(turn), words);
    if (this.#nudged && shot?.target && !this.aiming.pending && !this.socket.awaits("nudge")) {
      announce(markerInWords(shot.target, board.scene.focus));
      this.#nudged = false;
    }
  }
}

/** Large words over the picture, which fade by themselves. @param {string} text @param {Side | null} side */
function raise(text, side) {
  find("banner").replaceChildren(text && make("span", side ? `side-${side}` : "", capital(text)));
}
