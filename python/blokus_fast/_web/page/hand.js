// The piece that is held over the board. It knows no rules: `options` come from the server.
import { cellsOf, squareOf } from "../../pictures/web/board.js";

/** @import { Cell } from "../../pictures/web/board.js" */

/**
 * @typedef {Pick<Api.Options, "color" | "obstacles"> & Partial<Api.Options>} Options
 * Without `legal`, only obstacles count.
 */

const SNAP_DISTANCE = 1.3;

/** @param {Cell[]} cells */
const ordered = (cells) => cells.toSorted((a, b) => a[1] - b[1] || a[0] - b[0]);
/** @param {Cell[]} cells */
const textOf = (cells) => ordered(cells).map(squareOf).join(",");
/** @type {(a: number[], b: number[]) => number} */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
/** @type {(origin: number[], cells: Cell[]) => Cell[]} */
const from = ([left, bottom], cells) => cells.map(([x, y]) => [x - left, y - bottom]);
/** @param {Cell[]} cells */
const shapeOf = (cells) => from(ordered(cells)[0], ordered(cells)).join(" ");
/** @param {Cell[]} cells */
const mean = (cells) => [0, 1].map((i) => cells.reduce((sum, c) => sum + c[i], 0) / cells.length);

export class Hand {
  /** Empty while none is held. */
  piece = "";
  /** @type {Cell[]} */
  cells = [];
  /** @type {Options | null} */
  options = null;
  #size;

  /** @param {number} size */
  constructor(size) {
    this.#size = size;
    /** @type {number[]} Where the piece's middle is wanted. */
    this.point = [size / 2, size / 2];
  }

  get move() {
    return textOf(this.cells);
  }

  /**
   * Takes a piece to its nearest legal place, turning it only if it must.
   * @param {string} piece
   * @param {Cell[]} cells
   */
  pick(piece, cells) {
    this.piece = piece;
    this.cells = cells;
    const place = this.#nearest(this.#alike()) ?? this.#nearest(this.#places());
    if (place) this.hold(piece, place);
    else this.moveTo(this.point);
  }

  /**
   * @param {string} piece
   * @param {Cell[]} cells
   */
  hold(piece, cells) {
    this.piece = piece;
    this.cells = cells;
    this.point = mean(cells);
  }

  drop() {
    this.piece = "";
    this.cells = [];
  }

  /**
   * Brings the piece's middle to a point, or to a legal place close by.
   * @param {number[]} point
   */
  moveTo(point, snap = true) {
    this.point = point;
    const place = snap && this.#nearest(this.#alike());
    if (place && distance(mean(place), point) <= SNAP_DISTANCE) {
      this.cells = place;
      return;
    }
    const shift = mean(this.cells).map((middle, axis) => {
      const values = this.cells.map((cell) => cell[axis]);
      const [least, most] = [Math.max(...values) - this.#size + 1, Math.min(...values)];
      return Math.max(least, Math.min(most, Math.round(middle - point[axis])));
    });
    this.cells = from(shift, this.cells);
  }

  /** @param {Cell} step */
  shift([dx, dy]) {
    const [x, y] = mean(this.cells);
    this.moveTo([x + dx, y + dy], false);
    this.point = mean(this.cells);
  }

  /** @param {(cell: Cell) => Cell} turn */
  transform(turn) {
    this.cells = this.cells.map((cell) => turn(cell));
    this.moveTo(this.point);
  }

  /**
   * Goes to another legal place; from anywhere else, to the nearest.
   * @param {number} step
   */
  nextPlace(step) {
    const places = this.#places().sort((a, b) => mean(a)[0] - mean(b)[0]);
    const index = places.map(textOf).indexOf(this.move);
    const place = index < 0 ? this.#nearest(places) : places.at((index + step) % places.length);
    if (place) this.hold(this.piece, place);
  }

  /** Whether the piece fits, and if not, why and on which cells. Null if none is held. */
  judge() {
    if (!(this.piece && this.options)) return null;
    const { legal, obstacles, otherwise, color } = this.options;
    /** @param {Cell} cell */
    const blocking = (cell) =>
      Object.keys(obstacles).find((reason) => obstacles[reason].includes(squareOf(cell)));
    const clashes = this.cells.filter(blocking);
    const fits = legal ? (legal[this.piece] ?? []).includes(this.move) : !clashes.length;
    let reason = clashes.length ? `${squareOf(clashes[0])} ${blocking(clashes[0])}` : otherwise;
    if (legal && !legal[this.piece]) reason = "it has no place on the board at present";
    return { cells: this.cells, color, fits, clashes, reason };
  }

  #places() {
    return (this.options?.legal?.[this.piece] ?? []).map(cellsOf);
  }

  #alike() {
    const shape = shapeOf(this.cells);
    return this.#places().filter((cells) => shapeOf(cells) === shape);
  }

  /** @type {(places: Cell[][]) => Cell[] | undefined} */
  #nearest = (places) =>
    places.toSorted((a, b) => distance(mean(a), this.point) - distance(mean(b), this.point))[0];
}
