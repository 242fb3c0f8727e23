// What a player does besides moving: hints, undo, territory, skipping and resigning.
import { capital, el } from "../../pictures/web/dom.js";
import { call } from "./api.js";
import { ask } from "./ui.js";

/** @type {(page: import("./game.js").GamePage) => import("./game.js").Feature} */
export function play(page) {
  const { session, placer, command } = page;
  /** @type {Api.HintReply[]} */
  let hints = [];

  async function hint() {
    const { position } = page.state;
    if (!page.live && !page.leading) await page.go(Infinity);
    const found = hints.length ? hints : await call("POST games/{name}/hint", session.where);
    if (position !== page.state.position || !found.length) return;
    hints = found;
    const next =
      hints[(hints.findIndex(({ move }) => move === placer.hand.move) + 1) % hints.length];
    placer.offer(next, `Hint: ${next.piece}; ${next.reason}.`);
  }

  function resign() {
    const { seat, seats, sides, retrying } = page.state;
    const ending = retrying ? "The retry ends." : "The game ends.";
    const effect = sides.length === 2 ? ending : "An engine plays on in that seat.";
    const submit = () => page.send({ do: "resign", seat });
    const title = `Resign for ${seats[seat ?? 0].colors.map(capital).join("+")}?`;
    ask(title, { id: "really-resign", label: "Resign", submit }, el("p", {}, effect));
  }

  const playing = () => page.state.seat !== null && !page.state.studying && !page.state.verdict;
  const hintAction = () => ({
    id: "hint",
    label: "Hint",
    key: "h",
    run: hint,
    disabled: !page.state.your_turn,
  });
  const undoAction = () => command("undo", "Undo", { key: "u", disabled: !page.state.can_undo });
  const resignAction = () =>
    playing() && page.state.options !== null && { id: "resign", label: "Resign", run: resign };

  return {
    update(before) {
      if (page.state.position !== before?.position) hints = [];
    },
    actions() {
      const { blocked, role, can_help: help } = page.state;
      if (blocked && role !== "watcher")
        return [command("play-out", "Play out the rest", { primary: true })];
      return playing() && help ? [hintAction(), undoAction()] : [resignAction()];
    },
    menu() {
      const { state } = page;
      const run = () => {
        session.territory = !session.territory;
      };
      const skip = { title: "A move was overlooked at the table" };
      return [
        page.leading && !state.verdict && hintAction(),
        state.can_undo && (state.blocked || !playing()) && undoAction(),
        state.can_redo && command("redo", "Redo"),
        state.can_help && {
          id: "territory",
          label: "Territory",
          key: "t",
          run,
          pressed: session.territory,
        },
        state.can_skip && command("skip", "Skip this turn", skip),
        state.can_help && resignAction(),
      ];
    },
    scene() {
      const { explanation } = page.state;
      if (!(explanation && page.live)) return {};
      const owned = explanation.colors.map(({ color, reserved }) => ({ color, squares: reserved }));
      return { tints: [...owned, { squares: explanation.unreachable }] };
    },
  };
}
