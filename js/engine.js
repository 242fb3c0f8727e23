// The engine, as the page sees it. index.d.ts describes it, and worker.js does its work.
import { whole } from "./board.js";
import { startWorker } from "./host.js";
import { errorOf } from "./wasm.js";

/** @param {string} what @param {unknown} value */
function checkNumber(what, value, positive = false) {
  if (value === undefined || (typeof value === "number" && !(positive && value <= 0))) return;
  throw new RangeError(
    `${what} must be a ${positive ? "positive " : ""}number, not ${JSON.stringify(value)}`,
  );
}

/** The limits in the form that a worker takes. @param {any} options @param {any} board */
function limitsOf({ time, nodes, level, clock, moves, top, signal, interval, ...unknown }, board) {
  for (const name in unknown) throw new TypeError(`unknown option ${JSON.stringify(name)}`);
  checkNumber("time", time, true);
  checkNumber("level", level);
  if (nodes !== undefined) whole("nodes", nodes, 1, Number.MAX_SAFE_INTEGER);
  if (clock !== undefined) {
    checkNumber("a clock's remaining time", clock.remaining ?? null);
    checkNumber("a clock's increment", clock.increment);
    if (clock.movesToGo !== undefined) whole("movesToGo", clock.movesToGo, 1, 1e9);
  }
  if (moves !== undefined && !(Array.isArray(moves) && moves.length)) {
    throw new TypeError("moves must be a list of at least one move");
  }
  return { time, nodes, level, clock, moves: moves?.map(board.toText) };
}

/** @param {any} found @param {any} board */
function analysisOf({ candidates, ...effort }, board) {
  const convert = (/** @type {any} */ candidate) => {
    const line = candidate.line.map((/** @type {any} */ raw) => board.toMove(raw));
    const winChances = candidate.winChances.slice(0, board.sides);
    return {
      ...candidate,
      move: line[0],
      line,
      winChances,
      scores: candidate.scores.slice(0, board.colors),
    };
  };
  return { ...effort, candidates: candidates.map(convert) };
}

/**
 * @param {WebAssembly.Module} module @param {(board: any) => any} describe
 * @param {(variant: number) => Promise<Uint8Array | null>} networkFor
 */
