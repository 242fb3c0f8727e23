// A game's page: it draws the server's state, and sends the user's commands.
import { call, follow, stream, urlOf } from "./api.js";
import { reviewPanel, signOf, verdictOn } from "./coach.js";
import { button, capital, dialog, el, refill } from "./dom.js";
import * as panels from "./panels.js";
import { isForOthers, Placer } from "./placer.js";

const ANALYSIS_SECONDS = 20;

class GamePage {
  #seats = el("div", { id: "seats" });
  #warning = el("p", { id: "warning", class: "card", role: "alert", hidden: true });
  #ending = el("section", { id: "ending", class: "card" });
  #coach = el("section", { id: "coach", class: "card", hidden: true });
  #actions = el("div", { id: "actions", class: "row" });
  #analysis = el("section", { id: "analysis", class: "card", hidden: true });
  #moves = el("div", { id: "moves" });
  #comment = el("p", { id: "comment" });
  #catalogue;
  #path;
  #token;
  #signal;
  #placer;
  #reconnect;
  #state;
  #arrived = 0;
  #connected = true;
  #territory = false;
  #browsed = null; // The number of an earlier move that only this page shows.
  #hints = [];
  #best = null;
  #review = null;
  #analysing = new AbortController();

  constructor(state, catalogue, token, signal) {
    [this.#catalogue, this.#token, this.#signal] = [catalogue, token, signal];
    this.#path = `games/${encodeURIComponent(state.id)}`;
    const place = (move) => {
      const { position, seat, studying } = this.#state;
      return this.#send({ do: "move", move, position, seat: studying ? null : seat });
    };
    this.#placer = new Placer(catalogue.variants[state.variant], catalogue.pieces, signal, place);
    const steps = [
      button("«", () => this.#go(0), { "aria-label": "Start" }),
      button("‹", () => this.#go(this.#shown() - 1), { "aria-label": "Previous move" }),
      button("›", () => this.#go(this.#shown() + 1), { "aria-label": "Next move" }),
      button("»", () => this.#go(this.#last()), { "aria-label": "End" }),
    ];
    const stepper = el("div", { id: "steps", class: "row" }, ...steps);
    const record = el("section", { class: "card" }, stepper, this.#moves, this.#comment);
    this.element = this.#placer.layOut(
      this.#warning,
      this.#coach,
      this.#ending,
      this.#actions,
      this.#seats,
      this.#analysis,
      record,
    );
    this.#take(state);
    this.#reconnect = follow(
      () => this.#url("/events"),
      signal,
      (news) => this.#take(news),
    );
    const timer = setInterval(() => this.#tick(), 200);
    signal.addEventListener("abort", () => clearInterval(timer));
    document.addEventListener("keydown", (event) => this.#key(event), { signal });
  }

  #url(tail = "") {
    return urlOf(this.#path + tail, { token: this.#token, territory: this.#territory });
  }

  // The new state comes as an event, which keeps all states in order.
  #send(command) {
    return call(this.#url(), command);
  }

  #take(state) {
    const before = this.#state;
    this.#connected = state !== null;
    if (state) {
      // A review is of the game as it stood, so it goes once play has gone on.
      if (!(state.studying || state.verdict)) [this.#review, this.#coach.hidden] = [null, true];
      [this.#state, this.#arrived] = [state, performance.now()];
      [this.#warning.textContent, this.#warning.hidden] = [state.warning, !state.warning];
      if (state.position !== before?.position || state.studying !== before.studying) {
        [this.#hints, this.#best, this.#browsed] = [[], null, null];
        this.#analyse();
      }
    }
    this.#draw();
  }

  #current() {
    return this.#state.moves.findIndex((move) => move.current) + 1;
  }

  #shown() {
    return this.#browsed ?? this.#current();
  }

  // A variation that goes on past the end of the game is entered only step by step.
  #last() {
    const { moves } = this.#state;
    const end = moves.filter(({ main }) => main).length;
    const beyond = end > 0 && this.#shown() <= end && !moves[end]?.others.length;
    return beyond ? end : moves.length;
  }

  #go(number, other) {
    const { studying, role, moves } = this.#state;
    if (number < 0 || number > moves.length) return;
    if (studying && role === "host") return this.#send({ do: "go", number, other });
    this.#browsed = number < this.#current() ? number : null;
    this.#draw();
  }

  #key(event) {
    if (isForOthers(event) || event.defaultPrevented) return;
    const click = (id) => () => document.getElementById(id)?.click();
    const action = {
      ArrowLeft: () => this.#go(this.#shown() - 1),
      ArrowRight: () => this.#go(this.#shown() + 1),
      Home: () => this.#go(0),
      End: () => this.#go(this.#last()),
      h: click("hint"),
      u: click("undo"),
      t: click("territory"),
      v: click("review"),
      i: click("retry"),
    }[event.key];
    if (action) event.preventDefault();
    return action?.();
  }

  async #hint() {
    const { position } = this.#state;
    const hints = this.#hints.length ? this.#hints : await call(this.#url("/hint"), {});
    if (position !== this.#state.position || !hints.length) return;
    const hint =
      hints[(hints.findIndex((h) => h.move === this.#placer.hand.move) + 1) % hints.length];
    this.#hints = hints;
    document.activeElement.blur();
    this.#placer.offer(hint, `Hint: ${hint.piece}; ${hint.reason}.`);
  }

  #analyse() {
    const { studying, role, game_over: over, position, turn, variant } = this.#state;
    this.#analysing.abort();
    this.#analysing = new AbortController();
    this.#analysis.hidden = !studying || role !== "host" || over || variant === "solo";
    if (this.#analysis.hidden) return;
    refill(this.#analysis, [el("small", {}, "Analysing…")]);
    const signal = AbortSignal.any([this.#signal, this.#analysing.signal]);
    const body = { position, top: 4, time: ANALYSIS_SECONDS };
    return stream(urlOf("analyse/stream"), body, signal, (found) => {
      refill(
        this.#analysis,
        panels.analysisRows(found, (move) => this.#placer.offer(move)),
      );
      this.#best = { color: turn, move: found.candidates[0].move };
      this.#drawBoard();
    });
  }

  async review() {
    if (this.#state.retrying && this.#state.role === "host") {
      this.#take(await this.#send({ do: "return" }));
    }
    this.#coach.hidden = false;
    refill(this.#coach, [el("p", {}, "Reviewing the game…")]);
    try {
      this.#review = await call(this.#url("/review"), {}, this.#signal);
    } finally {
      this.#coach.hidden = !this.#review;
    }
    await this.#go(this.#review.key_moves[0] ?? this.#shown());
    this.#draw();
  }

  #judged() {
    return verdictOn(this.#review, this.#state.moves, this.#shown());
  }

  #drawCoach() {
    const { role, id } = this.#state;
    const retry = role === "host" && `#${new URLSearchParams({ retry: id })}`;
    const go = (number) => this.#go(number);
    refill(this.#coach, reviewPanel(this.#review, this.#judged(), this.#shown(), go, retry));
  }

  #resign() {
    const { seat, seats, sides, retrying } = this.#state;
    const confirm = () => {
      box.close();
      return this.#send({ do: "resign", seat });
    };
    const yes = button("Resign", confirm, { id: "really-resign", class: "primary" });
    const ending = retrying ? "The retry ends." : "The game ends.";
    const effect = sides.length === 2 ? ending : "An engine plays on in that seat.";
    const colors = seats[seat].colors.map(capital).join("+");
    const box = dialog(`Resign for ${colors}?`, el("p", {}, effect), yes);
  }

  async #invite() {
    const { shared, links } = await call(this.#url("/links"));
    const onchange = (event) => this.#send({ do: "help", allowed: event.target.checked });
    const help = el("input", {
      id: "help",
      type: "checkbox",
      checked: this.#state.can_help,
      onchange,
    });
    const take = (seat) => {
      box.close();
      return this.#send({ do: "unseat", seat });
    };
    const advice =
      "These links work only on this machine. For others, run: blokus-fast serve --share";
    const box = dialog(
      "Invite",
      !shared && el("p", { class: "faint" }, advice),
      !this.#state.verdict && el("label", {}, help, " Allow hints and undo"),
      ...links.map((link) => panels.invitation(link, this.#state.seats[link.seat]?.guest && take)),
    );
  }

  #switchTerritory() {
    this.#territory = !this.#territory;
    this.#reconnect();
  }

  #tick() {
    const seat = this.#state.seats.find(({ ticking }) => ticking);
    const clock = this.#seats.querySelector(".ticking");
    const used = this.#connected ? (performance.now() - this.#arrived) / 1000 : 0;
    if (clock) clock.textContent = panels.clockText(seat.seconds - used);
  }

  #draw() {
    const state = this.#state;
    const { colors } = this.#catalogue.variants[state.variant];
    const rules = [state.scoring, state.start].filter((r) => ["basic", "any-corner"].includes(r));
    const stage = state.verdict ? "game over" : `move ${state.move_number}`;
    const mode = state.studying ? "study" : state.retrying && "retry";
    const heading = [capital(state.variant), stage, mode, ...rules];
    document.getElementById("heading").textContent = heading.filter(Boolean).join(" · ");
    document.title = state.your_turn && !state.studying ? "Your move · Blokus" : "Blokus";
    const browsing = this.#browsed !== null;
    let status = browsing ? `After move ${this.#browsed}. Press » to return.` : state.status;
    if (!this.#connected) status = "Connection lost. Trying again…";
    this.#placer.update({
      options: browsing ? null : state.options,
      left: state.pieces_left[colors.indexOf(state.options?.color)] ?? [],
      ready: state.your_turn && this.#connected,
      status,
    });
    this.#drawBoard();
    this.#drawActions();
    refill(this.#seats, panels.seatCards(state, this.#catalogue));
    this.#tick();
    if (this.#review) this.#drawCoach();
    this.#ending.hidden = !state.verdict || browsing;
    refill(this.#ending, state.verdict ? panels.ending(state) : []);
    refill(
      this.#moves,
      panels.moveList(state, this.#shown(), (...where) => this.#go(...where)),
    );
    this.#moves.hidden = !state.moves.length;
    this.#moves.scrollTop = this.#moves.querySelector('[aria-current="true"]')?.offsetTop - 60;
    this.#comment.textContent = state.comment;
    this.#comment.hidden = !state.comment;
  }

  #drawBoard() {
    const { options, explanation, starts, start, variant, pieces: all, moves } = this.#state;
    const { colors } = this.#catalogue.variants[variant];
    const live = this.#browsed === null;
    const pieces = all.slice(0, Math.max(0, all.length - this.#current() + this.#shown()));
    const recent = moves.slice(Math.max(0, this.#shown() - colors.length + 1), this.#shown());
    const reserved = explanation?.colors.map(({ color, reserved }) => ({
      color,
      squares: reserved,
    }));
    const error = signOf(this.#judged()) && this.#judged();
    const better = error && { color: error.color, move: error.alternative.move };
    const territory = live && reserved && [...reserved, { squares: explanation.unreachable }];
    this.#placer.board.show({
      pieces,
      last: recent
        .slice(this.#review ? -1 : 0)
        .filter(({ move }) => pieces.some((piece) => piece.move === move)),
      starts: starts.map((s, i) => ({
        color: start === "any-corner" ? null : colors[i],
        squares: [s],
      })),
      corners: live && options ? [{ color: options.color, squares: options.corners }] : [],
      tints: territory || (error ? error.reasons.slice(0, 1) : []),
      candidates: [better || this.#best].filter(Boolean),
    });
  }

  #drawActions() {
    const state = this.#state;
    const { role, studying, verdict, can_help: help } = state;
    const host = role === "host";
    const seated = state.seat !== null || (host && studying);
    const playing = seated && !studying && !verdict;
    const command = (name, label, more) =>
      button(label, () => this.#send({ do: name }), { id: name, ...more });
    const link = (id, label, more) =>
      el("a", { id, class: "button", href: this.#url(`/${id}`), ...more }, label);
    const territory = { id: "territory", title: "T", "aria-pressed": this.#territory };
    const hint = { id: "hint", title: "H", disabled: !state.your_turn };
    const review = { id: "review", title: "V", class: verdict ? "primary" : "" };
    refill(this.#actions, [
      role !== "watcher" &&
        state.blocked &&
        command("play-out", "Play out the rest", { class: "primary" }),
      this.#review
        ? link("review", "Review as a page", { target: "_blank", id: "page" })
        : state.can_review &&
          (verdict || studying) &&
          button("Review", () => this.review(), review),
      seated && help && !verdict && button("Hint", () => this.#hint(), hint),
      (playing || state.can_undo) &&
        help &&
        command("undo", "Undo", { title: "U", disabled: !state.can_undo }),
      state.can_redo && command("redo", "Redo"),
      help && button("Territory", () => this.#switchTerritory(), territory),
      host && help && !studying && command("study", "Study"),
      host && (studying || state.retrying) && command("return", "Back to the game"),
      host && studying && !verdict && command("play-on", "Play on from here"),
      state.can_skip && command("skip", "Skip", { title: "A move was overlooked at the table" }),
      playing && state.options && button("Resign", () => this.#resign(), { id: "resign" }),
      host && button("Invite", () => this.#invite(), { id: "invite" }),
      link("record", "Save"),
    ]);
  }
}

export async function showGame({ address, catalogue, signal }) {
  const token = address.get("token");
  const state = await call(urlOf(`games/${encodeURIComponent(address.get("game"))}`, { token }));
  signal.throwIfAborted();
  const page = new GamePage(state, catalogue, token, signal);
  if (address.has("review")) page.review();
  return page.element;
}
