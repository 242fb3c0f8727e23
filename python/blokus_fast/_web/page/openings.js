// In study: what was played in this position in the profile's games, and in the server's records.
import { button, el, percent } from "../../pictures/web/dom.js";
import { call } from "./api.js";
import { chosenProfile } from "./profiles.js";

/** @type {(page: import("./game.js").GamePage) => import("./game.js").Feature} */
export function openings(page) {
  let seeking = new AbortController();
  let asked = "";
  /** @type {Api.OpeningsReply | undefined} */
  let found;
  /** @type {string | undefined} The move under the pointer or the focus. */
  let pointed;

  const open = () => Boolean(page.table.element.querySelector("#panel-openings"));

  // The verdicts take a search, so only a panel that is in view asks for them.
  async function seek() {
    const { position } = page.state;
    if (!open() || asked === position) return;
    asked = position;
    const signal = AbortSignal.any([page.signal, seeking.signal]);
    found = await call(
      "POST openings",
      { body: { position, profile: chosenProfile.value } },
      signal,
    );
    page.draw();
  }
  page.table.element.addEventListener("click", seek);

  /** @param {string} [move] */
  function point(move) {
    if (pointed === move) return;
    pointed = move;
    page.draw();
  }

  /** @type {(opening: Api.Opening, index: number) => HTMLElement} */
  function row({ move, piece, games, wins, ties, losses, score, verdict, win_chance }, index) {
    const play = () => page.send({ do: "move", move, position: page.state.position, seat: null });
    const [show, hide] = [() => point(move), () => point()];
    const more = { id: `opening-${index}`, title: move, onfocus: show, onblur: hide };
    const results = `${wins} won, ${ties} tied, ${losses} lost`;
    return el(
      "tr",
      { onmouseenter: show, onmouseleave: hide },
      el("td", {}, button([piece, " ", el("small", {}, move.split(",")[0])], play, more)),
      el("td", {}, games.toLocaleString()),
      el("td", { title: results }, score === null ? "–" : percent(score)),
      el("td", {}, `${percent(win_chance ?? 0)} ${verdict}`),
    );
  }

  function content() {
    if (!found) return [el("p", { role: "status" }, "Reading the games…")];
    const { games, total, moves, skipped } = found;
    const heads = ["Move", "Games", "Score", "Engine"].map((text) => el("th", {}, text));
    const reached = total
      ? `${games.toLocaleString()} of ${total.toLocaleString()} game${total > 1 ? "s" : ""} reached this position.`
      : "Your games will be counted here. To add others, start the server with --openings FOLDER.";
    return [
      moves.length > 0 &&
        el("table", { id: "openings" }, el("tr", {}, ...heads), ...moves.map(row)),
      el("p", { id: "reached", class: "faint" }, reached),
      ...skipped.slice(0, 3).map((cause) => el("p", { class: "faint" }, `Skipped ${cause}`)),
    ];
  }

  return {
    update(before) {
      if (page.state.position === before?.position) return;
      seeking.abort();
      [seeking, asked, found, pointed] = [new AbortController(), "", undefined, undefined];
    },
    drawn: seek,
    panels: () => [page.leading && { id: "openings", title: "Openings", content: content() }],
    scene() {
      const [{ turn }, move] = [page.state, pointed];
      return move && turn && page.live && open() ? { phantoms: [{ color: turn, move }] } : {};
    },
  };
}
