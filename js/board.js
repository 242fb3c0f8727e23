// Boards and moves. index.d.ts describes them.
import { IllegalMoveError, MOVE_BYTES } from "./wasm.js";

/** @import { Library } from "./wasm.js" */
/** @typedef {ReturnType<Library["move"]>} RawMove */

const COLORS = Object.freeze(["blue", "yellow", "red", "green"]);
const NONE = -1;
const PIECE_COUNT = 21;
// The library holds only the boards last used, and makes the others again, so none needs freeing.
const HELD_BOARDS = 64;

/** @param {string} what @param {unknown} value @param {readonly unknown[]} choices */
function indexIn(what, value, choices) {
  if (choices.includes(value)) return choices.indexOf(value);
  throw new RangeError(
    `unknown ${what} ${JSON.stringify(value)}: choose from ${choices.join(", ")}`,
  );
}

/** @param {string} what @param {any} value @returns {number} */
export function whole(what, value, low = -1000, high = 1000) {
  if (Number.isInteger(value) && value >= low && value <= high) return value;
  throw new RangeError(`${what} must be a whole number from ${low} to ${high}, not ${value}`);
}

/** @param {unknown} value */
const colorIndex = (value) =>
  typeof value === "string" ? indexIn("colour", value, COLORS) : whole("colour", value, 0, 3);

class Move {
  /** @param {object} fields */
  constructor(fields) {
    this.text = "";
    Object.freeze(Object.assign(this, fields));
  }

  toString() {
    return this.text;
  }
}

