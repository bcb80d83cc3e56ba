// The score, or a Daily's sheet, and the head in words.

import { capital, dotted, fill, find, given, kept, make, say, sentences, write } from "../page.js";

/** @param {Heading} heading @param {Board} board @param {SeatView} view The latest on show. */
export function showScore(heading, board, view) {
  const { sheet, company, seconds_left: left } = view;
  if (sheet) {
    fill(find("sides"), [sheet.title, sheet.points, sheet.count], () => sheetRow(sheet));
    write("stage-line", dotted(sheet.task, sheet.aim));
  } else {
    const rows = heading.sides.map((side) => ({
      side,
      name: heading.names[side],
      score: board.score[side],
      left: board.in_hand[side],
      each: Math.max(heading.balls_each, board.in_hand[side]),
      up: board.up === side && view.stage !== "finished",
      absence: company?.people.find((each) => each.side === side && each.presence !== "here")
        ?.presence,
    }));
    fill(find("sides"), rows, () => rows.map(sideRow));
    const clock =
      left !== null &&
      !board.time_up &&
      `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    const crowd = company?.watching ? say("spectators", { count: company.watching }) : "";
    write("stage-line", capital(dotted(board.stage, board.goal, clock, crowd)));
  }
  const standings = heading.sides.map((side) => (sheet ? "" : (board.standing[side] ?? "")));
  fill(find("standings"), standings, () =>
    standings.some(Boolean) ? standings.map((text) => make("span", "", text)) : [],
  );
  const [lie, stakes] = sheet
    ? ["", ""]
    : [capital(board.lie), board.lie ? board.stakes : capital(board.stakes)];
  fill(find("lie"), [lie, stakes], () =>
    [lie && make("span", "", lie), stakes && make("b", "", stakes)].filter(Boolean),
  );
  find("head").ariaLabel = sentences(say("head"), lie, ...gapsOf(heading, board));
  showWeather(board.scene);
}

/**
 * @param {{side: Side, name: string, score: number, left: number, each: number, up: boolean,
 *   absence?: string}} row
 */
function sideRow({ side, name, score, left, each, up, absence }) {
  const pips = Array.from({ length: Math.min(each, 12) }, (_, i) =>
    make("i", i < left ? "pip" : "pip spent"),
  );
  const balls = make("span", "balls", ...pips);
  Object.assign(balls, { role: "img", ariaLabel: say("in_hand", { count: left }) });
  const aside = absence && (absence === "away" ? say("away") : say("invited"));
  const under = make("span", "under", balls, aside ? make("small", "", aside) : null);
  const classes = `side side-${side}${up ? " up" : ""}`;
  return make(
    "div",
    classes,
    make("span", "who", make("bdi", "", name), under),

    make("b", "score", String(score)),
  );
}

/** @param {Sheet} sheet */
function sheetRow({ title, points, count }) {
  const cells = Array.from({ length: count }, (_, i) =>
    make("span", "cell", String(points[i] ?? "")),
  );
  const total = make("b", "score", String(points.reduce((sum, each) => sum + each, 0)));
  return [make("div", "side sheet", make("span", "who", make("bdi", "", title)), ...cells, total)];
}

/** Nearest first. @param {Heading} heading @param {Board} board */
export function gapsOf(heading, board) {
  return (board.gaps ?? []).map(({ side, distance, counts, remark }) =>
    [side && heading.names[side], distance, counts && say("counts"), remark]
      .filter(Boolean)
      .join(", "),
  );
}

/** @param {Scene} scene */
function showWeather({ weather, wind }) {
  const pill = find("weather");
  pill.hidden = !weather;
  write("weather-text", capital(weather));
  pill.classList.toggle("still", !wind?.some(Boolean));
  pill.style.setProperty("--wind", `${wind ? Math.atan2(wind[0], wind[1]) : 0}rad`);
}

/** Where the marker is beside the focus, for a screen reader. @param {Point} marker @param {Point} focus */
export function markerInWords(marker, focus) {
  const [unit, metres] = kept.get("imperial") ? ["inch", 0.0254] : ["centimeter", 0.01];
  const format = new Intl.NumberFormat(given.language, {
    style: "unit",
    unit,
    maximumFractionDigits: 0,
  });
  const [right, long] = marker.map((each, axis) => each - focus[axis]);
  const gap = (/** @type {number} */ size) => ({ gap: format.format(Math.abs(size) / metres) });
  return say("marker", {
    across: right < 0 ? say("left", gap(right)) : say("right", gap(right)),
    along: long < 0 ? say("short", gap(long)) : say("long", gap(long)),
  });
}
