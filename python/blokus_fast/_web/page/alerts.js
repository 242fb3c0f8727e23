// What reaches a player who is not looking: the title, the chime, speech, and trouble with saving.
import { capital, el } from "../../pictures/web/dom.js";
import { chime } from "./sound.js";
import { say } from "./ui.js";

const MOST_TOLD = 8;

/** @type {(page: import("./game.js").GamePage) => import("./game.js").Feature} */
export function alerts(page) {
  const warning = el("p", { id: "warning", class: "card", role: "alert", hidden: true });
  page.table.element.append(warning);
  /** @type {string[] | undefined} The moves that were on the board when it was last spoken of. */
  let heard;

  /** @param {Api.GameState} state */
  const isDue = (state) => state.your_turn && !state.studying;

  return {
    update(before) {
      const { state } = page;
      const news = isDue(state) ? "Your move · " : state.verdict ? "Game over · " : "";
      document.title = `${news}Blokus`;
      const fresh = before ? !isDue(before) : state.round > 1;
      // A hidden tab may miss the states between one's own move and the reply.
      const answered = document.hidden && before && state.moves.length > before.moves.length;
      if (isDue(state) && (fresh || answered)) chime();
      if (warning.textContent !== state.warning) warning.textContent = state.warning;
      warning.hidden = !state.warning;
    },
    drawn() {
      const made = page.state.moves.slice(0, page.shown);
      const [before, now] = [heard, made.map(({ move }) => move)];
      heard = now;
      if (!before || before.join() === now.join()) return;
      const grown = now.length - before.length;
      const fresh = made.slice(-(grown > 0 && grown <= MOST_TOLD ? grown : 1));
      const told = fresh.map(({ color, piece, move }, index) => {
        const number = made.length - fresh.length + index + 1;
        return `Move ${number}: ${capital(color)} plays ${piece} on ${move.replaceAll(",", ", ")}.`;
      });
      say(told.join(" ") || "The start of the game.");
    },
  };
}
