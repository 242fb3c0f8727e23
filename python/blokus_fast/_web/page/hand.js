// The piece that is held over the board. It knows no rules: `options` come from the server.
import { cellsOf, squareOf } from "../pictures/board.js";

const SNAP_DISTANCE = 1.3;

const ordered = (cells) => cells.toSorted((a, b) => a[1] - b[1] || a[0] - b[0]);
const textOf = (cells) => ordered(cells).map(squareOf).join(",");
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const from = ([left, bottom], cells) => cells.map(([x, y]) => [x - left, y - bottom]);
const shapeOf = (cells) => from(ordered(cells)[0], ordered(cells)).join(" ");
const mean = (cells) => [0, 1].map((i) => cells.reduce((sum, c) => sum + c[i], 0) / cells.length);
const nearest = (items, gap) => items.toSorted((a, b) => gap(a) - gap(b))[0];

export class Hand {
  piece = null;
  cells = [];
  /** {color, legal, obstacles, otherwise}. Without `legal`, only obstacles count. */
  options = null;
  #size;
  #point; // Where the piece's middle is wanted.

  constructor(size) {
    this.#size = size;
    this.#point = [size / 2, size / 2];
  }

  get move() {
    return textOf(this.cells);
  }

  /** Takes a piece to its nearest legal place, turning it only if it must. */
  pick(piece, cells) {
    this.piece = piece;
    this.cells = cells;
    const places = this.#places();
    const alike = this.#alike();
    if (places.length) this.hold(piece, this.#nearest(alike.length ? alike : places));
    else this.moveTo(this.#point);
  }

  hold(piece, cells) {
    this.piece = piece;
    this.cells = cells;
    this.#point = mean(cells);
  }

  drop() {
    this.piece = null;
    this.cells = [];
  }

  /** Brings the piece's middle to a point, or to a legal place close by. */
  moveTo(point, snap = true) {
    this.#point = point;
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

  shift(dx, dy) {
    this.moveTo(from([-dx, -dy], [mean(this.cells)])[0], false);
    this.#point = mean(this.cells);
  }

  /** `turn` maps each cell to its image. */
  transform(turn) {
    this.cells = this.cells.map(turn);
    this.moveTo(this.#point);
  }

  /** Goes to another legal place; from anywhere else, to the nearest. */
  nextPlace(step) {
    const places = this.#places().sort((a, b) => mean(a)[0] - mean(b)[0]);
    const index = places.map(textOf).indexOf(this.move);
    if (!places.length) return;
    this.hold(
      this.piece,
      index < 0 ? this.#nearest(places) : places.at((index + step) % places.length),
    );
  }

  /** Whether the piece fits, and if not, why and on which cells. */
  judge() {
    const { legal, obstacles, otherwise, color } = this.options;
    const blocking = (cell) =>
      Object.keys(obstacles).find((reason) => obstacles[reason].includes(squareOf(cell)));
    const clashes = this.cells.filter(blocking);
    const fits = legal ? (legal[this.piece] ?? []).includes(this.move) : !clashes.length;
    let reason = clashes.length ? `${squareOf(clashes[0])} ${blocking(clashes[0])}` : otherwise;
    if (legal && !legal[this.piece]) reason = "it has no place on the board at present";
    return { cells: this.cells, color, fits, clashes, reason };
  }

  #places() {
    return (this.options.legal?.[this.piece] ?? []).map(cellsOf);
  }

  #alike() {
    const shape = shapeOf(this.cells);
    return this.#places().filter((cells) => shapeOf(cells) === shape);
  }

  #nearest(places) {
    return nearest(places, (cells) => distance(mean(cells), this.#point));
  }
}
