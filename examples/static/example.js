// A whole game against the engine, with no server but a file host. You move first.
// js/build puts this beside the package, with the board of our own page.
import { load } from "../index.js";
import { BoardView, piecePicture, squareOf } from "./board.js";

const { Board, Engine, pieces, variants } = await load();
const engine = new Engine();
const $ = (id) => document.getElementById(id);
const settings = $("settings").elements;
const shape = (name, pose) => pieces.find((piece) => piece.name === name).cells(pose);

let board;
let view;
let held = null; // {piece, rotation, flipped, x, y}

const isYours = () => board.player === 0;

function showHeld() {
  const fault = held && board.whyIllegal(held);
  const cells = held && shape(held.piece, held).map(([x, y]) => [x + held.x, y + held.y]);
  view.showGhost(held && { cells, color: board.turn, fits: !fault, clashes: [] });
  $("place").disabled = !held || !!fault;
  $("rotate").disabled = $("flip").disabled = !held;
  $("hint").disabled = !isYours();
  for (const button of $("hand").children) button.ariaPressed = button.title === held?.piece;
  if (!held) return;
  $("status").textContent = fault
    ? `Not here: ${fault.message}.`
    : "It fits. Click it, or press Place.";
}

function hold(changes) {
  held = { rotation: 0, flipped: false, x: board.size / 2, y: board.size / 2, ...held, ...changes };
  showHeld();
}

function show() {
  const color = isYours() ? board.turn : "blue";
  const fitting = new Set(isYours() ? board.legalMoves().map((move) => move.piece) : []);
  const placed = board.history.map(({ color, piece, text }) => ({ color, piece, move: text }));
  const starts = board.starts.map((cell, i) => ({
    color: board.colors[i],
    squares: [squareOf(cell)],
  }));
  view.show({ pieces: placed, last: placed.slice(-1), starts });
  $("hand").replaceChildren(
    ...board.piecesLeft(color).map((piece) => {
      const button = Object.assign(document.createElement("button"), { title: piece });
      button.disabled = !fitting.has(piece);
      button.onclick = () => hold({ piece, rotation: 0, flipped: false });
      button.append(piecePicture(shape(piece), color));
      return button;
    }),
  );
  const scores = board.scores().map((score, i) => `${board.colors[i]} ${score}`);
  const result = board.winners().includes(0) ? "You win!" : "You lose.";
  const state = isYours() ? `Your move, as ${color}. Pick a piece.` : "The engine is thinking...";
  $("scores").textContent = scores.join(", ");
  $("status").textContent = board.isGameOver() ? `Game over. ${result}` : state;
  showHeld();
}

/** Runs work that needs the engine. A new game cancels it. */
async function attempt(work) {
  engine.stop();
  try {
    await work();
  } catch (error) {
    if (error.name !== "AbortError") $("status").textContent = error.message;
  }
}

function place() {
  if (!held || board.whyIllegal(held)) return;
  board.push(held);
  held = null;
  attempt(async () => {
    for (show(); !board.isGameOver() && !isYours(); show()) {
      board.push(await engine.play(board, { level: settings.level.valueAsNumber }));
    }
  });
}

function point(event) {
  if (!held) return;
  const cells = shape(held.piece, held);
  const middle = (axis) => Math.max(...cells.map((cell) => cell[axis])) / 2;
  const [x, y] = view.pointOf(event).map((at, axis) => Math.round(at - middle(axis)));
  hold({ x, y });
}

function newGame() {
  engine.stop();
  board = new Board(settings.variant.value);
  view = new BoardView($("board"), board.size);
  held = null;
  show();
}

settings.variant.append(
  ...variants.filter((name) => name !== "solo").map((name) => new Option(name)),
);
settings.variant.value = "duo";
$("settings").onsubmit = (event) => {
  event.preventDefault();
  newGame();
};
$("board").onpointermove = $("board").onpointerdown = point;
$("board").onclick = (event) => event.pointerType !== "touch" && place();
$("place").onclick = place;
$("rotate").onclick = () => hold({ rotation: (held.rotation + 1) % 4 });
// Mirroring a turned piece is the same as turning the mirrored piece the other way.
$("flip").onclick = () => hold({ flipped: !held.flipped, rotation: (4 - held.rotation) % 4 });
$("hint").onclick = () =>
  attempt(async () => {
    const { piece, rotation, flipped, x, y } = await engine.play(board, { level: 7 });
    hold({ piece, rotation, flipped, x, y });
  });
newGame();
