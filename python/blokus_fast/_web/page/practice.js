// Positions to find a good move in: the mistakes of one game, or puzzles. The server judges.
import { capital, el } from "../../pictures/web/dom.js";
import { Table } from "../../pictures/web/table.js";
import { call } from "./api.js";
import { Placer } from "./placer.js";
import { chosenProfile } from "./profiles.js";
import { setHeading } from "./ui.js";

/** @type {import("./main.js").View} */
export async function showPractice({ address, catalogue, signal }) {
  const game = address.get("retry");
  const title = game ? "Retry my mistakes" : "Puzzles";
  setHeading("Preparing positions…");
  const body = { game: address.get("puzzles") ?? "", profile: chosenProfile.value };
  const puzzles = game
    ? (await call("POST games/{name}/review", { name: game }, signal)).mistakes
    : await call("POST puzzles", { body }, signal);
  if (!puzzles.length) throw new Error("there is no mistake to retry");
  const states = await Promise.all(
    puzzles.map(({ position }) => call("POST position", { body: { position } }, signal)),
  );
  const variant = catalogue.variants[states[0].variant];
  const table = new Table(variant.size, catalogue.pieces, signal);
  const placer = new Placer(table, variant, catalogue.pieces, signal, answer);
  const back = game ? `#${new URLSearchParams({ game })}` : "#";
  let index = 0;

  /**
   * `shown` counts the moves of the solution's line that are on the board.
   * @param {{said?: string, kind?: string, tints?: Api.Reason[], shown?: number, busy?: boolean}} how
   */
  function draw({ said = "", kind = "", tints = [], shown = 0, busy = false } = {}) {
    const [{ question, line, missed, explanation }, state] = [puzzles[index], states[index]];
    const { options, turn } = state;
    const made = line.slice(0, shown);
    setHeading(`${title} · ${index + 1} of ${puzzles.length}`);
    placer.update({
      options: shown ? null : options,
      color: turn,
      left: state.pieces_left[variant.colors.indexOf(turn ?? "blue")],
      ready: !busy,
      status: shown ? `Move ${shown} of the better line.` : "Pick a piece.",
    });
    table.board.show({
      pieces: [...state.pieces, ...made],
      last: made.slice(-1),
      corners: shown || !options ? [] : [{ color: turn, squares: options.corners }],
      candidates: missed && !shown ? [{ color: "nobody", move: missed }] : [],
      tints,
    });
    table.showSeats(
      variant.colors.map((color, i) => {
        const [score, left] = [state.scores[i], state.pieces_left[i]];
        return { color, name: capital(color), score, left, moving: color === turn };
      }),
    );
    /** @param {number} count */
    const step = (count) =>
      draw({ said, kind, shown: Math.max(1, Math.min(line.length, shown + count)) });
    table.showSteps(step, shown > 1, shown > 0 && shown < line.length);
    const next = () => {
      index += 1;
      draw();
    };
    const content = [
      el("p", { id: "judgement", class: kind, "aria-live": "polite" }, said),
      shown ? el("p", { id: "solution" }, explanation) : el("p", {}, question),
    ];
    table.showPanels([{ id: "practice", title, content }]);
    table.showActions([
      ...(shown ? [] : [{ id: "reveal", label: "Solution", run: () => step(1), disabled: busy }]),
      index + 1 < puzzles.length
        ? {
            id: "onward",
            label: shown ? "Next" : "Skip",
            run: next,
            primary: shown > 0,
            disabled: busy,
          }
        : { id: "onward", label: "Finish", href: back, primary: shown > 0 },
    ]);
  }

  /** @param {string} move */
  async function answer(move) {
    const { position, solution, missed } = puzzles[index];
    draw({ said: "Judging your move…", busy: true });
    const body = { position, solution, missed, move };
    const { accepted, text, reasons } = await call("POST attempt", { body }, signal).catch(
      (error) => {
        if (!signal.aborted) draw();
        throw error;
      },
    );
    if (accepted) draw({ said: text, kind: "good", shown: 1 });
    else draw({ said: `${text} Try again.`, kind: "bad", tints: reasons.slice(0, 1) });
  }

  table.mode = "task";
  draw();
  return table.element;
}
