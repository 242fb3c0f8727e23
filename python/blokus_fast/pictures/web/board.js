// Draws boards and pieces as SVG. A cell is [x, y], with a1 at [0, 0]. It imports nothing, so that
// any page can take it with board.css alone.

/**
 * @typedef {[number, number]} Cell
 * @typedef {{color: string, move: string, piece?: string}} Placed
 * @typedef {{color?: string | null, squares: string[]}} Area One without a colour is grey.
 * @typedef {{move: string, text: string, kind?: string}} Badge
 * @typedef {{cells: Cell[], color: string, fits: boolean, clashes: Cell[]}} Ghost
 *
 * @typedef {object} Scene
 * @property {Placed[]} [pieces]
 * @property {Placed[]} [last] Framed.
 * @property {Placed[]} [candidates] Outlined with dashes.
 * @property {Placed[]} [phantoms] Pieces that are not there, drawn pale.
 * @property {Area[]} [starts]
 * @property {Area[]} [corners]
 * @property {Area[]} [tints]
 * @property {Area[]} [crosses]
 * @property {Area[]} [gates] Ringed: the squares that a reason turns on.
 * @property {Badge[]} [numbers] In the middle of a move.
 * @property {Badge[]} [badges] On its upper right corner. `kind` is a class.
 */

/**
 * Each colour's squares carry their own emblem, for those who cannot tell the hues apart.
 * @type {Record<string, string>}
 */
const EMBLEMS = {
  blue: "m-.15 0a.15.15 0 1 0 .3 0a.15.15 0 1 0-.3 0z",
  yellow: "m0-.17l.17.3h-.34z",
  red: "m-.13-.13h.26v.26h-.26z",
  green: "m0-.19l.19.19l-.19.19l-.19-.19z",
};
const GAP = 0.06;
const MARGIN = 0.7;

/** @type {Record<string, Cell>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** @type {(square: string) => Cell} */
export const cellOf = (square) => [square.charCodeAt(0) - 97, Number(square.slice(1)) - 1];
/** @type {(cell: number[]) => string} */
export const squareOf = ([x, y]) => String.fromCharCode(97 + x) + (y + 1);
/** @type {(move: string) => Cell[]} */
export const cellsOf = (move) => move.split(",").map(cellOf);

/**
 * A cell after some clockwise quarter turns of a board whose last row is `far`.
 * @param {Cell} cell
 * @param {number} quarters
 * @returns {Cell}
 */
export function turned([x, y], quarters, far = 0) {
  return quarters & 3 ? turned([y, far - x], quarters - 1, far) : [x, y];
}

/**
 * @template {keyof SVGElementTagNameMap} Name
 * @param {Name} name
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(name, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  element.append(...children);
  return element;
}

/** @type {(cells: Cell[], x: number, y: number) => boolean} */
const holds = (cells, x, y) => cells.some((cell) => cell[0] === x && cell[1] === y);
/** @type {(x: number, y: number, width: number, height: number) => string} */
const box = (x, y, width, height) => `M${x} ${y}h${width}v${height}h${-width}z`;
/** @type {(kind: string, parts: string[]) => SVGElement} */
const path = (kind, parts) => svg("path", { class: kind, d: parts.join("") });

/** @typedef {(cells: Cell[], color?: string | null) => string[]} Pen */

/** @type {Pen} */
const emblems = (cells, color) =>
  color ? cells.map(([x, y]) => `M${x + 0.5} ${-y - 0.5}${EMBLEMS[color]}`) : [];
/** @type {Pen} */
const rings = (cells) => cells.map(([x, y]) => `M${x + 0.2} ${-y - 0.5}a.3.3 0 1 0 0-.001z`);
/** @type {Pen} */
const fills = (cells) => cells.map(([x, y]) => box(x, -y - 1, 1, 1));
/** @type {Pen} */
const crossed = (cells) => cells.map(([x, y]) => `M${x + 0.25} ${-y - 0.25}l.5-.5m0 .5l-.5-.5`);

/**
 * Row y runs from -y - 1 to -y, so that one drawing serves every board and tray.
 * @type {Pen}
 */
