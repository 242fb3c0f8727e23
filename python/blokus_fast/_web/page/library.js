// The saved games and the ratings that follow from them.
import { svg } from "../pictures/board.js";
import { call, urlOf } from "./api.js";
import { capital, el, refill } from "./dom.js";

function ratingCard({ variant, history, text }) {
  const values = history.length > 1 ? history : [...history, ...history];
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const point = (value, i) =>
    `${(400 * i) / (values.length - 1)},${40 - (40 * (value - low)) / (high - low || 1)}`;
  const graph = svg(
    "svg",
    { class: "graph", viewBox: "-4 -4 408 48", role: "img" },
    svg("polyline", { class: "blue", points: values.map(point).join(" ") }),
  );
  graph.ariaLabel = `From ${history[0]} to ${history.at(-1)}`;
  return el(
    "div",
    { class: "rating" },
    el("b", {}, `${capital(variant)}. `),
    text,
    history.length > 1 && graph,
  );
}

function entry({ id, names, over, description }) {
  const address = (more) => `#${new URLSearchParams({ game: id, ...more })}`;
  return el(
    "li",
    {},
    el("a", { href: address() }, capital(description), el("small", {}, names)),
    over && el("a", { class: "button", href: address({ review: 1 }) }, "Review"),
  );
}

export function libraryCard(library) {
  const list = el("ul", { class: "saved" }, ...library.games.map(entry));
  const oninput = async () => {
    const words = filter.value;
    const { games } = await call(urlOf("games", { words }));
    if (words === filter.value) refill(list, games.map(entry));
  };
  const placeholder = "Filter by variant, name, date or result";
  const filter = el("input", {
    id: "filter",
    type: "search",
    placeholder,
    "aria-label": placeholder,
    oninput,
  });
  const none = el("p", { class: "faint" }, "Every game is saved here as you play.");
  return el(
    "section",
    { class: "card" },
    el("h2", {}, "Your games"),
    ...library.ratings.filter(({ history }) => history.length).map(ratingCard),
    ...(library.total ? [filter, list] : [none]),
  );
}
