// A finished game: the result, the change of rating, the running score and the rematch.
import { capital, dot, el, signed } from "../../pictures/web/dom.js";
import { call } from "./api.js";
import { notify } from "./ui.js";

/** @param {number} wins */
const winsText = (wins) =>
  wins % 1 === 0.5 ? `${Math.floor(wins) || ""}½` : String(Math.round(100 * wins) / 100);

/** @param {Api.RatingChange} change */
function ratingLine({ before, after }) {
  const gain = after.rating - before.rating;
  return el(
    "p",
    { id: "rating-change" },
    `Your ${after.variant} rating: `,
    el("b", {}, `${after.rating} `),
    el("b", { class: gain < 0 ? "bad" : "good" }, signed(gain)),
    el("small", {}, ` Level ${after.level} should now be even.`),
  );
}

/** @type {(page: import("./game.js").GamePage) => import("./game.js").Feature} */
export function ending(page) {
  const { where } = page.session;
  /** @type {Api.RatingChange | null} */
  let change = null;

  /** @param {string} game */
  function addressOf(game) {
    return `#${new URLSearchParams({ game, ...(where.token ? { token: where.token } : {}) })}`;
  }

  async function rematch() {
    location.hash = addressOf((await call("POST games/{name}/rematch", where)).id);
  }

  async function fetchChange() {
    change = await call("GET games/{name}/rating", where, page.signal);
    page.draw();
  }

  function tally() {
    const { seats, round, over } = page.state;
    const people = seats.filter(({ human }) => human).length;
    if (!(round > 1 || (over && people > 1))) return null;
    const entries = seats.map((seat) =>
      el("span", {}, `${page.nameOf(seat)} `, el("b", {}, winsText(seat.wins)), " "),
    );
    return el("p", { id: "tally" }, el("small", {}, "Games won "), ...entries);
  }

  /** @returns {import("../../pictures/web/table.js").Action | false} */
  function again() {
    const { sequel, can_rematch: may } = page.state;
    if (sequel) return { id: "sequel", label: "Next game", href: addressOf(sequel), primary: true };
    return may && { id: "rematch", label: "Rematch", run: rematch, primary: !page.review };
  }

  const finished = () => page.state.over && !(page.leading || page.state.retrying);

  return {
    update(before) {
      const { sequel, over, rated, role, verdict, studying } = page.state;
      if (over && !before?.over && rated && role === "host") fetchChange();
      if (verdict && !before?.verdict && !studying) page.table.open("ending");
      // Whoever is busy with this game stays, and has the button. A link always leads to the latest.
      const follows = before
        ? sequel !== before.sequel && !(page.review || page.leading)
        : where.token;
      if (sequel && follows) location.replace(addressOf(sequel));
      else if (before && sequel && sequel !== before.sequel) notify("The next game has begun.");
    },
    actions: () => [finished() && again()],
    menu: () => [page.state.over && !finished() && again()],
    panels() {
      const { verdict, reckonings, totals, retrying, round, studying } = page.state;
      if (!verdict) {
        const content = [tally()];
        return [round > 1 && !studying && { id: "series", title: "Score", content }];
      }
      const lines = reckonings.map(({ color, score, reason }) =>
        el("p", {}, dot(color), el("b", {}, ` ${capital(color)} ${signed(score)}`), `: ${reason}`),
      );
      const own = retrying || studying ? [] : [change && ratingLine(change), tally()];
      const sums = totals.map((total) => el("p", { class: "faint" }, total));
      const content = [el("h2", {}, verdict), ...own, ...lines, ...sums];
      return [{ id: "ending", title: "Result", content }];
    },
  };
}
