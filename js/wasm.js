// Calls the C library. The offsets here are those of the structs in blokus_fast.h.

export class InvalidMoveError extends Error {
  name = "InvalidMoveError";
}

export class IllegalMoveError extends Error {
  name = "IllegalMoveError";

  /** @param {string} message @param {string} code */
  constructor(message, code) {
    super(message);
    this.code = code;
  }
}

/** @typedef {{status: number, message: string, code: string}} Failure */

const STATUS = { badArgument: 1, invalidMove: 2, illegalMove: 3 };
export const MOVE_BYTES = 88;

/** The error for a failed call, on either thread. @param {Failure} failure */
export function errorOf({ status, message, code }) {
  const error =
    status === STATUS.illegalMove
      ? new IllegalMoveError(message, code)
      : new (
          { [STATUS.badArgument]: RangeError, [STATUS.invalidMove]: InvalidMoveError }[status] ??
          Error
        )(message);
  return Object.defineProperty(error, "failure", { value: { status, message, code } });
}

export class Library {
  /** @type {Record<string, any>} */
  exports = {};
  /** Memory to free when the present `scoped` ends. @type {number[]} */
  #held = [];

  /** What the module asks of its system. @returns {WebAssembly.Imports} */
  imports() {
    const unsupported = () => 52;
    return {
      env: { emscripten_notify_memory_growth() {} },
      wasi_snapshot_preview1: new Proxy(
        /** @type {Record<string, Function>} */ ({
          /** @param {number} _clock @param {bigint} _precision @param {number} at */
          clock_time_get: (_clock, _precision, at) => {
            this.view.setBigUint64(at, BigInt(Math.round(performance.now() * 1e6)), true);
            return 0;
          },
          /** @param {number} at @param {number} size */
          random_get: (at, size) => {
            crypto.getRandomValues(this.bytes(at, size));
            return 0;
          },
        }),
        { get: (known, name) => known[String(name)] ?? unsupported },
      ),
    };
  }

  /** @param {WebAssembly.Instance} instance */
  start(instance) {
    this.exports = instance.exports;
    this.exports._initialize();
    return this;
  }

  get view() {
    return new DataView(this.exports.memory.buffer);
  }

  /** @param {number} at @param {number} [size] */
  bytes(at, size) {
    return new Uint8Array(this.exports.memory.buffer, at >>> 0, size);
  }

  /** @param {number} at @param {number} count */
  ints(at, count) {
    return Array.from(new Int32Array(this.exports.memory.buffer, at, count));
  }

  /** @param {number} at */
  text(at) {
    return new TextDecoder().decode(this.bytes(at, this.bytes(at).indexOf(0)));
  }

  /** The names that a function gives for 0, 1, and so on. @param {string} list */
  names(list) {
    const names = [];
    const next = () => this.exports[list](names.length);
    while (next()) names.push(this.text(next()));
    return names;
  }

  /** Frees what `work` has put in memory. @template T @param {() => T} work */
  scoped(work) {
    const before = this.#held.length;
    try {
      return work();
    } finally {
      for (const at of this.#held.splice(before)) this.exports.free(at);
    }
  }

  /** So many zeros, a text or bytes. @param {number | string | Uint8Array} content @returns {number} */
  put(content) {
    if (typeof content === "string") {
      // A zero would cut the text short, and it might then be misread.
      return this.put(new TextEncoder().encode(`${content.replaceAll("\0", "\ufffd")}\0`));
    }
    const size = typeof content === "number" ? content : content.length;
    const at = this.exports.malloc(size + 1);
    if (!at) throw new Error("out of memory");
    this.#held.push(at);
    if (typeof content === "number") this.bytes(at, size).fill(0);
    else this.bytes(at, size).set(content);
    return at;
  }

  /** Calls bf_NAME, and throws if it fails. @param {string} name @param {any[]} given */
  call(name, ...given) {
    const status = this.scoped(() =>
      this.exports[`bf_${name}`](
        ...given.map((value) =>
          typeof value === "string" || value instanceof Uint8Array ? this.put(value) : value,
        ),
      ),
    );
    if (!status) return;
    const [message, code] = ["bf_error", "bf_broken_rule"].map((f) => this.text(this.exports[f]()));
    throw errorOf({ status, message, code });
  }

  /**
   * Calls a function whose last argument points to its result, and reads that.
   * @template T @param {number} size @param {(at: number) => T} read @param {string} name
   * @param {any[]} given
   */
  result(size, read, name, ...given) {
    return this.scoped(() => {
      const at = this.put(size);
      this.call(name, ...given, at);
      return read(at);
    });
  }

  /** A handle, or another 32-bit result. @param {string} name @param {any[]} given */
  word(name, ...given) {
    return this.result(4, (at) => this.view.getUint32(at, true), name, ...given);
  }

  /**
   * Calls a function that fills a list, and reads each item.
   * @template T @param {number} size @param {(at: number) => T} read @param {string} name
   * @param {any[]} given
   */
  list(size, read, name, ...given) {
    return this.scoped(() => {
      const length = this.word(name, ...given, 0, 0);
      const first = this.put(length * size);
      this.word(name, ...given, first, length);
      return Array.from({ length }, (_, i) => read(first + i * size));
    });
  }

  /** A bf_move as plain values. @param {number} at */
  move = (at) => {
    const [color, piece, orientation, rotation, flipped, size, ...xy] = this.ints(at, 16);
    const cells = Array.from({ length: size }, (_, i) => [xy[2 * i], xy[2 * i + 1]]);
    return { color, piece, orientation, rotation, flipped, cells, text: this.text(at + 64) };
  };
}
