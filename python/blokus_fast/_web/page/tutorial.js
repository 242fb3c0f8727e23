// A first game: a few moves of duo with a lesson each, from which the learner plays on.
import { cellsOf, squareOf } from "../../pictures/web/board.js";
import { el } from "../../pictures/web/dom.js";
import { startAreas, Table } from "../../pictures/web/table.js";
import { call, openGame } from "./api.js";
import { Placer } from "./placer.js";
import { chosenProfile, taught } from "./profiles.js";
import { say, setHeading } from "./ui.js";

const GAME = "duo";
const RIVAL = { level: 0 };
const SIDES = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];

/**
 * @typedef {object} Lesson
 * @property {string} title
 * @property {string} text
 * @property {(move: string, state: Api.PositionReply) => boolean} [wants] Which legal moves teach it.
 * @property {string} [otherwise] What the other legal moves lack.
 */

/** @type {Lesson[]} */
const LESSONS = [
  {
    title: "Start on your ring",
    text: "You are blue. Pick any piece, see that it covers the blue ring, and press Place.",
  },
  {
    title: "Corner to corner",
    text: "A new piece must touch yours at a corner, and never along an edge. Cover one of the dots.",
  },
  {
    title: "Large pieces first",
    text: "Each square left in hand costs a point. Rotate and Flip a piece of five until it fits.",
    wants: (move) => move.split(",").length === 5,
  },
  {
    title: "Get in the way",
    text: "Other colours may touch along edges. Lay a piece against yellow. Next spot finds places.",
    wants: (move, { pieces }) => {
      const theirs = pieces.flatMap((piece) =>
        piece.color === "yellow" ? piece.move.split(",") : [],
      );
      const beside = cellsOf(move).flatMap(([x, y]) => SIDES.map(([dx, dy]) => [x + dx, y + dy]));
      return beside.some((cell) => theirs.includes(squareOf(cell)));
    },
    otherwise: "touch yellow too",
  },
];
const LAST = {
  title: "Those are all the rules",
  text: "Keep your corners open, and close yellow's. When nobody can move, the best score wins.",
};

/** @type {(state: Api.PositionReply, lesson: Lesson) => Api.Options | null} */
function narrowed(state, { wants, otherwise }) {
  const { options } = state;
  if (!(options && wants)) return options;
  const each = Object.entries(options.legal).map(
    ([piece, moves]) => /** @type {const} */ ([piece, moves.filter((move) => wants(move, state))]),
  );
  const legal = Object.fromEntries(each.filter(([, moves]) => moves.length));
  const reason = [options.otherwise, otherwise].filter(Boolean).join(", and ");
  return Object.keys(legal).length ? { ...options, legal, otherwise: reason } : options;
}

/** @type {import("./main.js").View} */
export async function showTutorial({ catalogue, signal }) {
  const variant = catalogue.variants[GAME];
  const table = new Table(variant.size, catalogue.pieces, signal);
  const placer = new Placer(table, variant, catalogue.pieces, signal, answer);
  /** @type {string[]} */
  let moves = [];
  let learnt = 0;

  /** @param {string[]} made */
  const bodyOf = (made) => ({ game: GAME, position: made.join(" ") });

  /** @param {string} move */
  async function answer(move) {
    const made = [...moves, move];
    try {
      for (let state = await draw(made); state.turn === "yellow"; state = await draw(made)) {
        const reply = await call("POST move", { body: { ...bodyOf(made), ...RIVAL } }, signal);
        say(`Yellow plays ${reply.piece} on ${reply.move.replaceAll(",", ", ")}.`);
        made.push(reply.move);
      }
      [moves, learnt] = [made, learnt + 1];
    } finally {
      await draw(moves, true);
    }
  }

  function playOn() {
    return openGame({ ...bodyOf(moves), seats: [{}, RIVAL], profile: chosenProfile.value });
  }

  /** @type {(made: string[], ready?: boolean) => Promise<Api.PositionReply>} */
  async function draw(made, ready = false) {
    const state = await call("POST position", { body: bodyOf(made) }, signal);
    const [lesson, done] = [LESSONS[learnt] ?? LAST, learnt === LESSONS.length];
    const options = ready && !done ? narrowed(state, lesson) : null;
    if (done) taught.value = true;
    setHeading(done ? "Tutorial" : `Tutorial · ${learnt + 1} of ${LESSONS.length}`);
    table.board.show({
      pieces: state.pieces,
      last: state.pieces.slice(-1),
      starts: startAreas(state.starts, state.start, variant.colors),
      corners: options && made.length ? [{ color: "blue", squares: options.corners }] : [],
    });
    const status = options ? "Pick a piece." : done ? "Well done." : "Yellow is thinking…";
    placer.update({ options, color: "blue", left: state.pieces_left[0], ready, status });
    const score = `Your score is ${state.scores[0]}: a point off for each square in hand.`;
    const words = [
      el("h2", {}, lesson.title),
      el("p", {}, lesson.text),
      done && el("p", {}, score),
    ];
    const content = [el("div", { id: "lesson", "aria-live": "polite" }, ...words)];
    table.showPanels([{ id: "lesson", title: "Lesson", content }]);
    table.showActions([
      done
        ? { id: "play-on", label: "Finish this game", run: playOn, primary: true }
        : { id: "leave", label: "Leave the tutorial", href: "#" },
    ]);
    return state;
  }

  table.mode = "task";
  await draw(moves, true);
  return table.element;
}