/** The classes and tables that need the loaded library. @param {Library} library */
export function boardsOf(library) {
  const pieceNames = library.names("bf_piece_name");
  const variants = Object.freeze(library.names("bf_variant_name"));
  /** @type {Map<Board, number>} */
  const held = new Map();
  /** @param {string} name @param {any[]} given */
  const rawMove = (name, ...given) => library.result(MOVE_BYTES, library.move, name, ...given);

  /** What an engine needs of a board. @type {(board: Board) => any} */
  let describe = () => {};

  class Board {
    #start;
    #top;
    /** @type {string[]} */
    #moves = [];

    /** @param {string} text @param {{scoring?: string, start?: string, rowZero?: string}} options */
    constructor(text = "classic", { scoring, start, rowZero = "bottom" } = {}) {
      if (typeof text !== "string") throw new TypeError("give a variant or a position text");
      this.#start = [text, scoring, start].filter((field) => field !== undefined).join(":");
      this.#top = indexIn("rowZero", rowZero, ["bottom", "top"]);
      this.#hold();
    }

    /** @param {ArrayLike<ArrayLike<number | null>>} rows @param {any} options */
    static fromArray(rows, { variant, scoring, start, turn, rowZero } = {}) {
      const grid = Array.from(rows, (row) => Array.from(row));
      const empty = new Board(variant ?? (grid.length === 14 ? "duo" : "classic"), {
        scoring,
        start,
        rowZero,
      });
      const { size } = empty;
      if (grid.length !== size || grid.some((row) => row.length !== size)) {
        throw new RangeError(`${empty.variant} has ${size} rows of ${size} squares`);
      }
      const squares = grid.flat().map((color) => whole("a square", color ?? NONE, NONE, 3));
      const given = [Uint8Array.from(squares), squares.length, empty.#top];
      const mover = turn === undefined ? NONE : colorIndex(turn);
      const handle = library.word("board_from_squares", empty.#start, ...given, mover);
      try {
        return new Board(textOf(handle), { rowZero });
      } finally {
        library.exports.bf_board_free(handle);
      }
    }

    static {
      describe = (board) => {
        if (!(board instanceof Board)) throw new TypeError("the board must be a Board");
        const copy = board.copy();
        const { variant, sides, colors } = copy.#state();
        return {
          ...{ variant, sides, colors, start: copy.#start, history: copy.#moves },
          toMove: (/** @type {RawMove} */ raw) => copy.#move(raw),
          toText: (/** @type {unknown} */ move) => copy.#text(move),
        };
      };
    }

    #hold() {
      let handle = held.get(this);
      if (!handle) {
        handle = library.word("board_new", this.#start);
        for (const move of this.#moves) library.call("board_push", handle, move);
      }
      held.delete(this);
      for (const [board, old] of held) {
        if (held.size < HELD_BOARDS) break;
        library.exports.bf_board_free(old);
        held.delete(board);
      }
      held.set(this, handle);
      return handle;
    }

    #state() {
      const all = library.result(448, (at) => library.ints(at, 112), "board_state", this.#hold());
      const [variant, size, colors, sides, over, turn, player, side] = all;
      return { variant, size, colors, sides, over, turn, player, side, all };
    }

    /** Between the library's rows and this board's; it works both ways. @param {number[][]} cells */
    #turned(cells, size = this.#top && this.size) {
      return cells.map(([x, y]) => [x, this.#top ? size - 1 - y : y]);
    }

    /** @param {RawMove} raw @param {number} [size] */
    #move(raw, size) {
      const cells = this.#turned(raw.cells, size);
      const [x, y] = [0, 1].map((axis) => Math.min(...cells.map((cell) => cell[axis])));
      const named = { color: COLORS[raw.color] ?? null, piece: pieceNames[raw.piece] };
      return new Move({ ...raw, ...named, flipped: raw.flipped !== 0, cells, x, y });
    }

    /** @param {string} name @param {any[]} given */
    #moveList(name, ...given) {
      const { size } = this;
      const raws = library.list(MOVE_BYTES, library.move, name, this.#hold(), ...given);
      return raws.map((raw) => this.#move(raw, size));
    }

    /** @param {any} move @returns {RawMove} */
    #raw(move) {
      const text = typeof move === "string" ? move : move instanceof Move ? move.text : undefined;
      if (text !== undefined) return rawMove("move_from_text", text);
      if (move?.piece !== undefined && move.x !== undefined) {
        const { piece, rotation = 0, flipped = false } = move;
        const pose = [indexIn("piece", piece, pieceNames), whole("rotation", rotation), +!!flipped];
        const height = rawMove("move_from_piece", ...pose, 0, 0).cells.at(-1)?.[1] ?? 0;
        const y = this.#top ? this.size - 1 - height - whole("y", move.y) : whole("y", move.y);
        return rawMove("move_from_piece", ...pose, whole("x", move.x), y);
      }
      const cells = move?.cells ?? move;
      if (!Array.isArray(cells) || !cells.every((cell) => cell?.length === 2)) {
        throw new TypeError("a move must be a Move, its text, its cells, or {piece, x, y}");
      }
      const checked = cells.map(([x, y]) => [whole("x", x), whole("y", y)]);
      const numbers = Int32Array.from(this.#turned(checked).flat());
      return rawMove("move_from_cells", new Uint8Array(numbers.buffer), cells.length);
    }

    /** @param {unknown} move */
    #text(move) {
      return this.#raw(move).text;
    }

    /** @param {unknown} color */
    #color(color) {
      if (color === undefined) return NONE;
      return whole("colour", colorIndex(color), 0, this.#state().colors - 1);
    }

    get variant() {
      return variants[this.#state().variant];
    }

    get size() {
      return this.#state().size;
    }

    get colors() {
      return COLORS.slice(0, this.#state().colors);
    }

    get starts() {
      const { all, colors } = this.#state();
      return this.#turned(
        Array.from({ length: colors }, (_, i) => all.slice(20 + 2 * i, 22 + 2 * i)),
      );
    }

    get turn() {
      return COLORS[this.#state().turn] ?? null;
    }

    get player() {
      return this.isGameOver() ? null : this.#state().player;
    }

    get side() {
      return this.isGameOver() ? null : this.#state().side;
    }

    get history() {
      return this.#moveList("board_history");
    }

    get setup() {
      return this.#moveList("board_setup");
    }

    /** @param {unknown} move */
    push(move) {
      const raw = { ...this.#raw(move), color: this.#state().turn };
      library.call("board_push", this.#hold(), raw.text);
      this.#moves.push(raw.text);
      return this.#move(raw);
    }

    pop() {
      library.call("board_pop", this.#hold());
      return this.#move({ ...this.#raw(this.#moves.pop()), color: this.#state().turn });
    }

    /** @param {unknown} move */
    move(move) {
      return this.#move(this.#raw(move));
    }

    /** @param {{color?: unknown, piece?: string}} options */
    legalMoves({ color, piece } = {}) {
      const moves = this.#moveList("board_legal_moves", this.#color(color));
      if (piece === undefined) return moves;
      indexIn("piece", piece, pieceNames);
      return moves.filter((/** @type {any} */ move) => move.piece === piece);
    }

    /** @param {unknown} move @param {unknown} [color] */
    whyIllegal(move, color) {
      try {
        library.call("board_check", this.#hold(), this.#color(color), this.#text(move));
        return null;
      } catch (error) {
        if (!(error instanceof IllegalMoveError)) throw error;
        return { code: error.code, message: error.message.replace(/^.*: /, "") };
      }
    }

    /** @param {unknown} [color] */
    piecesLeft(color) {
      const { all, turn } = this.#state();
      const index = color === undefined ? turn : this.#color(color);
      if (index === NONE) return [];
      const counts = all.slice(28 + PIECE_COUNT * index);
      return pieceNames.flatMap((name, piece) => Array(counts[piece]).fill(name));
    }

    isGameOver() {
      return this.#state().over !== 0;
    }

    scores() {
      const { all, colors } = this.#state();
      return all.slice(8, 8 + colors);
    }

    sideScores() {
      const { all, sides } = this.#state();
      return all.slice(12, 12 + sides);
    }

    winners() {
      const { all } = this.#state();
      return [0, 1, 2, 3].filter((side) => all[16 + side]);
    }

    /** @param {{rowZero?: string}} options */
    toArray({ rowZero } = {}) {
      const top =
        rowZero === undefined ? this.#top : indexIn("rowZero", rowZero, ["bottom", "top"]);
      const [{ size }, handle] = [this, this.#hold()];
      const read = (/** @type {number} */ at) => library.view.getInt8(at);
      const squares = library.list(1, read, "board_squares", handle, top);
      return Array.from({ length: size }, (_, y) => squares.slice(y * size, (y + 1) * size));
    }

    toText() {
      return textOf(this.#hold());
    }

    toString() {
      return this.toText();
    }

    copy() {
      const copy = new Board(this.#start, { rowZero: this.#top ? "top" : "bottom" });
      library.exports.bf_board_free(held.get(copy));
      held.delete(copy);
      held.set(copy, library.word("board_copy", this.#hold()));
      copy.#moves = [...this.#moves];
      return copy;
    }

    /** @param {number} depth */
    perft(depth) {
      const read = (/** @type {number} */ at) => Number(library.view.getBigUint64(at, true));
      return library.result(8, read, "board_perft", this.#hold(), whole("depth", depth, 0, 84));
    }
  }

  /** @param {number} handle */
  function textOf(handle) {
    const read = (/** @type {number} */ at) => library.view.getUint8(at);
    return String.fromCharCode(...library.list(1, read, "board_text", handle).slice(0, -1));
  }

  const pieces = pieceNames.map((name, index) => {
    /** @param {{rotation?: number, flipped?: boolean, rowZero?: string}} pose */
    const cells = ({ rotation = 0, flipped = false, rowZero = "bottom" } = {}) => {
      const found = rawMove(
        "move_from_piece",
        index,
        whole("rotation", rotation),
        +!!flipped,
        0,
        0,
      ).cells;
      const height = found.at(-1)?.[1] ?? 0;
      return indexIn("rowZero", rowZero, ["bottom", "top"])
        ? found.map(([x, y]) => [x, height - y])
        : found;
    };
    return Object.freeze({ name, size: cells().length, cells });
  });

  return { Board, describe, variants, pieces: Object.freeze(pieces) };
}
