// A game's review beside its board: the graph, the key moves, and a word on the move shown.
import { svg } from "../pictures/board.js";
import { button, dot, el } from "./dom.js";

const SIGNS = { blunder: "??", mistake: "?", inaccuracy: "?!" };
const HEIGHT = 80;
const WIDTH = 400;

export const signOf = (judged) => SIGNS[judged?.verdict] ?? "";

/** The review's verdict on a move of the list, unless that has left the real game. */
export function verdictOn(review, moves, number) {
  const same = moves.slice(0, number).every(({ move }, i) => review?.moves[i]?.move === move);
  return same ? review?.moves[number - 1] : undefined;
}

function graph(review, shown, go) {
  const steps = [review.moves[0].before, ...review.moves.map(({ after }) => after)];
  const x = (number) => (number * WIDTH) / review.moves.length;
  const y = (number, side) => HEIGHT * (1 - steps[number].win_chances[side]);
  const line = (name, side) =>
    svg("polyline", {
      class: name.split("+")[0],
      points: steps.map((_, number) => `${x(number)},${y(number, side)}`).join(" "),
    });
  const flag = (number) =>
    svg("circle", { cx: x(number), cy: y(number, review.moves[number - 1].side), r: 3.5 });
  const picture = svg(
    "svg",
    { class: "graph", viewBox: `-4 -4 ${WIDTH + 8} ${HEIGHT + 8}`, role: "img" },
    svg("path", { d: `M0 ${HEIGHT / 2}H${WIDTH}M${x(shown)} 0V${HEIGHT}` }),
    ...review.sides.map(line),
    ...review.key_moves.map(flag),
  );
  picture.ariaLabel = "Each side's win chance, move by move";
  picture.addEventListener("click", (event) =>
    go(Math.round((event.offsetX / picture.clientWidth) * review.moves.length)),
  );
  return picture;
}

function summary({ name, accuracy, points_lost: lost, errors }) {
  const phases = Object.entries(lost).map(([phase, points]) => `${phase} ${Math.round(points)}`);
  const counts = Object.entries(errors).map(([verdict, count]) => `${verdict} ${count}`);
  const details = `Points lost: ${phases.join(", ")}. Errors: ${counts.join(", ")}.`;
  return el(
    "p",
    {},
    el("b", {}, `${name}: ${Math.round(accuracy)}% accurate. `),
    el("small", {}, details),
  );
}

/** `retry` is the address of the practice page, if the visitor may use it. */
export function reviewPanel(review, judged, shown, go, retry) {
  if (!review.moves.length) return [el("p", {}, "Nobody has moved yet.")];
  const key = (number) => {
    const move = review.moves[number - 1];
    const entry = button(dot(move.color), () => go(number), {
      id: `key-${number}`,
      "aria-current": number === judged?.number,
    });
    entry.append(` ${number}${signOf(move)}`);
    return entry;
  };
  const keys = [...review.key_moves, ...review.setbacks].map(key);
  const again = retry && review.key_moves.length > 0;
  return [
    el(
      "p",
      { id: "advice", "aria-live": "polite" },
      judged ? review.advice[judged.number - 1] : "",
    ),
    graph(review, shown, go),
    el(
      "div",
      { class: "row" },
      ...(keys.length ? keys : ["No move stands out as an error."]),
      again && el("a", { id: "retry", class: "button primary", href: retry }, "Retry my mistakes"),
    ),
    ...review.for_players.map((player) => summary(review.summaries[player])),
  ];
}
