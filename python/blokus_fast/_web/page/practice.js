// Positions to find a good move in: the mistakes of one game, or puzzles. The server judges.
import { capital, el, isForOthers } from "../../pictures/web/dom.js";
import { legend, reasonScene } from "../../pictures/web/review.js";
import { Table } from "../../pictures/web/table.js";
import { call } from "./api.js";
import { Placer } from "./placer.js";
import { chosenProfile } from "./profiles.js";
import { field, select, setHeading } from "./ui.js";

/** @type {import("./main.js").View} */
export async function showPractice({ address, catalogue, signal }) {
  const [game, theme] = [address.get("retry"), address.get("theme")];
  const title = game ? "Retry my mistakes" : "Puzzles";
  setHeading("Preparing positions…");
  const body = { game: address.get("puzzles") ?? "", profile: chosenProfile.value, theme };
  let task = game
    ? await call("POST games/{name}/practice", { name: game }, signal)
    : await call("POST practice", { body }, signal);
  const variant = catalogue.variants[task.position.variant];
  const table = new Table(variant.size, catalogue.pieces, signal);
  const placer = new Placer(table, variant, catalogue.pieces, signal, (move) =>
    send({ do: "answer", move }),
  );
  const back = game ? `#${new URLSearchParams({ game })}` : "#";
  /** How many moves of the solution's line are on the board. */
  let shown = 0;
  let busy = "";

  /** @param {Api.PracticeCommand} command */
  async function send(command) {
    if (busy) return;
    busy = command.do === "answer" ? "Judging your move…" : "One moment…";
    draw();
    try {
      task = await call("POST practice/{name}", { name: task.id, body: command }, signal);
      shown = Math.min(task.line.length, 1);
    } finally {
      busy = "";
      if (!signal.aborted) draw();
    }
  }

  /** @param {number} count */
  function step(count) {
    if (shown) shown = Math.max(1, Math.min(task.line.length, shown + count));
    draw();
  }

  /** @returns {import("../../pictures/web/board.js").Scene} */
  function scene() {
    const { position, recent, missed, answer, reason } = task;
    const { options, turn } = position;
    const made = task.line.slice(0, shown);
    const tried = reasonScene(reason && !busy ? [reason] : []);
    if (tried.phantoms.length && answer && turn) tried.phantoms.push({ color: turn, move: answer });
    return {
      pieces: [...position.pieces, ...made],
      last: shown ? made.slice(-1) : recent.slice(1 - variant.colors.length),
      corners: options ? [{ color: turn, squares: options.corners }] : [],
      candidates: missed && !shown ? [{ color: "nobody", move: missed }] : [],
      ...tried,
    };
  }

  function themes() {
    const options = Object.entries(task.themes).map(([name, aim]) => [name, capital(aim)]);
    /** @param {{target: HTMLSelectElement}} event */
    const onchange = ({ target }) => {
      const chosen = { puzzles: body.game, ...(target.value && { theme: target.value }) };
      location.hash = String(new URLSearchParams(chosen));
    };
    const usual = ["", "What I need most"];
    return field("Theme", select("theme", [usual, ...options], theme ?? "", { onchange }));
  }

  function draw() {
    const { position, line, mood } = task;
    const made = line.slice(0, shown);
    const hands = variant.colors.map((color, index) => {
      const left = [...position.pieces_left[index]];
      for (const { piece } of made.filter((placed) => placed.color === color))
        left.splice(left.indexOf(piece), 1);
      const name = capital(color);
      return { color, name, score: position.scores[index], left, moving: color === position.turn };
    });
    setHeading(`${title} · ${task.heading}`);
    placer.update({
      options: position.options,
      color: position.turn,
      left: hands.find(({ moving }) => moving)?.left ?? [],
      ready: !busy,
      status: shown ? `Move ${shown} of the engine's line.` : "Pick a piece.",
    });
    table.board.show(scene());
    table.showSeats(hands);
    table.showSteps(step, shown > 1, shown > 0 && shown < line.length);
    const kind = busy ? "" : mood;
    const content = [
      el("p", { id: "judgement", class: kind, "aria-live": "polite" }, busy || task.said),
      !busy && task.reason && legend([task.reason], false),
      el("p", { id: shown ? "solution" : "question" }, task.text),
      !game && el("p", { id: "standing", class: "faint" }, task.standing),
      !game && themes(),
    ];
    table.showPanels([{ id: "practice", title, content }]);
    const [disabled, primary] = [Boolean(busy), shown > 0];
    const [reveal, next] = [() => send({ do: "reveal" }), () => send({ do: "next" })];
    table.showActions([
      ...(shown ? [] : [{ id: "reveal", label: "Solution", run: reveal, disabled }]),
      task.last
        ? { id: "onward", label: "Finish", href: back, primary }
        : { id: "onward", label: shown ? "Next" : "Skip", run: next, primary, disabled },
    ]);
  }

  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const count = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (count && shown && !isForOthers(event)) step(count);
  };
  document.addEventListener("keydown", onKey, { signal });
  table.mode = "task";
  draw();
  return table.element;
}
