// A game's page. It draws the position and the players, and its features add the rest.
import { capital, isForOthers } from "../../pictures/web/dom.js";
import { clockText } from "../../pictures/web/seats.js";
import { startAreas, Table } from "../../pictures/web/table.js";
import { alerts } from "./alerts.js";
import { call } from "./api.js";
import { coach } from "./coach.js";
import { ending } from "./ending.js";
import { engineLines } from "./engine.js";
import { hosting } from "./hosting.js";
import { openings } from "./openings.js";
import { Placer } from "./placer.js";
import { play } from "./play.js";
import { Session } from "./session.js";
import { study } from "./study.js";
import { threats } from "./threats.js";
import { setHeading } from "./ui.js";
import { views } from "./views.js";

/** @import { Scene } from "../../pictures/web/board.js" */
/** @import { Action, Panel } from "../../pictures/web/table.js" */

/**
 * @typedef {Pick<Api.PositionReply, "pieces" | "pieces_left" | "scores" | "turn">} Position
 *
 * @typedef {object} Feature What it adds to the page. All is asked for anew at every `draw`.
 * @property {(before?: Api.GameState) => void} [update] A state has come, and will be drawn.
 * @property {() => void} [drawn]
 * @property {() => (Panel | false)[]} [panels]
 * @property {() => (Action | false)[]} [actions] Always in view, so all together have room for two.
 * @property {() => (Action | false)[]} [menu]
 * @property {() => Record<string, (() => unknown) | false>} [keys] Besides those of the actions.
 * @property {() => Scene} [scene] Drawn over the position.
 * @property {() => number[] | undefined} [chances] For the evaluation bar. The first counts.
 * @property {() => Position | undefined} [preview] Shown instead of the position.
 * @property {(count: number) => boolean} [step] True if it has taken over the stepping.
 */

/** @type {((page: GamePage) => Feature)[]} Their panels and actions come in this order. */
const FEATURES = [
  ending,
  play,
  engineLines,
  coach,
  threats,
  openings,
  study,
  hosting,
  views,
  alerts,
];

export class GamePage {
  /** @type {Api.Coaching | null} The review, once it was asked for. */
  review = null;
  /** @type {{number: number, position?: Position} | null} A move that only this page shows. */
  #browsed = null;
  /** @type {Feature[]} */
  #features;

