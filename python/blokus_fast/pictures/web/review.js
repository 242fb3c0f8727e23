// A review beside a board: what is drawn over a move, and the panel. The server's page and the
// saved review both show these.
import { button, capital, dot, el, iconButton, percent } from "./dom.js";
import { lineGraph } from "./graph.js";

/** @import { Scene } from "./board.js" */
/** @import { Child } from "./dom.js" */

/** @typedef {Api.Coaching} Advised What `coaching` in reviews/_page.py gives. */

/** @type {Record<string, string>} */
const SIGNS = { blunder: "??", mistake: "?", inaccuracy: "?!" };

/** @param {Api.ReviewedMove | undefined} judged */
export const signOf = (judged) => SIGNS[judged?.verdict ?? ""] ?? "";

/**
 * The next key move after a number, or with a `step` of -1 the one before it.
 * @type {(review: Advised, number: number, step: number) => number | undefined}
 */
export const keyMoveAfter = (review, number, step) =>
  review.key_moves.filter((key) => (key - number) * step > 0).sort((a, b) => (a - b) * step)[0];

const MOST_RINGS = 3; // A larger gate is most of a piece, which is drawn anyway.

/** @param {Api.Reason[]} reasons */
function marksOf(reasons) {
  const { reply, reply_colors: colors } = reasons.find((reason) => reason.reply?.length) ?? {};
  const [move, color, gate] = [reply?.at(-1), colors?.at(-1), reasons[0]?.gate ?? []];
  return {
    phantoms: move && color ? [{ color, move }] : [],
    gates: gate.length && gate.length <= MOST_RINGS ? [{ squares: gate }] : [],
    tints: reasons.slice(0, 1).filter(({ squares }) => squares.length),
  };
}

/**
 * The reply that punishes a move, and the first reason's key squares and area.
 * @param {Api.Reason[]} reasons
 */
export function reasonScene(reasons) {
  const marks = marksOf(reasons);
  return {
    ...marks,
    badges: marks.phantoms.map(({ move }) => ({ move, text: "!", kind: "strong" })),
  };
}

/**
 * What the marks on the board mean.
 * @param {Api.Reason[]} reasons
 * @param {boolean} better Whether the better move is outlined.
 */
export function legend(reasons, better) {
  const { phantoms, gates, tints } = marksOf(reasons);
  const parts = [
    better && "Dashed: the better move.",
    phantoms.length && `Pale with !: the engine's reply for ${phantoms[0].color}.`,
    gates.length && "Rings: the key squares.",
    tints.length && "Shaded: the area at stake.",
  ];
  return el("p", { id: "legend", class: "faint" }, parts.filter(Boolean).join(" "));
}

/**
 * An error's sign, its reasons and the better move, for the board just after it.
 * @param {Api.ReviewedMove | undefined} judged
 * @returns {Scene}
 */
export function reviewScene(judged) {
  if (!judged?.alternative || !signOf(judged)) return {};
  const marks = reasonScene(judged.reasons);
  return {
    ...marks,
    badges: [...marks.badges, { move: judged.move, text: signOf(judged), kind: judged.verdict }],
    candidates: [{ color: judged.color, move: judged.alternative.move }],
  };
}

/** @param {Api.ReviewedMove} judged */
function figures(judged) {
  const { after, alternative: other } = judged;
  /** @param {Api.Prospects} found */
  const outlook = ({ win_chance: chance, score, proven }) =>
    `win chance ${percent(chance)}, expected score ${score.toFixed(1)}${proven ? ", proven" : ""}`;
  const lead = signOf(judged) ? "Better" : "The best other move";
  const rest = other ? `${lead}, ${other.move}: ${outlook(other)}.` : "It was the only move.";
  return `After it: ${outlook(after)}. ${rest}`;
}