const body = (cells) =>
  cells.map(([x, y]) => {
    const [right, below] = [holds(cells, x + 1, y), holds(cells, x, y - 1)];
    const inner = 1 - 2 * GAP;
    const [wide, tall] = [inner + Number(right), inner + Number(below)];
    const [left, top] = [x + GAP, -y - 1 + GAP];
    if (right && below && holds(cells, x + 1, y - 1)) return box(left, top, wide, tall);
    return box(left, top, wide, inner) + box(left, top, inner, tall);
  });

/** @type {Pen} */
const outline = (cells) =>
  cells.flatMap(([x, y]) => [
    holds(cells, x, y + 1) ? "" : `M${x} ${-y - 1}h1`,
    holds(cells, x, y - 1) ? "" : `M${x} ${-y}h1`,
    holds(cells, x - 1, y) ? "" : `M${x} ${-y}v-1`,
    holds(cells, x + 1, y) ? "" : `M${x + 1} ${-y}v-1`,
  ]);

/** @type {(cells: Cell[], color: string, kind: string, ...more: Node[]) => SVGElement} */
function shape(cells, color, kind, ...more) {
  const parts = [path("body", body(cells)), path("emblem", emblems(cells, color)), ...more];
  return svg("g", { class: `${kind} ${color}` }, ...parts);
}

/**
 * A piece in the middle of five by five squares; or `tight`, with a square as large as the font.
 * @param {Cell[]} cells
 * @param {string} color
 */
