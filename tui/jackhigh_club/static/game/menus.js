// What the dialog shows in a game: the menu, the stock remarks, a question, or the details.

import { button, capital, dotted, kept, make, say, sheet, showSheet } from "../page.js";
import { gapsOf } from "./scoreboard.js";

/** @typedef {"menu" | "remarks" | "details" | MenuItem} Page */

export class Menus {
  /** @type {Page | null} */
  #page = null;

  /** @param {import("./game.js").GameScreen} game */
  constructor(game) {
    this.game = game;
  }

  /** @param {Page} page */
  open(page) {
    this.#page = page;
    this.#show();
  }

  /** Keep it up to date, if it is open. */
  refresh() {
    if (sheet.open) this.#show();
  }

  #show() {
    const { shown: view, heading, presenter, commentary } = this.game;
    const page = this.#page;
    if (!view || !heading || !page) return;
    if (page === "menu") {
      const items = presenter.busy ? [] : view.menu;
      const shown = [
        items,
        view.stage === "finished",
        view.timed,
        view.company?.either_release,
        this.game.member,
      ];
      showSheet(say("menu"), shown, () => this.#menu(view, items));
    } else if (page === "remarks") {
      const remarks = view.company?.remarks ?? [];
      const each = (/** @type {string} */ text, /** @type {number} */ place) =>
        this.#giving(text, "remark", [place]);
      showSheet(say("remarks"), remarks, () => [make("div", "grid", ...remarks.map(each))]);
    } else if (page === "details") {
      const { scene, ...board } = view.board;
      const shown = [board, scene.weather, view.shot?.figures, commentary];
      showSheet(say("details"), shown, () => details(heading, view, commentary));
    } else {
      const yes = () => this.#giving(say("yes"), page.command, page.values);
      showSheet(page.question ?? "", page, () => [
        make(
          "div",
          "grid",
          button(say("no"), () => sheet.close()),
          yes(),
        ),
      ]);
    }
  }

  /** @param {string} label @param {string} command @param {number[]} values */
  #giving(label, command, values = [], classes = "") {
    const give = () => {
      sheet.close();
      this.game.ask(command, ...values);
    };
    return button(capital(label), give, classes);
  }

  /** @param {SeatView} view @param {MenuItem[]} items */
  #menu(view, items) {
    const { game } = this;
    const entry = (/** @type {MenuItem} */ item) =>
      item.question
        ? button(capital(item.label), () => this.open(item), "entry")
        : this.#giving(item.label, item.command, item.values, "entry");
    const over = view.stage === "finished" && !view.sheet;
    const home = Object.assign(make("a", "entry", say("to_club")), { href: "#" });
    const rows = [
      ...items.filter((item) => item.value).map((item) => this.#dial(item)),
      ...items.filter((item) => !item.value && !item.question).map(entry),
      button(say("details"), () => this.open("details"), "entry"),
      over && button(say("record"), () => game.fetch("record"), "entry"),
      view.seated && view.company?.either_release && this.#setting("auto", say("auto")),
      this.#setting("imperial", say("imperial")),
      ...items.filter((item) => item.question).map(entry),
      game.member && home,
      make("p", "aside keys", say("keys")),
    ];
    return rows.flatMap((row) => row || []);
  }

  /** @param {MenuItem} item */
  #dial({ label, value = "", help = "", command, values = [] }) {
    const [less, more] = [-1, 1].map((step) => {
      const turn = button(
        step < 0 ? "‹" : "›",
        () => this.game.changeShot(command, ...values, step),
        "tool",
      );
      turn.ariaLabel = step < 0 ? say("previous", { dial: label }) : say("next", { dial: label });
      return turn;
    });
    const setting = make("output", "", capital(value));
    return make(
      "div",
      "dial",
      make("span", "", capital(label)),
      less,
      setting,
      more,
      make("small", "", help),
    );
  }

  /** One that the host must be told of. @param {string} name @param {string} label */
  #setting(name, label) {
    const box = Object.assign(make("input"), {
      type: "checkbox",
      role: "switch",
      checked: Boolean(kept.get(name)),
    });
    box.addEventListener("change", () => {
      kept.set(name, box.checked);
      this.game.socket.reopen();
    });
    return make("label", "switch entry", label, box);
  }
}

/** @param {Heading} heading @param {SeatView} view @param {string[]} commentary */
function details(heading, { board, shot, sheet: daily }, commentary) {
  /** @param {string} title @param {string[]} lines */
  const list = (title, lines) =>
    lines.length
      ? [
          make("h3", "", title),
          make("ul", "lines", ...lines.map((line) => make("li", "", capital(line)))),
        ]
      : [];
  return [
    make("p", "aside", dotted(heading.sport, board.title, board.scene.weather)),
    ...(board.card.length && !daily ? [scorecard(heading, board.card)] : []),
    ...list(say("gaps"), gapsOf(heading, board)),
    ...list(say("your_shot"), shot?.figures.map((figure) => dotted(...figure)) ?? []),
    ...list(say("commentary"), commentary.slice(-8).reverse()),
  ];
}

/** @param {Heading} heading @param {End[]} card */
function scorecard({ sides, names }, card) {
  const head = [say("end"), ...sides.map((side) => names[side])].map((text) =>
    make("th", "", make("bdi", "", text)),
  );
  const rows = card.flatMap(({ side: taker, points, other_points, part, doubled }, place) => {
    const cells = sides.map((side) =>
      make(
        "td",
        `side-${side}`,
        String((side === taker ? points : other_points) || "–"),
        doubled.includes(side) && make("small", "", " (×2)"),
      ),
    );
    const row = make("tr", "", make("th", "", String(place + 1)), ...cells);
    if (!part || part === card[place - 1]?.part) return row;
    return [
      make("tr", "part", Object.assign(make("th", "", capital(part)), { colSpan: head.length })),
      row,
    ];
  });
  return make(
    "table",
    "",
    make("caption", "unseen", say("scorecard")),
    make("tr", "", ...head),
    ...rows,
  );
}
