// The server keeps nothing, so every request carries the moves so far.
const server = new URLSearchParams(location.search).get("server") ?? "http://127.0.0.1:8123";
const [board, list, place, status] = ["board", "moves", "place", "status"].map((id) =>
  document.getElementById(id),
);
const moves = [];

async function ask(route) {
  const response = await fetch(`${server}/api/v1/${route}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ game: "duo", position: moves.join(" "), level: 3 }),
  });
  if (!response.ok) throw new Error((await response.json()).detail);
  return route === "picture" ? response.blob() : response.json();
}

async function advance() {
  place.disabled = true;
  let state = await ask("position");
  while (state.turn === "yellow") {
    moves.push((await ask("move")).move);
    state = await ask("position");
  }
  board.src = URL.createObjectURL(await ask("picture"));
  await board.decode(); // The picture moves the button, so it comes first.
  list.replaceChildren(...state.legal_moves.map((move) => new Option(move)));
  status.textContent = `${state.game_over ? "Game over" : "Scores"}: ${state.scores.join(" to ")}`;
  place.disabled = state.game_over;
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  moves.push(list.value);
  advance();
});
window.addEventListener("unhandledrejection", (event) =>
  status.replaceChildren(event.reason.message),
);
advance();
