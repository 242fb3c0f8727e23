// Ways to look at a game: one's own corner nearest, numbers on the pieces, and the file itself.
import { cellOf, turned } from "../../pictures/web/board.js";
import { urlOf } from "./api.js";
import { remembered } from "./ui.js";

const nearest = remembered("nearest", false);
const numbered = remembered("numbers", false);

/** @type {(page: import("./game.js").GamePage) => import("./game.js").Feature} */
export function views(page) {
  /** Turns the board until the viewer's start square is at the lower left. */
  function turn() {
    const { seats, starts, pieces, size } = page.state;
    const color = (seats.find(({ yours }) => yours) ?? seats[0]).colors[0];
    const covered = pieces.flatMap((piece) => (piece.color === color ? piece.move.split(",") : []));
    const own = starts.find((square) => covered.includes(square));
    const start = cellOf(own ?? starts[page.variant.colors.indexOf(color)]);
    const near = [0, 1, 2, 3].find((q) => turned(start, q, size - 1).every((i) => i < size / 2));
    page.table.board.quarters = nearest.value ? (near ?? 0) : 0;
  }

  /** @param {{value: boolean}} choice */
  const toggle = (choice) => () => {
    choice.value = !choice.value;
    turn();
    page.draw();
  };

  return {
    update: turn,
    menu: () => [
      {
        id: "nearest",
        label: "My corner nearest",
        key: "o",
        run: toggle(nearest),
        pressed: nearest.value,
      },
      {
        id: "numbers",
        label: "Move numbers",
        key: "#",
        run: toggle(numbered),
        pressed: numbered.value,
      },
      { id: "record", label: "Download", href: urlOf("games/{name}/record", page.session.where) },
    ],
    scene() {
      if (!numbered.value || page.previewing) return {};
      const lying = new Set(page.position.pieces.map(({ move }) => move));
      const made = page.state.moves.slice(0, page.shown);
      const numbers = made.map(({ move }, index) => ({ move, text: String(index + 1) }));
      return { numbers: numbers.filter(({ move }) => lying.has(move)) };
    },
  };
}
