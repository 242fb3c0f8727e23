// Draws boards and pieces as SVG, for the page and for reviews. A cell is [x, y], with a1 at [0, 0].

// Each colour's squares carry their own emblem, for those who cannot tell the hues apart.
const EMBLEMS = {
  blue: "m-.15 0a.15.15 0 1 0 .3 0a.15.15 0 1 0-.3 0z",
  yellow: "m0-.17l.17.3h-.34z",
  red: "m-.13-.13h.26v.26h-.26z",
  green: "m0-.19l.19.19l-.19.19l-.19-.19z",
};
const GAP = 0.05;
const MARGIN = 0.7;

export const cellOf = (square) => [square.charCodeAt(0) - 97, Number(square.slice(1)) - 1];
export const squareOf = ([x, y]) => String.fromCharCode(97 + x) + (y + 1);
export const cellsOf = (move) => move.split(",").map(cellOf);

export function svg(name, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

const holds = (cells, x, y) => cells.some((cell) => cell[0] === x && cell[1] === y);
const box = (x, y, width, height) => `M${x} ${y}h${width}v${height}h${-width}z`;
const emblems = (cells, color) => cells.map(([x, y]) => `M${x + 0.5} ${-y - 0.5}${EMBLEMS[color]}`);
const path = (kind, parts) => svg("path", { class: kind, d: parts.join("") });

// Row y runs from -y - 1 to -y, so that one drawing serves every board and tray.
function body(cells) {
  const inner = 1 - 2 * GAP;
  return cells.map(([x, y]) => {
    const [right, below] = [holds(cells, x + 1, y), holds(cells, x, y - 1)];
    const [wide, tall] = [inner + right, inner + below];
    const [left, top] = [x + GAP, -y - 1 + GAP];
    if (right && below && holds(cells, x + 1, y - 1)) return box(left, top, wide, tall);
    return box(left, top, wide, inner) + box(left, top, inner, tall);
  });
}

function outline(cells) {
  return cells.flatMap(([x, y]) => [
    holds(cells, x, y + 1) ? "" : `M${x} ${-y - 1}h1`,
    holds(cells, x, y - 1) ? "" : `M${x} ${-y}h1`,
    holds(cells, x - 1, y) ? "" : `M${x} ${-y}v-1`,
    holds(cells, x + 1, y) ? "" : `M${x + 1} ${-y}v-1`,
  ]);
}

function shape(cells, color, kind, ...more) {
  const parts = [path("body", body(cells)), path("emblem", emblems(cells, color)), ...more];
  return svg("g", { class: `${kind} ${color}` }, ...parts);
}

/** A piece in the middle of a picture that is five squares wide. */
export function piecePicture(cells, color) {
  const middle = (axis) => {
    const values = cells.map((cell) => cell[axis]);
    return (Math.min(...values) + Math.max(...values) + 1) / 2;
  };
  const viewBox = `${middle(0) - 2.5} ${-middle(1) - 2.5} 5 5`;
  return svg("svg", { viewBox, "aria-hidden": true }, shape(cells, color, "piece"));
}

export class BoardView {
  #layers = { marks: svg("g"), pieces: svg("g"), over: svg("g"), ghost: svg("g") };

  constructor(container, size) {
    const steps = [...Array(size).keys()];
    const label = (x, y, text) => svg("text", { class: "label", x, y }, text);
    const lines = [...steps, size].map((i) => `M${i} 0v${-size}M0 ${-i}h${size}`);
    const span = size + MARGIN + 0.1;
    this.size = size;
    this.element = svg(
      "svg",
      { class: "board", viewBox: `${-MARGIN} ${-size - 0.1} ${span} ${span}`, role: "img" },
      path("felt", [box(0, -size, size, size)]),
      path("lines", lines),
      ...steps.map((i) => label(i + 0.5, 0.52, squareOf([i, 0])[0])),
      ...steps.map((i) => label(-MARGIN / 2, -i - 0.36, String(i + 1))),
      ...Object.values(this.#layers),
    );
    this.element.setAttribute("aria-label", "The board");
    container.replaceChildren(this.element);
  }

  /**
   * `pieces`, `last` and `candidates` hold {color, move}; `starts`, `corners` and `tints` hold
   * {color, squares}. A tint without a colour is grey.
   */
  show({ pieces, last = [], starts = [], corners = [], tints = [], candidates = [] }) {
    const marks = (kind, groups, draw) =>
      groups.map(({ color, squares }) =>
        path(`${kind} ${color ?? "nobody"}`, draw(squares.map(cellOf), color)),
      );
    const rings = (cells) => cells.map(([x, y]) => `M${x + 0.2} ${-y - 0.5}a.3.3 0 1 0 0-.001z`);
    const fills = (cells) => cells.map(([x, y]) => box(x, -y - 1, 1, 1));
    const outlines = (kind, moves) =>
      moves.map(({ color, move }) => path(`${kind} ${color}`, outline(cellsOf(move))));
    const title = ({ color, piece, move }) => svg("title", {}, `${color} ${piece}: ${move}`);
    this.#layers.marks.replaceChildren(
      ...marks("tint", tints, fills),
      ...marks("owner", tints, (cells, color) => (color ? emblems(cells, color) : [])),
      ...marks("start", starts, rings),
      ...marks("corner", corners, emblems),
    );
    this.#layers.pieces.replaceChildren(
      ...pieces.map((piece) => shape(cellsOf(piece.move), piece.color, "piece", title(piece))),
    );
    this.#layers.over.replaceChildren(
      ...outlines("last", last),
      ...outlines("candidate", candidates),
    );
  }

  /** The held piece as {cells, color, fits, clashes}, or null. */
  showGhost(ghost) {
    this.#layers.ghost.replaceChildren();
    if (!ghost) return;
    const { cells, color, fits, clashes } = ghost;
    const crosses = clashes.map(([x, y]) => `M${x + 0.25} ${-y - 0.25}l.5-.5m0 .5l-.5-.5`);
    const extras = [path("edge", outline(cells)), path("clash", crosses)];
    this.#layers.ghost.append(shape(cells, color, fits ? "ghost fits" : "ghost", ...extras));
  }

  /** Where a pointer is, in cells. Whole numbers are the middles of squares. */
  pointOf({ clientX, clientY }) {
    const matrix = this.element.getScreenCTM().inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(matrix);
    return [x - 0.5, -y - 0.5];
  }
}
