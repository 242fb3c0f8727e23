// Sets up a real table by placing pieces of any colour. The server judges the result.
import { cellsOf, squareOf } from "../pictures/board.js";
import { openGame } from "./api.js";
import { button, capital, dot, el, refill, select } from "./dom.js";
import { Placer } from "./placer.js";

export function showEditor({ address, catalogue, signal }) {
  const game = address.get("edit") || "classic";
  const variant = catalogue.variants[game];
  const stored = `table ${game}`;
  let pieces = JSON.parse(sessionStorage.getItem(stored)) ?? [];
  let color = variant.colors[0];

  const placer = new Placer(variant, catalogue.pieces, signal, (move, piece) =>
    change([...pieces, { color, piece, move }]),
  );
  const colors = el("div", { class: "row" });
  const named = (names, tail = "") => names.map((name) => [name, capital(name) + tail]);
  const choice = (label, ...given) => Object.assign(select(...given), { ariaLabel: label });
  const games = choice("Variant", "game", named(Object.keys(catalogue.variants)), game);
  const turn = choice("Turn", "turn", named(variant.colors, " to move"));
  const scoring = choice("Scoring", "scoring", named(Object.keys(catalogue.scorings), " scoring"));
  games.addEventListener("change", () => location.assign(`#edit=${games.value}`));

  function change(changed) {
    pieces = changed;
    sessionStorage.setItem(stored, JSON.stringify(pieces));
    const left = [...variant.pieces];
    for (const own of pieces.filter((piece) => piece.color === color)) {
      left.splice(left.indexOf(own.piece), 1);
    }
    const obstacles = { "is taken": pieces.flatMap(({ move }) => move.split(",")) };
    const status = "Place the pieces as they lie. Click one to lift it again.";
    placer.update({ options: { color, obstacles }, left, ready: true, status });
    placer.board.show({ pieces });
    refill(colors, variant.colors.map(colorButton));
  }

  function colorButton(name) {
    const choose = () => {
      color = name;
      change(pieces);
    };
    const entry = button(dot(name), choose, { id: name, "aria-pressed": name === color });
    entry.append(` ${capital(name)}`);
    return entry;
  }

  placer.board.element.addEventListener("pointerdown", (event) => {
    const square = squareOf(placer.board.pointOf(event).map(Math.round));
    const lifted = pieces.find(({ move }) => cellsOf(move).map(squareOf).includes(square));
    if (!lifted || placer.hand.piece) return;
    event.stopPropagation();
    color = lifted.color;
    change(pieces.filter((piece) => piece !== lifted));
    placer.offer(lifted);
  });

  const open = () => {
    const setup = pieces.map(({ color, move }) => ({ color, move }));
    return openGame({ game, setup, turn: turn.value, scoring: scoring.value, study: true });
  };
  const element = placer.layOut(
    colors,
    el("div", { class: "row" }, games, turn, scoring),
    el(
      "div",
      { class: "row" },
      button("Study this position", open, { id: "done", class: "primary" }),
      button("Take back", () => change(pieces.slice(0, -1))),
      button("Clear", () => change([])),
    ),
  );
  document.getElementById("heading").textContent = "Set up a table";
  change(pieces);
  return element;
}
