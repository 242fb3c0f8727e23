// The game's review. What it draws and says is in pictures/web/review.js.
import { el } from "../../pictures/web/dom.js";
import { keyMoveAfter, reviewPanel, reviewScene } from "../../pictures/web/review.js";
import { control } from "../../pictures/web/table.js";
import { call, urlOf } from "./api.js";

/** @type {(page: import("./game.js").GamePage) => import("./game.js").Feature} */
export function coach(page) {
  const { where } = page.session;
  let waiting = false;

  /** The verdict on the move shown, unless that has left the real game. */
  function judged() {
    const { review, shown } = page;
    const made = page.state.moves.slice(0, shown);
    const same = made.every(({ move }, index) => review?.moves[index]?.move === move);
    return same && !page.previewing ? review?.moves[shown - 1] : undefined;
  }

  /** @param {number} number */
  const go = (number) => (page.leading ? page.send({ do: "go-main", number }) : page.go(number));

  async function start() {
    if (page.state.retrying && page.state.role === "host") await page.send({ do: "return" });
    waiting = true;
    page.table.open("review");
    page.draw();
    try {
      const review = await call("POST games/{name}/review", where, page.signal);
      await go(review.key_moves[0] ?? Math.min(page.shown, review.moves.length));
      page.review = review;
    } finally {
      waiting = false;
      page.draw();
    }
  }

  const retryAddress = () =>
    page.state.role === "host" &&
    Boolean(page.review?.key_moves.length) &&
    `#${new URLSearchParams({ retry: page.state.id })}`;

  /** @param {number} step */
  const jump = (step) => () => {
    const next = page.review && keyMoveAfter(page.review, page.shown, step);
    return next && go(next);
  };

  return {
    update(before) {
      const { studying, verdict, over, retrying } = page.state;
      // A review is of the game as it stood, so it goes once play has gone on.
      if (!(studying || verdict || (over && !retrying))) page.review = null;
      if (!before && page.address.has("review")) queueMicrotask(start);
    },
    actions() {
      const { can_review: may, verdict, studying, moves } = page.state;
      const offered = may && moves.length > 0 && (Boolean(verdict) || studying) && !page.review;
      return [
        offered && { id: "review", label: "Review", key: "v", run: start, disabled: waiting },
      ];
    },
    menu() {
      const href = urlOf("games/{name}/review", where);
      return [
        Boolean(page.review) && { id: "page", label: "Review as a page", href, target: "_blank" },
      ];
    },
    keys() {
      const href = retryAddress();
      return { n: jump(1), p: jump(-1), i: href ? () => location.assign(href) : false };
    },
    panels() {
      const [{ review }, href] = [page, retryAddress()];
      const title = "Retry my mistakes";
      const retry =
        href && control({ id: "retry", label: "Retry", title, key: "i", href, primary: true });
      const content = review
        ? reviewPanel(review, judged(), page.shown, go, retry)
        : [el("p", { role: "status" }, "Reviewing the game…")];
      return [(waiting || Boolean(review)) && { id: "review", title: "Review", content }];
    },
    scene: () => reviewScene(judged()),
    chances: () => (page.review ? (judged()?.after.win_chances ?? []) : undefined),
  };
}
