// The start page: a new game, the saved games, and ways into study.
import { call, openGame, urlOf } from "./api.js";
import { button, capital, el, select } from "./dom.js";
import { libraryCard } from "./library.js";

const REMEMBERED = "choices";
const CLOCKS = [
  ["", "No clock"],
  ...["3+2", "5+5", "10+10", "20+20"].map((c) => [c, `${c.replace("+", " min, and ")} s a move`]),
];

const field = (label, ...inputs) =>
  el("div", { class: "field" }, el("label", { for: inputs[0].id }, label), ...inputs);
const named = (names) => Object.keys(names).map((name) => [name, capital(name)]);

function newGame(catalogue, ratings) {
  const last = JSON.parse(localStorage.getItem(REMEMBERED)) ?? {};
  const game = select("game", named(catalogue.variants), last.game);
  const scoring = select("scoring", named(catalogue.scorings), last.scoring);
  const start = select("start", named(catalogue.starts), last.start);
  const clock = select("clock", CLOCKS, last.clock);
  const rating = () => ratings.find(({ variant }) => variant === game.value);
  const kinds = [["", "Person"], ...catalogue.levels.map((n) => [`${n}`, `Engine, level ${n}`])];
  const seats = [0, 1, 2, 3].map((i) => ({
    kind: select(`seat${i}`, kinds, last[`seat${i}`] ?? (i ? `${rating().level}` : "")),
    name: el("input", { id: `name${i}`, placeholder: "Name", "aria-label": "Name", maxlength: 40 }),
  }));
  const [about, rows] = [el("p", { class: "faint" }), el("div", { class: "column" })];
  const players = () => catalogue.variants[game.value].players;
  const suggest = () => {
    for (const { kind } of seats) kind.value &&= rating().level;
  };
  const suggestion = button("", suggest, { id: "suggestion", title: "Use that level" });
  const puzzles = el("a", { id: "puzzles", class: "button" }, "Puzzles");
  const describe = () => {
    suggestion.textContent = rating().text;
    puzzles.href = `#puzzles=${game.value}`;
    suggestion.hidden = puzzles.hidden = players().length < 2;
    const facts = [catalogue.scorings[scoring.value], catalogue.starts[start.value]];
    about.textContent = [catalogue.variants[game.value].about, ...facts].join(" ");
    for (const { kind, name } of seats) name.hidden = kind.value !== "";
  };
  const layOut = () =>
    rows.replaceChildren(...players().map((who, i) => field(who, seats[i].kind, seats[i].name)));
  for (const { name } of seats) name.value = last[name.id] ?? "";
  game.addEventListener("change", layOut);
  layOut();
  describe();

  const onsubmit = (event) => {
    event.preventDefault();
    const inputs = [game, scoring, start, clock, ...seats.flatMap(Object.values)];
    const choices = Object.fromEntries(inputs.map((input) => [input.id, input.value]));
    localStorage.setItem(REMEMBERED, JSON.stringify(choices));
    const [minutes, increment] = clock.value.split("+").map(Number);
    const seat = ({ kind, name }) =>
      kind.value ? { level: Number(kind.value) } : { name: name.value };
    return openGame({
      game: game.value,
      scoring: scoring.value,
      start: start.value,
      seats: seats.slice(0, players().length).map(seat),
      clock: minutes ? { seconds: 60 * minutes, increment } : null,
    });
  };
  return el(
    "form",
    { class: "card", onsubmit, onchange: describe },
    el("h2", {}, "New game"),
    field("Variant", game),
    rows,
    suggestion,
    field("Clock", clock),
    field("Scoring", scoring),
    field("First piece", start),
    about,
    el("div", { class: "row" }, el("button", { id: "play", class: "primary" }, "Play"), puzzles),
  );
}

function study(catalogue) {
  const placeholder = "Paste a record, a list of moves, a diagram or a position text";
  const text = el("textarea", { id: "pasted", rows: 3, placeholder, "aria-label": placeholder });
  const game = select("study-game", [["", "Any variant"], ...named(catalogue.variants)]);
  game.ariaLabel = "Variant";
  const open = (body) => openGame({ ...body, game: game.value || null, study: true });
  const onchange = async () => {
    const bytes = new Uint8Array(await file.files[0].arrayBuffer());
    file.value = "";
    await open({ file: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) });
  };
  const file = el("input", { id: "file", type: "file", hidden: true, onchange });
  return el(
    "section",
    { class: "card" },
    el("h2", {}, "Study"),
    text,
    el(
      "div",
      { class: "row" },
      game,
      button("Open pasted", () => open({ position: text.value }), { id: "open-pasted" }),
      button("Open a file", () => file.click()),
      button("Set up a table", () => location.assign(`#edit=${game.value}`), { id: "set-up" }),
      file,
    ),
  );
}

export async function showStart({ catalogue }) {
  const library = await call(urlOf("games"));
  const side = el("div", { class: "column" }, libraryCard(library), study(catalogue));
  return el("div", { class: "start-page" }, newGame(catalogue, library.ratings), side);
}
