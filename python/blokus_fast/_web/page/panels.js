// The parts of a game's page that only show its state.
import { piecePicture, svg } from "../pictures/board.js";
import { button, capital, dot, el, signed } from "./dom.js";

export function clockText(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** A card for each colour: who plays it, the clock, the score and the pieces left. */
export function seatCards(state, catalogue) {
  return catalogue.variants[state.variant].colors.map((color, index) => {
    const seat = state.seats.find(({ colors }) => colors.includes(color));
    const name = seat ? seat.name || capital(color) : "Shared";
    const timed = seat && seat.seconds !== null && seat.colors[0] === color;
    const kind = seat?.ticking ? "clock ticking" : "clock";
    const pieces = state.pieces_left[index].toReversed();
    return el(
      "div",
      { class: `card seat ${color} ${color === state.turn && !state.verdict ? "moving" : ""}` },
      el(
        "div",
        { class: "row" },
        dot(color),
        el("span", { class: "name", title: name }, name),
        timed && el("span", { class: kind }, clockText(seat.seconds)),
        el("b", { title: "Score" }, signed(state.scores[index])),
      ),
      el(
        "div",
        { class: "left", role: "img", "aria-label": `Pieces left: ${pieces.join(" ")}` },
        ...pieces.map((piece) => piecePicture(catalogue.pieces[piece], color)),
      ),
    );
  });
}

export function ending(state) {
  const line = ({ color, score, reason }) =>
    el("p", {}, dot(color), " ", el("b", {}, `${capital(color)} ${signed(score)}`), `: ${reason}`);
  const totals = state.totals.map((total) => el("p", { class: "faint" }, total));
  return [el("h2", {}, state.verdict), ...state.reckonings.map(line), ...totals];
}

/** A button for each move, and in study for each variation. `go` gets (number, other). */
export function moveList(state, shown, go) {
  return state.moves.flatMap(({ color, piece, move, main, others }, index) => {
    const number = index + 1;
    const entry = button(`${number}`, () => go(number), {
      id: `move-${number}`,
      class: main ? "" : "aside",
      title: move,
      "aria-current": number === shown,
    });
    entry.append(dot(color), piece);
    const branch = (label, other) =>
      button(`(${label})`, () => go(number, other), { class: "other", title: "A variation" });
    return [entry, ...(state.studying ? others.map(branch) : [])];
  });
}

export function analysisRows(found, take) {
  const row = (candidate, rank) => {
    const { piece, move, win_chance: chance, margin, proven } = candidate;
    const figures = `${Math.round(100 * chance)}% ${signed(margin.toFixed(1))}`;
    const entry = button(el("b", {}, piece), () => take(candidate), { id: `candidate-${rank}` });
    entry.append(el("span", {}, move), proven ? `${figures}, proven` : figures);
    return entry;
  };
  const effort = `Win chance and margin for ${found.turn}, after ${found.nodes.toLocaleString()} nodes`;
  return [el("small", {}, effort), ...found.candidates.map(row)];
}

/** A link and its code. `take` is given if a guest holds the seat, and takes it back. */
export function invitation({ name, seat, url, qr }, take) {
  const dark = qr.flatMap((row, y) => [...row].map((bit, x) => (+bit ? `M${x} ${y}h1v1h-1z` : "")));
  const viewBox = `-4 -4 ${qr.length + 8} ${qr.length + 8}`;
  const code = svg("svg", { viewBox, role: "img" }, svg("path", { d: dark.join("") }));
  code.ariaLabel = `QR code: ${name}`;
  const onfocus = (event) => event.target.select();
  const link = el("input", { value: url, readonly: true, "aria-label": `Link: ${name}`, onfocus });
  const back = take && button("Take this seat back", () => take(seat), { id: `unseat-${seat}` });
  return el(
    "div",
    { class: "invitation" },
    code,
    el("div", { class: "column" }, el("b", {}, name), link, back),
  );
}
