// Sets up a real table by placing pieces of any colour. The server judges the result.
import { squareOf } from "../../pictures/web/board.js";
import { button, capital, dot, el } from "../../pictures/web/dom.js";
import { Table } from "../../pictures/web/table.js";
import { openGame } from "./api.js";
import { Placer } from "./placer.js";
import { chosenProfile } from "./profiles.js";
import { named, select, setHeading } from "./ui.js";

/** @type {import("./main.js").View} */
export function showEditor({ address, catalogue, signal }) {
  const game = address.get("edit") || "classic";
  const variant = catalogue.variants[game];
  if (!variant) throw new Error("there is no such variant");
  const stored = `table ${game}`;
  /** @type {Api.Placement[]} */
  let pieces = JSON.parse(sessionStorage.getItem(stored) ?? "[]");
  let color = variant.colors[0];
  let [turn, scoring] = [color, Object.keys(catalogue.scorings)[0]];

  const table = new Table(variant.size, catalogue.pieces, signal);
  const placer = new Placer(table, variant, catalogue.pieces, signal, (move, piece) =>
    change([...pieces, { color, piece, move }]),
  );

  /** @type {(label: string, options: string[][], now: string, take: (value: string) => unknown) => Node} */
  const choice = (label, options, now, take) => {
    /** @param {{target: HTMLSelectElement}} event */
    const onchange = ({ target }) => take(target.value);
    return select(label.toLowerCase(), options, now, { "aria-label": label, onchange });
  };

  /** @param {typeof color} name */
  function colorButton(name) {
    const choose = () => {
      color = name;
      change(pieces);
    };
    const more = { id: name, "aria-pressed": name === color };
    return button([dot(name), capital(name)], choose, more);
  }

  /** @param {Api.Placement[]} changed */
  function change(changed) {
    pieces = changed;
    sessionStorage.setItem(stored, JSON.stringify(pieces));
    const left = [...variant.pieces];
    for (const own of pieces.filter((piece) => piece.color === color)) {
      left.splice(left.indexOf(own.piece), 1);
    }
    const obstacles = { "is taken": pieces.flatMap(({ move }) => move.split(",")) };
    placer.update({ options: { color, obstacles }, left, ready: true, status: "Pick a piece." });
    table.board.show({ pieces });
    const rules = [
      choice("Variant", named(Object.keys(catalogue.variants)), game, (name) =>
        location.assign(`#edit=${name}`),
      ),
      choice("Turn", named(variant.colors, " to move"), turn, (name) => {
        turn = /** @type {typeof turn} */ (name);
      }),
      choice("Scoring", named(Object.keys(catalogue.scorings), " scoring"), scoring, (name) => {
        scoring = name;
      }),
    ];
    const content = [
      el("div", { class: "toolbar" }, ...variant.colors.map(colorButton)),
      el("p", {}, "Place the pieces as they lie. Click one to lift it again."),
      el("div", { class: "row" }, ...rules),
    ];
    table.showPanels([{ id: "table", title: "The table", content }]);
  }

  table.board.element.addEventListener("pointerdown", (event) => {
    const square = squareOf(table.board.pointOf(event).map(Math.round));
    const lifted = pieces.find(({ move }) => move.split(",").includes(square));
    if (!lifted || placer.hand.piece) return;
    event.stopPropagation();
    color = lifted.color;
    change(pieces.filter((piece) => piece !== lifted));
    placer.offer(lifted);
  });

  const open = () => {
    const setup = pieces.map(({ color, move }) => ({ color, move }));
    return openGame({ game, setup, turn, scoring, study: true, profile: chosenProfile.value });
  };
  table.mode = "task";
  table.showActions([
    { id: "lift", label: "Take back", run: () => change(pieces.slice(0, -1)) },
    { id: "clear", label: "Clear", run: () => change([]) },
    { id: "done", label: "Study it", run: open, primary: true },
  ]);
  setHeading("Set up a table");
  change(pieces);
  return table.element;
}
