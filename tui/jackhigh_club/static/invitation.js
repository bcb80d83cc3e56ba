// The screen that a new link opens: one button that takes the seat, and a swing to try first.

import { paintBanner } from "./draw/banner.js";
import { Meter, onPress } from "./game/meter.js";
import { canvas, entitle, find, input, kept, say, showScreen, write } from "./page.js";

export class InvitationScreen {
  #meter = new Meter(find("lesson-meter"), () => this.#label());

  /** @param {import("./socket.js").HostSocket} socket */
  constructor(socket) {
    paintBanner(canvas("invitation-picture"));
    find("invitation-form").addEventListener("submit", (event) => {
      event.preventDefault();
      const name = find("name-field").hidden ? "" : input("name").value.trim();
      if (name) kept.set("name", name);
      write("invitation-error", "");
      find("take").ariaBusy = "true";
      socket.take(name);
    });
    const auto = input("invitation-auto");
    auto.addEventListener("change", () => kept.set("auto", auto.checked));
    const press = (/** @type {number} */ time) =>
      this.#meter.running ? this.#meter.press(time) : this.#meter.practise(time);
    onPress(find("lesson-go"), press);
    find("lesson-go").addEventListener("keydown", (event) => {
      if (event.key !== " " && event.key !== "Enter") return;
      event.preventDefault();
      if (!event.repeat) press(event.timeStamp);
    });
    find("lesson-go").addEventListener("keyup", (event) => event.preventDefault());
    this.#meter.show({ swing: { marks: [1.1, 2], presses: [] }, words: "", tone: "" });
    this.#label();
  }

  /** @param {Invitation} invitation */
  show({ to, title, about, name, either_release }) {
    write("invitation-title", title);
    write("invitation-about", about);
    const names = { game: say("play"), club: say("play_at_club") };
    write("take", to === "game" || to === "club" ? names[to] : say("play_here"));
    Object.assign(input("name"), { value: kept.get("name"), placeholder: name });
    input("name").required = to === "club";
    find("name-field").hidden = to === "device";
    find("lesson").hidden = to === "device";
    find("not-kept").hidden = !kept.unsaved.has("key");
    const auto = input("invitation-auto");
    auto.checked = Boolean(kept.get("auto"));
    /** @type {HTMLElement} */ (auto.parentElement).hidden = to === "game" && !either_release;
    this.refuse("");
    entitle(title);
    showScreen("invitation");
    find("take").focus({ preventScroll: true, focusVisible: false });
  }

  /** @param {string} reason */
  refuse(reason) {
    write("invitation-error", reason);
    find("take").ariaBusy = "false";
  }

  #label() {
    write("lesson-go", this.#meter.running ? this.#meter.nextPress : say("practise"));
  }
}
