// Positions to find a good move in: the mistakes of one game, or puzzles. The server judges.
import { call, urlOf } from "./api.js";
import { button, el, refill } from "./dom.js";
import { Placer } from "./placer.js";

export async function showPractice({ address, catalogue, signal }) {
  const game = address.get("retry");
  const title = game ? "Retry my mistakes" : "Puzzles";
  document
    .querySelector("main")
    .replaceChildren(el("p", { class: "card" }, "Preparing positions…"));
  const puzzles = game
    ? (await call(urlOf(`games/${encodeURIComponent(game)}/review`), {}, signal)).mistakes
    : await call(urlOf("puzzles"), { game: address.get("puzzles") }, signal);
  if (!puzzles.length) return el("p", { class: "card" }, "There is no mistake to retry.");
  const states = await Promise.all(
    puzzles.map(({ position }) => call(urlOf("position"), { position }, signal)),
  );
  const variant = catalogue.variants[states[0].variant];
  const placer = new Placer(variant, catalogue.pieces, signal, answer);
  const card = el("section", { id: "practice", class: "card" });
  const back = game ? `#${new URLSearchParams({ game })}` : "#";
  let index = 0;

  // `shown` counts the moves of the solution's line that are on the board.
  function draw({ said = "", kind = "", tints = [], shown = 0, busy = false } = {}) {
    const [{ question, line, missed, explanation }, state] = [puzzles[index], states[index]];
    const { options, turn: color } = state;
    const made = line.slice(0, shown);
    document.getElementById("heading").textContent = `${title} · ${index + 1} of ${puzzles.length}`;
    placer.update({
      options: shown ? null : options,
      left: state.pieces_left[variant.colors.indexOf(color)],
      ready: !busy,
      status: shown ? `Move ${shown} of the better line.` : question,
    });
    placer.board.show({
      pieces: [...state.pieces, ...made],
      last: made.slice(-1),
      corners: shown ? [] : [{ color, squares: options.corners }],
      candidates: missed && !shown ? [{ color: "nobody", move: missed }] : [],
      tints,
    });
    const step = (id, label, count) =>
      button(label, () => draw({ said, kind, shown: count }), {
        id,
        disabled: count < 1 || count > line.length,
      });
    const next = () => {
      index += 1;
      draw();
    };
    const primary = shown ? "primary" : "";
    refill(card, [
      said && el("p", { id: "judgement", class: kind, "aria-live": "polite" }, said),
      shown > 0 && el("p", { id: "solution" }, explanation),
      el(
        "div",
        { class: "row" },
        shown ? step("earlier", "‹", shown - 1) : step("reveal", "Show the solution", busy ? 0 : 1),
        shown > 0 && step("later", "›", shown + 1),
        index + 1 < puzzles.length
          ? button(shown ? "Next" : "Skip", next, { id: "onward", class: primary, disabled: busy })
          : el("a", { id: "onward", class: `button ${primary}`, href: back }, "Finish"),
      ),
    ]);
  }

  async function answer(move) {
    const { position, solution, missed } = puzzles[index];
    draw({ said: "Judging your move…", busy: true });
    const body = { position, solution, missed, move };
    const { accepted, text, reasons } = await call(urlOf("attempt"), body, signal).catch(
      (error) => {
        if (!signal.aborted) draw();
        throw error;
      },
    );
    if (accepted) draw({ said: text, kind: "good", shown: 1 });
    else draw({ said: `${text} Try again.`, kind: "bad", tints: reasons.slice(0, 1) });
  }

  const element = placer.layOut(card);
  draw();
  return element;
}
