// The card that ends a game or a Daily.

import { capital, copyable, fill, find, make, say, write } from "../page.js";

/** Returns its words, or "" if the game is not over. @param {Heading} heading @param {SeatView | null} view */
export function showResult(heading, view) {
  const card = find("result");
  card.hidden = view?.stage !== "finished";
  if (!view || card.hidden) return "";
  const { prompt, board, sheet } = view;
  const score = sheet?.result;
  const title = sheet ? sheet.title : headline(heading, view);
  const figure = sheet
    ? String(score?.figure ?? "")
    : heading.sides.map((side) => board.score[side]).join(" – ");
  const lines = (score ? [...score.news, score.remark] : [prompt.why?.text ?? ""]).filter(Boolean);
  card.className = sheet ? "sheet" : prompt.side ? `side-${prompt.side}` : "";
  write("result-title", title);
  fill(find("result-body"), [figure, lines, score], () => [
    make("p", "figure", figure, score ? make("small", "", ` ${score.unit}`) : ""),
    ...lines.map((line) => make("p", "", capital(line))),
    score?.line ? copyable(score.line) : "",
  ]);
  return [title, figure, ...lines].join(". ");
}

/** @param {Heading} heading @param {SeatView} view */
function headline({ sides, names }, { prompt: { side }, company }) {
  if (sides.length < 2) return say("finished");
  if (!side) return say("all_square");
  const own = company?.people.some((each) => each.own && each.side === side);
  return own ? say("you_win") : say("wins", { name: names[side] });
}