  /**
   * @param {Api.GameState} state
   * @param {import("./main.js").Visit} visit
   */
  constructor(state, { address, catalogue, signal }) {
    this.address = address;
    this.catalogue = catalogue;
    this.signal = signal;
    this.variant = catalogue.variants[state.variant];
    this.table = new Table(state.size, catalogue.pieces, signal);
    this.placer = new Placer(this.table, this.variant, catalogue.pieces, signal, (move) => {
      const { position, seat, studying } = this.state;
      return this.send({ do: "move", move, position, seat: studying ? null : seat });
    });
    this.session = new Session(state, address.get("token"), signal, (old) => this.#update(old));
    this.#features = FEATURES.map((feature) => feature(this));
    const timer = setInterval(() => this.#tick(), 200);
    signal.addEventListener("abort", () => clearInterval(timer));
    document.addEventListener("keydown", (event) => this.#key(event), { signal });
    this.#update();
  }

  get state() {
    return this.session.state;
  }

  /** Whether this is the host in study, who moves the board for everyone. */
  get leading() {
    return this.state.studying && this.state.role === "host";
  }

  /** How many of the state's `moves` are on the board here. */
  get shown() {
    return this.#browsed?.number ?? this.#current;
  }

  get previewing() {
    return this.#features.some((feature) => feature.preview?.());
  }

  /** Whether the board shows the state's own position, and no earlier one or preview. */
  get live() {
    return !(this.#browsed || this.previewing);
  }

  /** @returns {Position} */
  get position() {
    const [preview] = this.#gather((feature) => [feature.preview?.()]);
    return preview ?? this.#browsed?.position ?? this.state;
  }

  get #current() {
    return this.state.moves.findIndex((move) => move.current) + 1;
  }

  /** @param {Api.Command} command */
  send(command) {
    return this.session.send(command);
  }

  /**
   * A button that sends a command.
   * @type {(name: Api.Command["do"], label: string, more?: Partial<Action>) => Action}
   */
  command = (name, label, more) => ({
    id: name,
    label,
    run: () => this.send({ do: name }),
    ...more,
  });

  /**
   * What to call a seat's player.
   * @param {Api.SeatState} seat
   */
  nameOf(seat) {
    const own = this.state.seats.filter(({ yours }) => yours);
    if (seat.name) return seat.name;
    return seat.yours && own.length === 1 ? "You" : seat.colors.map(capital).join("+");
  }

  /**
   * Shows the position after that many of the state's `moves`.
   * @param {number} wanted
   */
  async go(wanted) {
    const number = Math.max(0, Math.min(this.state.moves.length, wanted));
    if (this.leading) return this.send({ do: "go", number });
    const browsed = number === this.#current ? null : { number, position: this.position };
    this.#browsed = browsed;
    if (browsed) {
      const given = { ...this.session.where, number };
      browsed.position = await call("GET games/{name}/after/{number}", given, this.signal);
    }
    if (this.#browsed === browsed) this.draw();
  }

  /** @param {number} count */
  step(count) {
    if (this.#features.some((feature) => feature.step?.(count))) return this.draw();
    const number = Math.max(-1e6, Math.min(1e6, count));
    return this.leading ? this.send({ do: "step", number }) : this.go(this.shown + number);
  }

  draw() {
    if (this.signal.aborted) return;
    const { state, table, position, live, session } = this;
    const { colors } = this.variant;
    const rules = [state.scoring, state.start].filter((r) => ["basic", "any-corner"].includes(r));
    const stage = state.verdict ? "game over" : `move ${state.move_number}`;
    const mode = state.studying ? "study" : state.retrying ? "retry" : state.rated && "rated";
    const round = state.round > 1 && `game ${state.round}`;
    setHeading([capital(state.variant), round, stage, mode, ...rules].filter(Boolean).join(" · "));
    const seated = state.seats[state.seat ?? -1]?.colors[0];
    const own = this.leading ? position.turn : (state.options?.color ?? seated);
    const color = this.leading || !(state.over && !state.retrying) ? own : null;
    const ended = Boolean(state.verdict) || (state.studying && !this.leading);
    table.mode = this.leading && color ? "study" : this.review ? "review" : ended ? "over" : "play";
    table.element.classList.toggle("troubled", Boolean(session.trouble));
    const away = this.#browsed
      ? `After move ${this.shown}. Step on to return.`
      : "The engine's line.";
    this.#drawBoard();
    this.placer.update({
      options: live ? state.options : null,
      color,
      left: color ? position.pieces_left[colors.indexOf(color)] : [],
      ready: state.your_turn && !session.trouble,
      status: session.trouble || (live ? state.status : away),
    });
    this.#drawSeats();
    const [chances] = this.#gather((feature) => [feature.chances?.()]);
    table.showChances(state.sides, (state.sides.length > 1 && chances) || null);
    const here = state.tree?.findIndex(({ current }) => current);
    const onward =
      state.tree?.some(({ parent }) => parent === here) ?? this.shown < state.moves.length;
    const free = this.previewing;
    table.showSteps((count) => this.step(count), free || (here ?? this.shown) > 0, free || onward);
    table.showActions(
      this.#gather((feature) => feature.actions?.()),
      this.#gather((feature) => feature.menu?.()),
    );
    table.showPanels(this.#gather((feature) => feature.panels?.()));
    for (const feature of this.#features) feature.drawn?.();
  }

  /**
   * @template T
   * @param {(feature: Feature) => (T | false | undefined)[] | undefined} ask
   * @returns {T[]}
   */
  #gather(ask) {
    return this.#features.flatMap((f) => (ask(f) ?? []).flatMap((item) => (item ? [item] : [])));
  }

  /** @param {Api.GameState} [before] */
  #update(before) {
    const { moves } = this.state;
    const browsed = this.#browsed?.number ?? Infinity;
    const same = moves.slice(0, browsed).every(({ move }, i) => move === before?.moves[i]?.move);
    if (this.leading || !same || browsed > moves.length || browsed === this.#current) {
      this.#browsed = null;
    }
    for (const feature of this.#features) feature.update?.(before);
    this.draw();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (isForOthers(event)) return;
    const actions = this.#gather((f) => [...(f.actions?.() ?? []), ...(f.menu?.() ?? [])]);
    /** @type {Record<string, number>} */
    const steps = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };
    const [run] = [
      steps[event.key] && (() => this.step(steps[event.key])),
      actions.find(({ key, disabled }) => key === event.key && !disabled)?.run,
      ...this.#gather((feature) => [feature.keys?.()[event.key]]),
    ].filter(Boolean);
    if (!run) return;
    event.preventDefault();
    run();
  }

  #drawBoard() {
    const { options, starts, start, moves, studying } = this.state;
    const { colors } = this.variant;
    const { pieces } = this.position;
    const recent = this.review || studying ? 1 : colors.length - 1;
    const last = moves.slice(Math.max(0, this.shown - recent), this.shown);
    /** @type {Record<string, unknown[]>} */
    const scene = {
      pieces,
      last: this.previewing ? [] : last.filter(({ move }) => pieces.some((p) => p.move === move)),
      starts: startAreas(starts, start, colors),
      corners: this.live && options ? [{ color: options.color, squares: options.corners }] : [],
    };
    for (const more of this.#gather((feature) => [feature.scene?.()])) {
      for (const [name, marks] of Object.entries(more))
        scene[name] = [...(scene[name] ?? []), ...marks];
    }
    this.table.board.show(scene);
  }

  #drawSeats() {
    const { state, position } = this;
    const cards = this.variant.colors.map((color, index) => {
      const seat = state.seats.find(({ colors }) => colors.includes(color));
      const first = seat?.colors[0] === color ? seat : undefined;
      return {
        color,
        name: seat ? this.nameOf(seat) : "Shared",
        score: position.scores[index],
        left: position.pieces_left[index],
        moving: color === position.turn && !(state.verdict && this.live),
        seconds: first?.seconds,
        ticking: first?.ticking,
        presence: first?.guest && !first.yours ? first.guest : "",
      };
    });
    this.table.showSeats(cards);
    this.#tick();
  }

  #tick() {
    const seat = this.state.seats.find(({ ticking }) => ticking);
    const clock = this.table.element.querySelector(".ticking");
    const used = this.session.trouble ? 0 : (performance.now() - this.session.arrived) / 1000;
    const text = clockText((seat?.seconds ?? 0) - used);
    if (clock && clock.textContent !== text) clock.textContent = text;
  }
}

/** @type {import("./main.js").View} */
export async function showGame(visit) {
  const where = { name: visit.address.get("game") ?? "", token: visit.address.get("token") };
  const state = /** @type {Api.GameState} */ (await call("GET games/{name}", where, visit.signal));
  return new GamePage(state, visit).table.element;
}
