// One game on the server: its latest state, and the commands that change it.
import { call, Refusal, urlOf } from "./api.js";

const LOST = "Connection lost. Trying again…";

export class Session {
  /** When the state came, on `performance.now`'s clock. */
  arrived = performance.now();
  /** Why the state may be out of date. */
  trouble = "";
  /** @type {EventSource | undefined} */
  #source;
  /** @type {Promise<unknown>} */
  #commands = Promise.resolve();
  #territory = false;
  #asking = false;
  #signal;
  #onChange;

  /**
   * @param {Api.GameState} state
   * @param {string | null} token
   * @param {AbortSignal} signal
   * @param {(before: Api.GameState) => void} onChange
   */
  constructor(state, token, signal, onChange) {
    this.state = state;
    /** What every route of the game needs. */
    this.where = { name: state.id, token };
    this.#signal = signal;
    this.#onChange = onChange;
    const metronome = new Worker(new URL("metronome.js", import.meta.url));
    metronome.onmessage = () => this.#beat();
    document.addEventListener("visibilitychange", () => this.#listen(), { signal });
    signal.addEventListener("abort", () => {
      metronome.terminate();
      this.#listen();
    });
    this.#listen();
  }

  /** Whether states come with their `explanation`. */
  get territory() {
    return this.#territory;
  }

  set territory(wanted) {
    this.#territory = wanted;
    this.#listen();
  }

  /**
   * Commands reach the server in the order in which they were given.
   * @param {Api.Command} body
   */
  send(body) {
    const sent = this.#commands.then(async () => {
      const given = { ...this.where, territory: this.#territory, body };
      this.#take(await call("POST games/{name}", given));
    });
    this.#commands = sent.catch(() => {});
    return sent;
  }

  // Browsers allow only six connections to a server, so a hidden tab asks instead of holding one.
  #listen() {
    this.#source?.close();
    if (this.#signal.aborted || document.hidden) return;
    const query = { ...this.where, territory: this.#territory };
    this.#source = new EventSource(urlOf("games/{name}/events", query));
    this.#source.onmessage = ({ data }) => this.#take(JSON.parse(data));
    this.#source.onerror = () => this.#fail(this.trouble || LOST);
  }

  // A guest's page always asks, which tells the host that the guest is still there.
  async #beat() {
    const { seats, studying, over, revision } = this.state;
    const quiet = (studying || over) && !seats.some(({ guest }) => guest);
    if (this.#asking || !(this.where.token || this.trouble || (document.hidden && !quiet))) return;
    this.#asking = true;
    try {
      const since = this.trouble ? null : revision;
      const given = { ...this.where, territory: this.#territory, since };
      const state = await call("GET games/{name}", given, AbortSignal.timeout(10_000));
      if (state) this.#take(state);
      if (this.#source?.readyState === EventSource.CLOSED) this.#listen();
    } catch (error) {
      this.#fail(error instanceof Refusal ? `Sorry: ${error.message}.` : LOST);
    } finally {
      this.#asking = false;
    }
  }

  /** @param {Api.GameState} state */
  #take(state) {
    const [before, troubled] = [this.state, this.trouble];
    if (this.#signal.aborted || (state.revision < before.revision && !troubled)) return;
    [this.state, this.arrived, this.trouble] = [state, performance.now(), ""];
    const same = state.revision === before.revision && !state.explanation === !before.explanation;
    if (troubled || !same) this.#onChange(before);
  }

  /** @param {string} trouble */
  #fail(trouble) {
    if (this.#signal.aborted || trouble === this.trouble) return;
    this.trouble = trouble;
    this.#onChange(this.state);
  }
}
