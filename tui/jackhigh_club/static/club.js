// The club's screen: a member's games, challenges, the Daily and the ladder.

import { paintBanner } from "./draw/banner.js";
import { button, canvas, capital, choice, copyable, dotted, entitle, fill, find } from "./page.js";
import { input, kept, make, say, showScreen, showSheet, write } from "./page.js";

const characters = /** @type {HTMLSelectElement} */ (find("character"));

export class ClubScreen {
  /** @type {ClubView | null} */
  #view = null;

  /** @param {import("./socket.js").HostSocket} socket */
  constructor(socket) {
    this.socket = socket;
    paintBanner(canvas("club-picture"));
    characters.addEventListener("change", () => this.#refresh());
    find("take-on").addEventListener("click", () => this.#challenge({ level: +characters.value }));
    find("carry").addEventListener("click", () => socket.send({ type: "wish", what: "carry" }));
    const auto = input("club-auto");
    auto.addEventListener("change", () => kept.set("auto", auto.checked));
  }

  /** @param {ClubView} view */
  show(view) {
    this.#view = view;

    input("club-auto").checked = Boolean(kept.get("auto"));
    entitle(view.own_games.some((game) => game.your_turn) && `● ${say("your_turn")}`, view.name);
    showScreen("club");
    this.#refresh();
  }

  /** A challenge has had its answer. */
  settle() {
    find("club").ariaBusy = "false";
  }

  /** @param {DeviceLink} link */
  showDeviceLink({ url, squares }) {
    showSheet(say("carry"), url, () => [
      make("p", "aside", say("carry_help")),
      qrCode(squares),
      copyable(url),
    ]);
  }

  /** The sport and the length that are chosen. @param {ClubView} view */
  #chosen({ sports }) {
    const sport = sports.find((each) => each.id === kept.get("sport")) ?? sports[0];
    const length = sport.lengths.find((each) => each.id === kept.get("length"));
    return { sport, length: length ?? sport.lengths[0] };
  }

  /** @param {{member: number} | {level: number}} rival */
  #challenge(rival) {
    if (!this.#view || !this.socket.up || find("club").ariaBusy === "true") return;
    const { sport, length } = this.#chosen(this.#view);
    find("club").ariaBusy = "true";
    const wish = { type: "wish", what: "challenge", sport: sport.id, length: length.id };
    this.socket.send({ ...wish, ...rival });
  }

  #refresh() {
    const view = this.#view;
    if (!view) return;
    const { sport, length } = this.#chosen(view);
    write("member", say("hello", { name: view.name }));
    fill(find("own-games"), view.own_games, () => view.own_games.map((game) => this.#game(game)));
    fill(find("to-watch"), view.to_watch, () => view.to_watch.map((game) => this.#game(game)));
    find("watch").hidden = !view.to_watch.length;
    this.#segments("sports", "sport", view.sports, sport.id);
    this.#segments("lengths", "length", sport.lengths, length.id);
    write("length-about", capital(length.about));
    fill(find("members"), view.others, () => view.others.map((mate) => this.#mate(mate)));
    fill(characters, sport.characters, () =>
      sport.characters.map(({ name, level, usual }) => {
        return new Option(say("character", { name, level }), String(level), usual, usual);
      }),
    );
    write("character-about", capital(sport.characters[characters.selectedIndex]?.about ?? ""));
    fill(find("ladder"), sport.ladder, () => sport.ladder.map(rung));
    fill(find("scores"), sport.scores, () => sport.scores.map((s) => score(s, sport.daily_most)));
    const played = sport.scores.some((each) => each.own);
    write("daily", played ? say("practise_daily") : say("play_daily"));
    find("daily").classList.toggle("primary", !played);
    find("daily").setAttribute("href", `#${sport.daily}`);
  }

  /**
   * @param {string} id @param {string} setting
   * @param {{id: string, title: string}[]} all @param {string} chosen
   */
  #segments(id, setting, all, chosen) {
    fill(find(id), [all.map((each) => each.title), chosen], () =>
      all.map((each) =>
        choice(capital(each.title), each.id === chosen, () => {
          kept.set(setting, each.id);
          this.#refresh();
        }),
      ),
    );
  }

  /** @param {GameSummary} game */
  #game(game) {
    const sides = /** @type {Side[]} */ (Object.keys(game.names)).map((side) => {
      const name = make("bdi", "", game.names[side]);
      const points = make("b", "", String(game.score[side] ?? 0));
      return make("span", `row side-${side}`, make("i", "pip"), name, points);
    });
    const about = make(
      "span",
      "about",
      make("strong", "", game.words),
      make("span", "", game.sport),
    );
    const link = make("a", "", about, ...sides);
    link.href = `#${game.link}`;
    const decline = () => this.socket.send({ type: "wish", what: "decline", link: game.link });
    const classes = game.your_turn ? "card yours" : game.finished ? "card over" : "card";
    const accept = Object.assign(make("a", "button primary", say("play")), { href: link.href });
    const answers = make(
      "div",
      "pair",
      accept,
      game.may_decline && button(say("decline"), decline),
    );
    return make("li", classes, link, game.your_turn && answers);
  }

  /** @param {Clubmate} mate */
  #mate({ id, name, here }) {
    const challenge = button(say("challenge"), () => this.#challenge({ member: id }));
    challenge.ariaLabel = say("challenge_name", { name });
    return make("li", here ? "here" : "", named(name, here && say("here")), challenge);
  }
}

/** @param {string} name @param {string | false} aside */
function named(name, aside) {
  return make("span", "who", make("bdi", "", name), aside && make("small", "", aside));
}

/** @param {Rung} place */
function rung({ name, rating, provisional, games, own }) {
  const aside = dotted(say("games", { count: games }), provisional && say("provisional"));
  return make("li", own ? "own" : "", named(name, aside), make("b", "", String(rating)));
}

/** @param {DailyScore} attempt @param {number} most */
function score({ name, score, points, auto, own }, most) {
  const figure = make("b", "", String(score), make("small", "", ` / ${most}`));
  return make(
    "li",
    own ? "own" : "",
    named(name, dotted(...points.map(String), auto && say("on_auto"))),
    figure,
  );
}

/** @param {string[]} squares */
function qrCode(squares) {
  const BORDER = 4;
  const picture = make("canvas", "qr");
  picture.width = picture.height = squares.length + 2 * BORDER;
  Object.assign(picture, { role: "img", ariaLabel: say("qr") });
  const context = /** @type {CanvasRenderingContext2D} */ (picture.getContext("2d"));
  context.fillStyle = "#fff";
  context.fillRect(0, 0, picture.width, picture.height);
  context.fillStyle = "#000";
  squares.forEach((row, y) => {
    [...row].forEach(
      (square, x) => square === "1" && context.fillRect(x + BORDER, y + BORDER, 1, 1),
    );
  });
  return picture;
}