export function engineOf(module, describe, networkFor) {
  return class Engine {
    #settings;
    #ownNetwork;
    /** @type {ReturnType<typeof startWorker> | null} */
    #worker = null;
    /** The network that the worker has. @type {Uint8Array | null} */
    #sent = null;
    /** Of the search under way. @type {AbortController | null} */
    #running = null;
    /** @type {{id: number, resolve: Function, reject: Function} | null} */
    #waiting = null;
    #requests = 0;
    #closed = false;

    /** @param {any} options */
    constructor({ seed, memory = 256, book = true, network, ...unknown } = {}) {
      for (const name in unknown) throw new TypeError(`unknown option ${JSON.stringify(name)}`);
      if (network !== undefined && !(network instanceof Uint8Array)) {
        throw new TypeError("network must be the bytes of a .blknet file, as a Uint8Array");
      }
      if (seed !== undefined && typeof seed !== "bigint") whole("seed", seed, -(2 ** 53), 2 ** 53);
      const bits = seed === undefined ? seed : BigInt.asUintN(64, BigInt(seed));
      this.#settings = { module, memory: whole("memory", memory, 4, 2 ** 20), book, seed: bits };
      this.#ownNetwork = network;
    }

    /** @param {any} board @param {any} options */
    play(board, options = {}) {
      return this.#once("play", board, options, (raw, asked) => asked.toMove(raw));
    }

    /** @param {any} board @param {any} options */
    analyse(board, options = {}) {
      return this.#once("analyse", board, options, analysisOf);
    }

    /** @param {any} board @param {any} options */
    signature(board, { nodes = 4000 } = {}) {
      return this.#once("signature", board, { nodes }, (hash) =>
        hash.toString(16).padStart(8, "0"),
      );
    }

    /** @param {any} board @param {any} options */
    analysis(board, options = {}) {
      const [asked, seconds] = [describe(board), options.interval ?? 0.1];
      checkNumber("interval", seconds, true);
      return this.#watch(asked, options, seconds);
    }

    stop() {
      this.#running?.abort();
    }

    close() {
      this.#closed = true;
      this.stop();
      this.#endWorker();
    }

    /** @param {string} task @param {any} board @param {any} options @param {(result: any, asked: any) => any} read */
    async #once(task, board, options, read) {
      const asked = describe(board);
      const { signal, release } = this.#claim(options.signal);
      // The worker reads no message while it searches, so only its end can stop it.
      signal.addEventListener("abort", () => this.#waiting && this.#endWorker());
      try {
        return read(await this.#ask(task, asked, options, signal), asked);
      } finally {
        release();
      }
    }

    /** @param {any} asked @param {any} options @param {number} seconds */
    async *#watch(asked, options, seconds) {
      if (options.signal?.aborted) return;
      const { signal, release } = this.#claim(options.signal);
      try {
        await this.#ask("watch", asked, options, signal);
        for (let found = null; !found?.finished; ) {
          found = analysisOf(await this.#request({ task: "deepen", seconds }, signal), asked);
          yield found;
        }
      } catch (error) {
        if (!signal.aborted) throw error;
      } finally {
        release();
      }
    }

    /** @param {AbortSignal | undefined} given */
    #claim(given) {
      if (this.#closed) throw new Error("this engine is closed");
      given?.throwIfAborted();
      if (this.#running && !this.#running.signal.aborted) {
        throw new Error("this engine is already searching: stop it, or give each game its own");
      }
      const running = new AbortController();
      const pass = () => running.abort(given?.reason);
      given?.addEventListener("abort", pass);
      this.#running = running;
      const release = () => {
        given?.removeEventListener("abort", pass);
        if (this.#running === running) this.#running = null;
      };
      return { signal: running.signal, release };
    }

    /** @param {string} task @param {any} asked @param {any} options @param {AbortSignal} signal */
    async #ask(task, asked, options, signal) {
      const [limits, top] = [limitsOf(options, asked), whole("top", options.top ?? 5, 1, 1e9)];
      const network = this.#ownNetwork ?? (await orAborted(networkFor(asked.variant), signal));
      const { start, history } = asked;
      // A network is for one variant, so the engine of a puzzle must start without one.
      if (!network && this.#sent) this.#endWorker();
      const request = { task, settings: this.#settings, start, history, limits, top };
      const result = await this.#request(
        { ...request, network: network === this.#sent ? null : network },
        signal,
      );
      this.#sent = network;
      return result;
    }

    /** @param {{task: string, [field: string]: any}} request @param {AbortSignal} signal */
    async #request(request, signal) {
      signal.throwIfAborted();
      if (request.network) this.#sent = null;
      const id = ++this.#requests;
      const answer = new Promise((resolve, reject) => {
        this.#waiting = { id, resolve, reject };
      });
      this.#worker ??= startWorker(
        ({ id, result, failure }) => {
          if (!this.#waiting || id !== this.#waiting.id) return;
          if (failure) this.#waiting.reject(errorOf(failure));
          else this.#waiting.resolve(result);
        },
        (error) => {
          this.#waiting?.reject(error);
          this.#endWorker();
        },
      );
      this.#worker.hold(true);
      this.#worker.post({ ...request, id });
      try {
        return await orAborted(answer, signal);
      } finally {
        if (this.#waiting?.id === id) {
          this.#waiting = null;
          this.#worker?.hold(false);
        }
      }
    }

    #endWorker() {
      this.#worker?.end();
      this.#worker = this.#sent = null;
    }
  };
}

/** @template T @param {Promise<T>} promise @param {AbortSignal} signal @returns {Promise<T>} */
function orAborted(promise, signal) {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    signal.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
