// The foot of the screen: who is to do what, the kinds of shot, and the button that plays.

import { capital, choice, fill, find, given, kept, make, say, sentences, write } from "../page.js";

/** @typedef {import("./game.js").GameScreen} GameScreen */

/** @param {SeatView} view */
export const goCommand = (view) => given.go.find((name) => name in view.commands);

/** @param {Side | null} side @param {string} lead @param {string} text */
export function showPrompt(side, lead, text) {
  find("prompt").className = side ? `side-${side}` : "";
  fill(find("prompt"), [side, lead, text], () => [
    side ? make("i", "pip") : "",
    make(
      "span",
      "",
      lead && make("strong", "", capital(lead)),
      lead && text && " · ",
      capital(text),
    ),
  ]);
}

/** The words for a view that is at rest. @param {SeatView} view @param {string} news @param {string} banner */
export function showWords(view, news, banner) {
  const { prompt, shot, theirs, sheet, stage } = view;
  let words = news;
  if (shot) {
    const lead = "leave_it" in view.commands ? prompt.lead : say("your_turn");
    const isCall = !shot.thrown && !shot.target;
    showPrompt(prompt.side, lead, isCall ? "" : shot.title);
    const help = shot.dials[0].help;
    const teach = shot.swing && !kept.get("swung") && say("first_swing");
    words = shot.objection || (isCall ? help : sheet?.words || teach || news || help);
  } else if (stage === "between_ends") {
    showPrompt(null, banner || view.board.lie || view.board.stage, "");
  } else if (stage === "finished") {
    showPrompt(null, say("finished"), "");
    words = rematchWords(view) || news;
  } else {
    showPrompt(prompt.side, prompt.lead, theirs?.target ? theirs.title : prompt.text);
    const absent = view.company?.people.find(
      (each) => each.side === prompt.side && each.presence !== "here",
    );
    if (absent)
      words =
        absent.presence === "away"
          ? say("is_away", { name: absent.name })
          : say("is_invited", { name: absent.name });
  }
  write("news", capital(words));
  find("news").classList.toggle("error", Boolean(shot?.objection) || stage === "stuck");
}

/** @param {SeatView} view */
function rematchWords({ company }) {
  const people = company?.people ?? [];
  const asked = people.some((each) => each.own && each.wants_rematch);
  const other = people.find((each) => !each.own && each.wants_rematch !== asked);
  if (!other) return "";
  return asked
    ? say("waiting_for", { name: other.name })
    : say("wants_rematch", { name: other.name });
}

/** A tip over the head, or a word on how to aim. @param {SeatView | null} view */
export function showHint(view) {
  const { note, shot, sheet } = view ?? {};
  const byHand = shot?.thrown && !shot.target;
  const how = byHand ? say("drag_by_hand") : shot?.target && !kept.get("aimed") ? say("drag") : "";
  const remark = shot && sheet?.remark;
  const text = note ? sentences(note.text, note.task, note.controls) : how || remark || "";
  fill(find("hint"), text, () => (text ? [make("span", "", text)] : []));
}

// Once there has been time to read it, it gives the picture back.
find("hint").addEventListener("animationend", () => find("hint").replaceChildren());

/** @param {GameScreen} game @param {SeatView} view */
export function showButtons(game, view) {
  const { meter, presenter, socket } = game;
  const shot = presenter.busy ? null : view.shot;
  const kind = shot?.dials[0];
  const kinds = kind && kind.choices.length > 1 ? kind.choices : [];
  fill(find("kinds"), [kinds, kind?.value], () => {
    const now = kinds.indexOf(kind?.value ?? "");
    requestAnimationFrame(() => centre(find("kinds"), now));
    return kinds.map((title, place) => {
      const choose = () =>
        place !== now && !socket.awaits("turn", "shot") && game.changeShot("turn", 0, place - now);
      return choice(title, place === now, choose, "chip");
    });
  });
  const hand = shot?.dials.find((dial) => dial.label === view.commands.hand);
  if (!meter.running) find("hand").hidden = !hand;
  write("hand-text", capital(hand?.value ?? ""));
  const over = view.stage === "finished" && !presenter.busy;
  find("moments").hidden = !over || Boolean(view.sheet) || !view.board.card.length;
  find("leave").hidden = !over || !game.member || Boolean(view.sheet);
  find("meter").hidden = !view.timed || over;
  find("meter").classList.toggle("small", !meter.running && Boolean(shot));
  find("meter").classList.toggle(
    "unused",
    !meter.running && (shot ? !shot.swing : view.stage === "between_ends" && !presenter.busy),
  );
  find("choices").classList.toggle("covered", meter.running);
  find("again").hidden = !presenter.last || presenter.busy || meter.running;
  find("open-remarks").hidden = !view.company?.remarks.length;
  for (const setting of ["mute", "tapes"])
    find(setting).ariaPressed = String(Boolean(kept.get(setting)));

  const [label, look] = goButton(game, view);
  write("go", label);
  find("go").className = look;
  find("go").ariaDisabled = String(look === "idle");
}

/** Fade whichever end of the row of shots has more beyond it. */
function markOverflow() {
  const { classList, scrollLeft, scrollWidth, clientWidth } = find("kinds");
  classList.toggle("more-before", scrollLeft > 2);
  classList.toggle("more-after", scrollLeft + clientWidth < scrollWidth - 2);
}

find("kinds").addEventListener("scroll", markOverflow);
find("kinds").addEventListener("wheel", (event) => (find("kinds").scrollLeft += event.deltaY), {
  passive: true,
});
new ResizeObserver(markOverflow).observe(find("kinds"));

/** @param {HTMLElement} row @param {number} place */
function centre(row, place) {
  const chosen = /** @type {HTMLElement | undefined} */ (row.children[place]);
  if (chosen)
    row.scrollLeft =
      chosen.offsetLeft - row.offsetLeft - (row.clientWidth - chosen.offsetWidth) / 2;
  markOverflow();
}

/** Its words, and its look. @param {GameScreen} game @param {SeatView} view */
function goButton({ meter, presenter, socket }, view) {
  const command = goCommand(view);
  if (meter.running) return [meter.nextPress, "primary"];
  if (presenter.busy) return [say("skip"), "quiet"];
  if (!socket.up) return [say("offline_short"), "idle"];
  if (socket.awaits(...given.go, "let_go")) return [say("sending"), "idle"];
  if (command && view.commands[command]) return [capital(view.commands[command]), "primary"];
  if (!view.seated) return [say("watching"), "idle"];
  if (view.sheet?.result) return [say("to_club"), "primary"];
  return view.timed && view.stage === "waiting"
    ? [say("practise"), "quiet"]
    : [say("waiting"), "idle"];
}
