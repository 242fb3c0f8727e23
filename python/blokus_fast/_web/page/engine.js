// In study: the engine's best lines, which can be stepped through and kept.
import { button, dot, el, percent, signed } from "../../pictures/web/dom.js";
import { signOf } from "../../pictures/web/review.js";
import { control } from "../../pictures/web/table.js";
import { stream } from "./api.js";
import { remembered } from "./ui.js";

/** @typedef {{rank: number, length: number}} Walk The part of a line that is on the board. */

const SECONDS = 20;
const LINES = 3;
const PAUSE = 150; // Milliseconds, so that stepping quickly starts no search.
const wanted = remembered("engine", true);

/** @type {(page: import("./game.js").GamePage) => import("./game.js").Feature} */
export function engineLines(page) {
  let searching = new AbortController();
  /** @type {Api.LiveReply | undefined} */
  let found;
  /** @type {number[] | undefined} The latest, which stay while the next are sought. */
  let chances;
  /** @type {Walk | undefined} */
  let walk;

  const possible = () => page.leading && page.state.sides.length > 1;
  const walked = () => (walk && found ? found.lines[walk.rank].slice(0, walk.length) : []);

  function restart() {
    const { position, game_over: over, winners, sides } = page.state;
    searching.abort();
    searching = new AbortController();
    [found, walk] = [undefined, undefined];
    if (over) chances = sides.map((_, side) => Number(winners.includes(side)) / winners.length);
    if (over || !(possible() && wanted.value)) return;
    const signal = AbortSignal.any([page.signal, searching.signal]);
    const body = { position, top: LINES, time: SECONDS };
    const search = () =>
      stream("POST analyse/stream", { body }, signal, (reply) => {
        if (walk || !reply.candidates.length) return;
        [found, chances] = [reply, reply.candidates[0].win_chances];
        page.draw();
      });
    setTimeout(() => signal.aborted || search(), PAUSE);
  }

  function toggle() {
    wanted.value = !wanted.value;
    restart();
    page.draw();
  }

  /** @param {Walk | undefined} next */
  function show(next) {
    walk = next;
    page.draw();
  }

  /** @type {(candidate: Api.Candidate, rank: number) => HTMLElement} */
  function row({ win_chance: chance, margin, proven }, rank) {
    const steps = (found?.lines[rank] ?? []).map(({ color, piece, move }, index) =>
      button(
        [dot(color), piece, !index && el("small", {}, move.split(",")[0])],
        () => show({ rank, length: index + 1 }),
        {
          id: `line-${rank}-${index + 1}`,
          title: move,
          tabindex: index ? -1 : 0,
          "aria-current": walk?.rank === rank && walk.length === index + 1,
        },
      ),
    );
    const title = `Win chance and margin for ${found?.turn}${proven ? ", proven" : ""}`;
    const lead = el("small", {}, `${signed(margin, 1)}${proven ? " ✓" : ""}`);
    return el(
      "div",
      { class: "candidate-line line" },
      el("span", { class: "figures", title }, el("b", {}, percent(chance)), lead),
      el("div", { class: "scroller" }, ...steps),
    );
  }

  function tools() {
    const { position, game_over: over } = page.state;
    const keep = () => page.send({ do: "line", moves: walked().map(({ move }) => move), position });
    const effort = found ? `${found.nodes.toLocaleString()} positions` : "Thinking…";
    const parts = walk
      ? [
          control({ id: "keep-line", label: "Keep as a variation", run: keep }),
          control({ id: "leave-line", label: "Back", key: "Esc", run: () => show(undefined) }),
        ]
      : [
          el(
            "small",
            {},
            over ? "The game is over." : wanted.value ? effort : "The engine is off.",
          ),
          control({ id: "engine", label: wanted.value ? "Stop" : "Start", key: "e", run: toggle }),
        ];
    return el("div", { class: "toolbar" }, ...parts);
  }

  return {
    update(before) {
      const { position, studying } = page.state;
      if (position !== before?.position || studying !== before.studying) restart();
    },
    panels() {
      const content = [tools(), el("div", { id: "lines" }, ...(found?.candidates.map(row) ?? []))];
      return [possible() && { id: "engine", title: "Engine", content }];
    },
    keys: () => ({ e: possible() && toggle, Escape: Boolean(walk) && (() => show(undefined)) }),
    chances: () => (possible() && wanted.value ? (chances ?? []) : undefined),
    scene() {
      const line = walked();
      const numbers = line.map(({ move }, index) => ({ move, text: String(index + 1) }));
      // A review's better move is outlined in the same way.
      const { review, shown, state } = page;
      const erred = state.moves[shown - 1]?.main && signOf(review?.moves[shown - 1]);
      const best = walk || erred ? [] : (found?.lines[0].slice(0, 1) ?? []);
      return { numbers, last: line.slice(-1), candidates: best };
    },
    preview() {
      if (!(walk && found)) return undefined;
      const [line, { state }] = [walked(), page];
      const left = state.pieces_left.map((pieces) => [...pieces]);
      for (const { color, piece } of line) {
        const own = left[page.variant.colors.indexOf(color)];
        own.splice(own.indexOf(piece), 1);
      }
      const last = line[line.length - 1];
      const turn = (found.lines[walk.rank][walk.length] ?? last).color;
      return { pieces: [...state.pieces, ...line], pieces_left: left, scores: last.scores, turn };
    },
    step(count) {
      if (!(walk && found)) return false;
      const length = Math.min(walk.length + count, found.lines[walk.rank].length);
      walk = length > 0 ? { ...walk, length } : undefined;
      return true;
    },
  };
}
