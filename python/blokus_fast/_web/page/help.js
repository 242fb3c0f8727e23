// The rules in pictures, and the list of keys.
import { BoardView } from "../../pictures/web/board.js";
import { capital, el } from "../../pictures/web/dom.js";
import { dialog } from "./ui.js";

/** @import { Ghost, Scene } from "../../pictures/web/board.js" */
/** @typedef {{says: string, scene: Scene, ghost?: Ghost}} Picture */

/** @param {string} move */
const blue = (move) => ({ color: "blue", move });
/** @param {string} move */
const yellow = (move) => ({ color: "yellow", move });
const FIRST = blue("a5,a4,b4");

/** @type {Record<string, Picture>} By the names of the catalogue's rules. */
const PICTURES = {
  start: {
    says: "A piece about to cover a ring in the corner",
    scene: {
      pieces: [],
      starts: [{ color: "blue", squares: ["a5"] }],
      candidates: [FIRST],
      phantoms: [FIRST],
    },
  },
  corner: {
    says: "Two blue pieces that meet at one corner",
    scene: {
      pieces: [FIRST, blue("c3,d3,d2,e2")],
      badges: [{ move: "b3", text: "✓", kind: "strong" }],
    },
  },
  edge: {
    says: "A blue piece that would lie along another, crossed out",
    scene: { pieces: [FIRST] },
    ghost: {
      color: "blue",
      fits: false,
      cells: [
        [1, 2],
        [2, 2],
        [2, 1],
        [3, 1],
      ],
      clashes: [[1, 2]],
    },
  },
  others: {
    says: "Yellow passing between the corners of two blue pieces",
    scene: { pieces: [blue("a4,b4,b5"), blue("c3,d3,c2"), yellow("a3,b3,b2"), yellow("c4,d4,d5")] },
  },
  end: {
    says: "A full board",
    scene: {
      pieces: [
        ...["a5,a4,b4", "c3,d3,d2", "e4,e5", "b1,c1"].map(blue),
        ...["e1,e2,e3", "c4,d4,d5", "a3,b3,b2"].map(yellow),
      ],
    },
  },
  score: {
    says: "Two pieces left over, which cost four points and two",
    scene: {
      pieces: [blue("a4,b4,c4,b5"), blue("d2,d1")],
      numbers: [
        { move: "b4", text: "-4" },
        { move: "d2", text: "-2" },
      ],
    },
  },
};

/** @type {Record<string, string[][]>} */
const KEYS = {
  Placing: [
    ["1 to 5", "Pick a piece of that size"],
    ["Arrows", "Move it"],
    ["r R f", "Rotate right or left; flip"],
    ["Space b", "Next or previous spot"],
    ["Enter", "Place it"],
    ["Esc", "Put it back"],
    ["Tab", "Reach the board, to explore it by arrows"],
  ],
  Playing: [
    ["h u", "Hint; undo"],
    ["t x", "Territory; threats"],
    ["o", "Your own corner nearest"],
    ["#", "Move numbers"],
    ["← →", "Earlier and later moves"],
    ["Home End", "First and last move"],
  ],
  Studying: [
    ["s", "Enter or leave study"],
    ["↑ ↓", "Another variation"],
    ["c", "Comment"],
    ["e", "Engine on or off"],
    ["v", "Review"],
    ["n p", "Next or previous key move"],
    ["i", "Retry my mistakes"],
  ],
};

/**
 * A small board that only shows something.
 * @type {(size: number, picture: Picture) => HTMLElement}
 */
export function diagram(size, { says, scene, ghost }) {
  const holder = el("div", { class: "diagram" });
  const board = new BoardView(holder, size, says);
  board.show(scene);
  board.showGhost(ghost ?? null);
  return holder;
}

/** @param {Api.Catalogue} catalogue */
export function showRules({ rules, variant_rules: variants }) {
  const cards = Object.entries(rules).map(([name, text]) =>
    el("li", {}, diagram(5, PICTURES[name]), el("p", {}, text)),
  );
  const bonus = "Placing every piece earns 15 points, or 20 if the single square came last.";
  const entries = Object.entries(variants).flatMap(([name, text]) => [
    el("dt", {}, capital(name)),
    el("dd", {}, text),
  ]);
  // A guest has the game of one link, and nothing else.
  const guest = new URLSearchParams(location.hash.slice(1)).has("token");
  dialog(
    "The rules",
    el("p", {}, "Take turns to place one piece. Cover as much of the board as you can."),
    el("ul", { class: "rules" }, ...cards),
    el("p", {}, bonus),
    !guest &&
      el("a", { id: "try", class: "button primary", href: "#learn" }, "Try them on a board"),
    el("h3", {}, "Variants"),
    el("dl", { tabindex: 0 }, ...entries),
  ).classList.add("wide");
}

export function showKeys() {
  const groups = Object.entries(KEYS).map(([title, keys]) => {
    const entries = keys.flatMap(([key, text]) => [
      el("dt", {}, el("kbd", {}, key)),
      el("dd", {}, text),
    ]);
    return el("div", {}, el("h3", {}, title), el("dl", {}, ...entries));
  });
  dialog("Keys", el("div", { class: "keys" }, ...groups)).classList.add("wide");
}
