import { BoardView } from "../pictures/web/board.js";

// An element with data-only is shown at the steps it lists; one with data-go leads to its step.
const slider = document.getElementById("step");
const last = Number(slider.max);
const all = (selector) => [...document.querySelectorAll(selector)];
const keyMoves = all("#keys button").map((button) => Number(button.dataset.go));
keyMoves.sort((a, b) => a - b);
const holder = document.getElementById("board");
const game = JSON.parse(holder.dataset.game);
const board = new BoardView(holder, game.size);
let step = 0;

function drawBoard() {
  const pieces = game.steps[step].map((number) => game.pieces[number]);
  const played = step ? pieces.slice(-1) : [];
  const better = game.better[step] ? [{ ...played[0], move: game.better[step] }] : [];
  board.show({
    pieces,
    last: played,
    starts: game.starts,
    candidates: better,
    tints: game.marks[step],
  });
}

function show(wanted) {
  step = Math.max(0, Math.min(last, Math.trunc(wanted) || 0));
  const name = String(step);
  slider.value = name;
  drawBoard();
  for (const element of all("[data-only]")) {
    element.classList.toggle("shown", element.dataset.only.split(" ").includes(name));
  }
  for (const element of all("[data-go]")) {
    element.classList.toggle("current", element.dataset.go === name);
  }
  // scrollIntoView would also scroll the board out of a narrow window.
  const list = document.getElementById("moves");
  const row = list.querySelector(".current");
  list.scrollTop = row ? row.offsetTop - list.clientHeight / 2 : 0;
}

function go(wanted) {
  show(wanted);
  try {
    history.replaceState(null, "", `#${step}`);
  } catch {
    // Sandboxed frames refuse, which only costs the link to this move.
  }
}

const actions = new Map([
  ["ArrowLeft", () => go(step - 1)],
  ["ArrowRight", () => go(step + 1)],
  ["Home", () => go(0)],
  ["End", () => go(last)],
  ["n", () => go(keyMoves.find((number) => number > step) ?? step)],
  ["p", () => go(keyMoves.findLast((number) => number < step) ?? step)],
  ["b", () => document.body.classList.toggle("no-ghost")],
]);

document.addEventListener("keydown", (event) => {
  const action = actions.get(event.key) ?? actions.get(event.key.toLowerCase());
  if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
});
document.addEventListener("click", (event) => {
  const target = event.target.closest("[data-go], [data-key]");
  if (target?.dataset.key) actions.get(target.dataset.key)();
  else if (target) go(Number(target.dataset.go));
});
slider.addEventListener("input", () => go(Number(slider.value)));

const followLink = () => show(Number(location.hash.slice(1)));
window.addEventListener("hashchange", followLink);
followLink();
