// A profile's saved games, and the ratings that follow from them.
import { button, capital, el, iconButton, refill } from "../../pictures/web/dom.js";
import { lineGraph } from "../../pictures/web/graph.js";
import { call } from "./api.js";
import { select } from "./ui.js";

const RESULTS = [
  ["", "All games"],
  ["won", "Won"],
  ["lost", "Lost"],
  ["tied", "Tied"],
  ["unfinished", "Unfinished"],
  ["rated", "Rated"],
];
const WHEN = new Intl.DateTimeFormat(undefined, {
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
});

/** @param {Api.Rating} rating */
function ratingCard({ variant, history, rating, deviation }) {
  const games = `${history.length} ${history.length > 1 ? "games" : "game"}`;
  const series = [{ color: "blue", values: history }];
  return el(
    "div",
    { id: `rating-${variant}`, class: "rating" },
    el(
      "p",
      {},
      `${capital(variant)} `,
      el("b", {}, `${rating}`),
      el("small", {}, ` ±${2 * deviation}`),
    ),
    history.length > 1
      ? lineGraph({ label: `Over ${games}`, series })
      : el("small", {}, `After ${games}`),
  );
}

/**
 * @param {Api.Library} first
 * @param {string} profile
 * @param {(ratings: Api.Rating[]) => void} rated Hears of the ratings whenever they may change.
 */
export function libraryCard(first, profile, rated) {
  const list = el("ul", { class: "saved" });
  const ratings = el("div", { id: "ratings" });
  const count = el("p", { class: "faint", role: "status" });
  const label = "Filter by name, variant or date";
  const filter = el("input", {
    id: "filter",
    type: "search",
    placeholder: "Name, variant or date",
    maxlength: 150,
    "aria-label": label,
    oninput: load,
  });
  const result = select("result", RESULTS, "", { "aria-label": "Result", onchange: load });
  /** @type {Map<string, {game: Api.GameEntry, receipt: string}>} Their rows stay, to offer undo. */
  const deleted = new Map();
  let asked = 0;

  async function load() {
    const turn = ++asked;
    const library = await call("GET games", { profile, words: `${filter.value} ${result.value}` });
    if (turn !== asked) return;
    draw(library);
    rated(library.ratings);
  }

  /** @param {Api.GameEntry} game */
  async function remove(game) {
    const { receipt } = await call("DELETE games/{name}", { name: game.id, profile });
    deleted.set(game.id, { game, receipt });
    await load();
  }

  /** @param {Api.GameEntry} game */
  function entry(game) {
    const { id, players, variant, over, outcome, studied, owned } = game;
    const [gone, names] = [deleted.get(id), capital(players.join(" v "))];
    // The two buttons are one element, so the keyboard's focus passes from each to the other.
    const same = { id: `delete-${id}` };
    if (gone) {
      const undo = async () => {
        await call("POST deleted/{receipt}", { receipt: gone.receipt });
        deleted.delete(id);
        await load();
      };
      const said = el("p", { class: "faint" }, `Deleted: ${names}`);
      return el("li", { id: `game-${id}`, class: "gone" }, said, button("Undo", undo, same));
    }
    const address = `#${new URLSearchParams({ game: id })}`;
    const stage = over ? capital(outcome) : studied ? "Study" : `At move ${game.move_number}`;
    const facts = [capital(variant), game.rated && "rated", WHEN.format(1000 * game.modified)];
    return el(
      "li",
      { id: `game-${id}` },
      el(
        "a",
        { href: address },
        el("span", { class: "players" }, names),
        el(
          "small",
          {},
          el("b", { class: `outcome ${game.result}` }, stage),
          ` · ${facts.filter(Boolean).join(" · ")}`,
        ),
      ),
      over && el("a", { class: "button quiet", href: `${address}&review` }, "Review"),
      owned && iconButton("bin", `Delete ${names}`, () => remove(game), same),
    );
  }

  /** @param {Api.Library} library */
  function draw({ games, total, ratings: all }) {
    const rows = [
      ...games.filter(({ id }) => !deleted.has(id)),
      ...[...deleted.values()].map(({ game }) => game),
    ];
    refill(list, rows.sort((a, b) => b.modified - a.modified).map(entry));
    refill(ratings, all.filter(({ history }) => history.length).map(ratingCard));
    const none =
      filter.value || result.value ? "No game matches." : "Every game is saved here as you play.";
    const more =
      total > games.length
        ? `The latest ${games.length} of ${total}. Filter to find the others.`
        : "";
    count.textContent = rows.length ? more : none;
  }

  draw(first);
  const filters = el("div", { class: "filters", hidden: !first.total }, filter, result);
  return el(
    "section",
    { id: "library", class: "card" },
    el("h2", {}, "Your games"),
    ratings,
    filters,
    list,
    count,
  );
}