/** @param {Api.PlayerSummary[]} summaries */
function summaryTable(summaries) {
  /** @type {(text: string, title?: string) => HTMLElement} */
  const head = (text, title) => el("th", { title }, text);
  /** @param {Api.PlayerSummary} summary */
  const row = ({ name, accuracy, points_lost: lost, errors }) => {
    const points = Object.values(lost).map(Math.round).join("·");
    const cells = [name, `${Math.round(accuracy)}%`, points, ...Object.values(errors)];
    return el("tr", {}, ...cells.map((cell) => el("td", {}, String(cell))));
  };
  const heads = [
    head("Player"),
    head("Accuracy"),
    head("Lost", "Points lost in the opening, the middle and the ending"),
    ...Object.entries(SIGNS).map(([verdict, sign]) => head(sign, capital(verdict))),
  ];
  return el("table", { id: "summaries" }, el("tr", {}, ...heads), ...summaries.map(row));
}

/** @type {(review: Advised, cursor: number, pick: (number: number) => unknown) => Child[]} */
function graphs(review, cursor, pick) {
  const steps = [review.moves[0].before, ...review.moves.map(({ after }) => after)];
  const order = ["blue", "yellow", "red", "green"];
  const sides = review.sides.map((name) => order.filter((color) => name.includes(color)));
  const flags = review.key_moves.map((step) => ({ step, line: review.moves[step - 1].side }));
  /** @param {(step: Api.Prospects, side: number) => number} value */
  const lines = (value) =>
    sides.map(([color = "blue"], side) => ({ color, values: steps.map((s) => value(s, side)) }));
  const chances = lines((step, side) => 100 * step.win_chances[side]);
  const scores = lines(({ scores }, side) =>
    scores.reduce(
      (sum, n, i) => (sides.length < 2 || sides[side].includes(order[i]) ? sum + n : sum),
      0,
    ),
  );
  const common = { flags, cursor, pick };
  return [
    lineGraph({ label: "Win chance", series: chances, span: [0, 100], unit: "%", ...common }),
    summaryTable(review.summaries),
    lineGraph({ label: "Expected score", series: scores, ...common }),
  ];
}

/**
 * @param {Advised} review
 * @param {Api.ReviewedMove | undefined} judged The move just made, if it is of the real game.
 * @param {number} shown
 * @param {(number: number) => unknown} go
 * @param {Child} [extra] Another control.
 * @returns {Child[]}
 */
export function reviewPanel(review, judged, shown, go, extra) {
  if (!review.moves.length) return [el("p", {}, "Nobody has moved yet.")];
  /** @param {number} number */
  const key = (number) => {
    const move = review.moves[number - 1];
    return button([dot(move.color), `${number}${signOf(move)}`], () => go(number), {
      id: `key-${number}`,
      "aria-current": number === judged?.number,
    });
  };
  /** @type {(name: "back" | "forward", title: string, step: number) => HTMLElement} */
  const jump = (name, title, step) => {
    const next = keyMoveAfter(review, shown, step);
    return iconButton(name, title, () => next && go(next), { id: `key-${name}`, disabled: !next });
  };
  const keys = [...review.key_moves, ...review.setbacks].sort((a, b) => a - b).map(key);
  const none = el("p", { class: "faint" }, "No move stands out as an error.");
  const advice = judged ? review.advice[judged.number - 1] : "Step to a move of the game.";
  return [
    el(
      "div",
      { id: "key-moves", class: "toolbar", role: "group", "aria-label": "Key moves" },
      jump("back", "Previous key move", -1),
      el("div", { class: "scroller" }, ...(keys.length ? keys : [none])),
      jump("forward", "Next key move", 1),
      extra,
    ),
    el("p", { id: "advice", "aria-live": "polite" }, advice),
    Boolean(signOf(judged)) && legend(judged?.reasons ?? [], true),
    el("p", { id: "figures", class: "faint" }, judged && figures(judged)),
    ...graphs(review, shown, go),
  ];
}
