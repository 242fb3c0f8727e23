// The saved review. Step 0 is the start, and step n follows move n.
import { capital, el, isForOthers } from "../pictures/web/dom.js";
import { keyMoveAfter, reviewPanel, reviewScene, signOf } from "../pictures/web/review.js";
import { startAreas, Table } from "../pictures/web/table.js";
import { lineTree, moveTree } from "../pictures/web/tree.js";

/**
 * @typedef {object} Saved What _page.py puts in the document.
 * @property {import("../pictures/web/review.js").Advised} review
 * @property {number} size
 * @property {string[]} starts
 * @property {string[]} colors
 * @property {string[]} names
 * @property {Api.Catalogue["pieces"]} shapes
 * @property {Api.Placement[]} pieces
 * @property {{pieces: number[], pieces_left: string[][], scores: number[], turn: string}[]} steps
 * @property {string[]} comments
 */

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
/** @type {Saved} */
const game = JSON.parse(main.dataset.game ?? "");
const { review, steps, colors } = game;
const table = new Table(game.size, game.shapes);
const played = steps.slice(1).map(({ pieces }) => game.pieces[pieces[pieces.length - 1]]);
const views = { better: true, numbers: false };
let step = 0;

function draw() {
  const { pieces, pieces_left: left, scores, turn } = steps[step];
  const judged = review.moves[step - 1];
  const numbered = views.numbers ? played.slice(0, step) : [];
  table.board.show({
    pieces: pieces.map((number) => game.pieces[number]),
    last: played.slice(step - 1, step),
    starts: startAreas(game.starts, review.start, colors),
    numbers: numbered.map(({ move }, index) => ({ move, text: String(index + 1) })),
    ...reviewScene(judged),
    ...(views.better ? {} : { candidates: [] }),
  });
  table.showSeats(
    colors.map((color, i) => {
      const name = game.names[i] || capital(color);
      return { color, name, score: scores[i], left: left[i], moving: color === turn };
    }),
  );
  const prospects = judged?.after ?? review.moves[0]?.before;
  table.showChances(review.sides, (review.sides.length > 1 && prospects?.win_chances) || null);
  table.showSteps((count) => go(step + count), step > 0, step < played.length);
  /** @type {(id: keyof views, label: string, key: string) => import("../pictures/web/table.js").Action} */
  const view = (id, label, key) => ({ id, label, key, pressed: views[id], run: () => toggle(id) });
  table.showActions([], [view("better", "Better move", "b"), view("numbers", "Move numbers", "#")]);
  const tree = lineTree(played, step).map((twig) => ({
    ...twig,
    mark: signOf(review.moves[twig.number - 1]),
    comment: game.comments[twig.number],
  }));
  const comment = game.comments[step] && el("p", { id: "comment" }, game.comments[step]);
  const coach = reviewPanel(review, judged, step, go).toSpliced(2, 0, comment);
  table.showPanels([
    { id: "review", title: "Review", content: coach },
    { id: "moves", title: "Moves", content: [moveTree(tree, go)], pinned: true },
  ]);
}

/** @param {keyof views} name */
function toggle(name) {
  views[name] = !views[name];
  draw();
}

/** @param {number} wanted */
function go(wanted) {
  step = Math.max(0, Math.min(played.length, Math.trunc(wanted) || 0));
  draw();
  try {
    history.replaceState(null, "", `#${step}`);
  } catch {
    // Sandboxed frames refuse, which only costs the link to this move.
  }
}

/** @type {Record<string, () => void>} */
const KEYS = {
  arrowleft: () => go(step - 1),
  arrowright: () => go(step + 1),
  home: () => go(0),
  end: () => go(Infinity),
  n: () => go(keyMoveAfter(review, step, 1) ?? step),
  p: () => go(keyMoveAfter(review, step, -1) ?? step),
  b: () => toggle("better"),
  "#": () => toggle("numbers"),
};

document.addEventListener("keydown", (event) => {
  const action = KEYS[event.key.toLowerCase()];
  if (!action || isForOthers(event)) return;
  event.preventDefault();
  action();
});

const followLink = () => go(Number(location.hash.slice(1)));
addEventListener("hashchange", followLink);
table.mode = "review";
main.replaceChildren(table.element);
followLink();