export function piecePicture(cells, color, tight = false) {
  const [xs, ys] = [cells.map(([x]) => x), cells.map(([, y]) => -y - 1)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const [width, height] = [Math.max(...xs) + 1 - left, Math.max(...ys) + 1 - top];
  const picture = svg("svg", { "aria-hidden": "true" }, shape(cells, color, "piece"));
  const middle = `${left + width / 2 - 2.6} ${top + height / 2 - 2.6} 5.2 5.2`;
  picture.setAttribute("viewBox", tight ? `${left} ${top} ${width} ${height}` : middle);
  if (tight) picture.setAttribute("width", `${width}em`);
  if (tight) picture.setAttribute("height", `${height}em`);
  return picture;
}

/** @type {(kind: string, x: number, y: number, text: string) => SVGElement} */
const disc = (kind, x, y, text) =>
  svg(
    "g",
    { class: kind, transform: `translate(${x} ${y})` },
    svg("circle", { r: 0.39 }),
    svg("text", { y: 0.16 }, text),
  );

export class BoardView {
  #layers = { rim: svg("g"), marks: svg("g"), pieces: svg("g"), over: svg("g"), ghost: svg("g") };
  #cursor = svg("path", { class: "cursor" });
  /** @type {Map<string, SVGElement>} */
  #drawn = new Map();
  /**
   * What a screen reader explores, row by row from the upper left as it is shown.
   * @type {SVGRectElement[]}
   */
  #squares = [];
  #quarters = 0;
  /** @type {Cell | null} The square that has the keyboard's focus. */
  explored = null;

  /**
   * With a `caption` it is only a picture, without coordinates.
   * @param {HTMLElement} container
   * @param {number} size
   */
  constructor(container, size, caption = "") {
    const lines = [...Array(size + 1).keys()].map((i) => `M${i} 0v${-size}M0 ${-i}h${size}`);
    const margin = caption ? 0.1 : MARGIN;
    const span = size + margin + 0.1;
    const felt = [path("felt", [box(0, -size, size, size)]), path("lines", lines)];
    this.size = size;
    this.element = svg(
      "svg",
      { class: "board", viewBox: `${-margin} ${-size - 0.1} ${span} ${span}` },
      svg("g", { "aria-hidden": "true" }, ...felt, ...Object.values(this.#layers), this.#cursor),
    );
    this.element.setAttribute("role", caption ? "img" : "none");
    if (caption) this.element.setAttribute("aria-label", caption);
    else this.#addSquares(container);
    this.quarters = 0;
    container.replaceChildren(this.element);
  }

  /** How many clockwise quarter turns the board is shown with. `show` must follow a change. */
  get quarters() {
    return this.#quarters;
  }

  set quarters(quarters) {
    if (quarters === this.#quarters && this.#layers.rim.firstChild) return;
    this.#quarters = quarters;
    /** @type {(x: number, y: number, cell: Cell, letter: boolean) => SVGElement} */
    const label = (x, y, cell, letter) => {
      const name = squareOf(this.#real(cell));
      return svg("text", { class: "label", x, y }, letter ? name[0] : name.slice(1));
    };
    const labels = [...Array(this.#squares.length && this.size).keys()].flatMap((i) => [
      label(i + 0.5, 0.52, [i, 0], quarters % 2 === 0),
      label(-MARGIN / 2, -i - 0.36, [0, i], quarters % 2 === 1),
    ]);
    this.#layers.rim.replaceChildren(...labels);
  }

  /** @param {Scene} scene */
  show(scene) {
    /** @type {(kind: string, areas: Area[] | undefined, pen: Pen) => SVGElement[]} */
    const marks = (kind, areas = [], pen) =>
      areas.map(({ color, squares }) =>
        path(`${kind} ${color ?? "nobody"}`, pen(this.#shown(squares.map(cellOf)), color)),
      );
    /** @type {(move: string) => Cell[]} */
    const cells = (move) => this.#shown(cellsOf(move));
    /** @type {(kind: string, moves?: Placed[]) => SVGElement[]} */
    const outlines = (kind, moves = []) =>
      moves.map(({ color, move }) => path(`${kind} ${color}`, outline(cells(move))));
    /** @type {(badge: Badge) => SVGElement} */
    const number = ({ move, text }) => {
      const all = cells(move);
      /** @type {(cell: Cell) => number} */
      const spread = ([x, y]) => all.reduce((sum, c) => sum + Math.hypot(c[0] - x, c[1] - y), 0);
      const [x, y] = all.toSorted((a, b) => spread(a) - spread(b))[0];
      return disc("number", x + 0.5, -y - 0.5, text);
    };
    /** @type {(badge: Badge) => SVGElement} */
    const badge = ({ move, text, kind }) => {
      const [x, y] = cells(move).sort((a, b) => b[1] - a[1] || b[0] - a[0])[0];
      const most = this.size - 0.35;
      return disc(`badge ${kind}`, Math.min(x + 0.9, most), -Math.min(y + 0.9, most), text);
    };
    this.#layers.marks.replaceChildren(
      ...marks("tint", scene.tints, fills),
      ...marks("owner", scene.tints, emblems),
      ...marks("start", scene.starts, rings),
      ...marks("corner", scene.corners, emblems),
    );
    this.#showPieces(scene.pieces ?? []);
    this.#layers.over.replaceChildren(
      ...(scene.phantoms ?? []).map(({ color, move }) => shape(cells(move), color, "phantom")),
      ...outlines("edge", scene.phantoms),
      ...outlines("last", scene.last),
      ...outlines("candidate", scene.candidates),
      ...marks("cross", scene.crosses, crossed),
      ...marks("gate", scene.gates, rings),
      ...(scene.numbers ?? []).map(number),
      ...(scene.badges ?? []).map(badge),
    );
    this.#nameSquares(scene);
  }

  /** @param {Ghost | null} ghost The held piece. */
  showGhost(ghost) {
    this.#layers.ghost.replaceChildren();
    if (!ghost) return;
    const [cells, clashes] = [this.#shown(ghost.cells), this.#shown(ghost.clashes)];
    const extras = [path("edge", outline(cells)), path("clash", crossed(clashes))];
    const kind = ghost.fits ? "ghost fits" : "ghost";
    this.#layers.ghost.append(shape(cells, ghost.color, kind, ...extras));
  }

  /**
   * Where a pointer is, in cells. Whole numbers are the middles of squares.
   * @param {{clientX: number, clientY: number}} pointer
   */
  pointOf({ clientX, clientY }) {
    const matrix = this.element.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(matrix);
    return this.#real([x - 0.5, -y - 0.5]);
  }

  /** Gives the keyboard's focus to the square that last had it. */
  focus() {
    this.#squares.find((square) => square.tabIndex === 0)?.focus({ preventScroll: true });
  }

  /** @param {Cell[]} cells */
  #shown(cells) {
    return cells.map((cell) => turned(cell, this.#quarters, this.size - 1));
  }

  /** @param {Cell} cell */
  #real(cell) {
    return turned(cell, -this.#quarters, this.size - 1);
  }

  /** @type {(index: number) => Cell} */
  #place = (index) => [index % this.size, this.size - 1 - Math.floor(index / this.size)];

  /**
   * Pieces that stay are left alone, so that only a new one fades in.
   * @param {Placed[]} pieces
   */
  #showPieces(pieces) {
    const before = this.#drawn;
    this.#drawn = new Map();
    for (const { color, piece, move } of pieces) {
      const key = `${this.#quarters} ${color} ${move}`;
      let drawn = before.get(key);
      if (!drawn) {
        const title = svg("title", {}, `${color} ${piece}: ${move}`);
        drawn = shape(this.#shown(cellsOf(move)), color, "piece", title);
        this.#layers.pieces.append(drawn);
      }
      this.#drawn.set(key, drawn);
    }
    for (const [key, drawn] of before) if (!this.#drawn.has(key)) drawn.remove();
  }

  /** @param {HTMLElement} container */
  #addSquares(container) {
    const { size } = this;
    this.#squares = Array.from({ length: size * size }, (_, index) => {
      const [x, y] = this.#place(index);
      const tabindex = index ? -1 : 0;
      return svg("rect", { role: "gridcell", x, y: -y - 1, width: 1, height: 1, tabindex });
    });
    const rows = Array.from({ length: size }, (_, row) =>
      svg("g", { role: "row" }, ...this.#squares.slice(row * size, (row + 1) * size)),
    );
    const grid = svg("g", { class: "squares", role: "grid", "aria-label": "The board" }, ...rows);
    this.element.append(grid);
    // A click must not leave the focus here, where it would take the arrow keys.
    grid.addEventListener("mousedown", (event) => event.preventDefault());
    grid.addEventListener("keydown", (event) => this.#explore(event));
    // Chromium would make any part of the drawing that listens for these a stop for Tab.
    container.addEventListener("focusin", ({ target }) => this.#point(target));
    container.addEventListener("focusout", () => this.#point(null));
  }

  /** @param {EventTarget | null} target */
  #point(target) {
    const index = this.#squares.indexOf(/** @type {SVGRectElement} */ (target));
    this.explored = index < 0 ? null : this.#real(this.#place(index));
    this.#cursor.setAttribute("d", index < 0 ? "" : fills([this.#place(index)])[0]);
    if (index < 0) return;
    for (const square of this.#squares) square.tabIndex = square === target ? 0 : -1;
  }

  /** @param {KeyboardEvent} event */
  #explore(event) {
    const far = this.size - 1;
    const [dx, dy] = ARROWS[event.key] ?? { Home: [-far, 0], End: [far, 0] }[event.key] ?? [0, 0];
    if (!(dx || dy) || event.altKey || this.#layers.ghost.firstChild) return;
    event.preventDefault();
    const [x, y] = this.#place(this.#squares.indexOf(/** @type {SVGRectElement} */ (event.target)));
    const [column, row] = [x + dx, far - y - dy].map((i) => Math.max(0, Math.min(far, i)));
    this.#squares[row * this.size + column].focus({ preventScroll: true });
  }

  /** @param {Scene} scene */
  #nameSquares(scene) {
    /** @type {Map<string, string>} */
    const names = new Map();
    /** @type {(squares: string[], words: string) => void} */
    const add = (squares, words) => {
      for (const s of squares) names.set(s, `${names.get(s) ?? "empty"}, ${words}`);
    };
    for (const { color, squares } of scene.starts ?? []) add(squares, `${color ?? "a"} start`);
    for (const { color, squares } of scene.corners ?? []) add(squares, `open corner for ${color}`);
    for (const { color, squares } of scene.tints ?? []) add(squares, `shaded ${color ?? "grey"}`);
    for (const { color, piece, move } of scene.pieces ?? []) {
      for (const square of move.split(",")) names.set(square, `${color} ${piece}`);
    }
    for (const { move } of scene.last ?? []) add(move.split(","), "just played");
    for (const { move } of scene.candidates ?? []) add(move.split(","), "suggested move");
    for (const { color, move } of scene.phantoms ?? []) add(move.split(","), `${color} could play`);
    for (const { squares } of scene.crosses ?? []) add(squares, "crossed out");
    for (const { squares } of scene.gates ?? []) add(squares, "key square");
    this.#squares.forEach((square, index) => {
      const name = squareOf(this.#real(this.#place(index)));
      const label = `${name}, ${names.get(name) ?? "empty"}`;
      if (square.getAttribute("aria-label") !== label) square.setAttribute("aria-label", label);
    });
  }
}
