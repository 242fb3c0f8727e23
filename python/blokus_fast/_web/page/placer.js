// A board with a tray, and the mouse, touch and keys that bring a piece from one to the other.
import { BoardView, cellsOf, piecePicture } from "../pictures/board.js";
import { button, el, refill } from "./dom.js";
import { Hand } from "./hand.js";

const LIFT = 64; // Pixels between a dragging finger and the piece, which it would hide.
const DRAG = 8; // Pixels that make a press a drag.
const WHEEL_PAUSE = 150;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const clockwise = ([x, y]) => [y, -x];
const anticlockwise = ([x, y]) => [-y, x];
const sideways = ([x, y]) => [-x, y];

/** Whether a key is meant for a field or a dialog, or is a shortcut of the browser's. */
export const isForOthers = (event) =>
  event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, select, dialog");

export class Placer {
  status = el("p", { id: "status", "aria-live": "polite" });
  #area = el("div", { id: "board" });
  #tray = el("div", { id: "tray", class: "card", role: "group", "aria-label": "Your pieces" });
  #controls = el("div", { id: "hand" });
  #floating = el("div", { id: "floating", hidden: true });
  #shapes;
  #all;
  #onPlace;
  #left = [];
  #ready = false;
  #usual = "";
  #note = "";
  #pinned = false; // Whether the piece has stopped following the mouse.
  #press = null;
  #lastWheel = 0;

  /** `variant` is from the catalogue. `onPlace` gets a move that the user has confirmed. */
  constructor(variant, shapes, signal, onPlace) {
    this.board = new BoardView(this.#area, variant.size);
    this.hand = new Hand(variant.size);
    this.#shapes = shapes;
    this.#all = [...new Set(variant.pieces)].reverse();
    this.#onPlace = onPlace;
    const listen = (target, name, take) =>
      target.addEventListener(name, take, { signal, passive: false });
    listen(this.#area, "pointerdown", (event) => this.#pressBoard(event));
    listen(this.#area, "wheel", (event) => this.#wheel(event));
    listen(this.#area, "contextmenu", (event) => this.hand.piece && event.preventDefault());
    // Or Chromium takes a quick drag for a fling, and swallows the tap on Place that follows it.
    for (const target of [this.#area, this.#tray]) {
      listen(target, "touchmove", (event) => this.#press && event.preventDefault());
    }
    listen(document, "pointermove", (event) => this.#drag(event));
    listen(document, "pointerup", (event) => this.#release(event));
    listen(document, "pointercancel", (event) => this.#release(event));
    listen(document, "keydown", (event) => this.#key(event));
  }

  /** The whole table, with `panels` after the tray. */
  layOut(...panels) {
    const board = el("div", { class: "column" }, this.#area, this.status);
    const side = el("div", { class: "column" }, this.#controls, this.#tray, ...panels);
    this.element = el("div", { class: "table" }, board, side, this.#floating);
    return this.element;
  }

  /** `options` are null if the user has nothing to place; `ready` says whether it may be now. */
  update({ options, left, ready, status }) {
    const { hand } = this;
    if (options?.color !== hand.options?.color || !left.includes(hand.piece)) hand.drop();
    hand.options = options;
    [this.#left, this.#ready, this.#usual] = [left, ready, status];
    this.#tray.hidden = this.#controls.hidden = !options;
    refill(this.#tray, options ? this.#all.map((piece) => this.#slot(piece)) : []);
    this.#draw(this.#note);
  }

  /** Puts a suggested move in the hand. */
  offer({ piece, move }, note = "") {
    if (!this.hand.options) return;
    this.hand.hold(piece, cellsOf(move));
    this.#pinned = true;
    this.#draw(note);
  }

  #slot(piece) {
    const { color, legal } = this.hand.options;
    const copies = this.#left.filter((name) => name === piece).length;
    const onpointerdown = (event) => {
      if (!copies || event.button) return;
      this.#pick(piece);
      this.#press = { event, fromTray: true };
    };
    // A click without a pointer comes from the keyboard.
    const onclick = (event) => event.detail === 0 && this.#pick(piece);
    const slot = button(piecePicture(this.#shapes[piece], color), onclick, {
      id: `piece-${piece}`,
      class: legal && !legal[piece] ? "stuck" : "",
      "aria-label": `Piece ${piece}`,
      "aria-pressed": piece === this.hand.piece,
      disabled: !copies,
      onpointerdown,
    });
    if (copies > 1) slot.append(el("small", {}, `×${copies}`));
    return slot;
  }

  #pick(piece) {
    if (piece !== this.hand.piece) this.hand.pick(piece, this.#shapes[piece]);
    this.#pinned = false;
    this.#draw();
  }

  #pickOfSize(size) {
    const { legal } = this.hand.options;
    const usable = (piece) => this.#left.includes(piece) && (!legal || legal[piece]);
    const pieces = this.#all.filter((p) => usable(p) && this.#shapes[p].length === size);
    if (pieces.length) this.#pick(pieces[(pieces.indexOf(this.hand.piece) + 1) % pieces.length]);
  }

  #change(action) {
    if (!this.hand.piece) return;
    action(this.hand);
    this.#draw();
  }

  #place() {
    if (!(this.#ready && this.hand.piece && this.hand.judge().fits)) return;
    const { move, piece } = this.hand;
    this.#change((hand) => hand.drop());
    return this.#onPlace(move, piece);
  }

  #pressBoard(event) {
    if (!this.hand.piece) return;
    if (event.button === 2) return this.#change((hand) => hand.transform(sideways));
    const [x, y] = this.board.pointOf(event);
    const near = this.hand.cells.some((cell) => Math.hypot(cell[0] - x, cell[1] - y) < 1.5);
    const confirms = near && this.#pinned && event.pointerType === "mouse";
    this.#press = { event, confirms };
    if (!confirms) this.#change((hand) => hand.moveTo([x, y]));
  }

  #drag(event) {
    const press = this.#press;
    if (!this.hand.piece) return;
    if (press) {
      const [dx, dy] = [event.clientX - press.event.clientX, event.clientY - press.event.clientY];
      press.dragged ||= Math.hypot(dx, dy) > DRAG;
    }
    const hovering = !press && !this.#pinned && event.pointerType === "mouse";
    if (!(hovering || press?.dragged)) return;
    const lift = event.pointerType === "touch" ? LIFT : 0;
    const point = this.board.pointOf({ clientX: event.clientX, clientY: event.clientY - lift });
    const over = point.every((value) => value > -1.5 && value < this.board.size + 0.5);
    this.#floating.hidden = over || !press?.fromTray;
    if (over) return this.#change((hand) => hand.moveTo(point));
    this.#floating.replaceChildren(piecePicture(this.hand.cells, this.hand.options.color));
    Object.assign(this.#floating.style, { left: `${event.clientX}px`, top: `${event.clientY}px` });
  }

  #release(event) {
    const press = this.#press;
    this.#press = null;
    this.#floating.hidden = true;
    if (!press || event.type === "pointercancel") return;
    if (press.confirms && !press.dragged) return this.#place();
    this.#pinned = Boolean(press.dragged || !press.fromTray);
  }

  #wheel(event) {
    if (!this.hand.piece) return;
    event.preventDefault();
    if (event.timeStamp - this.#lastWheel < WHEEL_PAUSE) return;
    this.#lastWheel = event.timeStamp;
    this.#change((hand) => hand.transform(event.deltaY > 0 ? clockwise : anticlockwise));
  }

  #key(event) {
    const { key, target } = event;
    if (isForOthers(event) || !this.hand.options) return;
    if (/^[1-5]$/.test(key)) {
      target.blur();
      return this.#pickOfSize(Number(key));
    }
    // Enter and Space belong to a button that has the focus, unless it is the held piece's.
    const onButton = target.closest("button, a") && target.id !== `piece-${this.hand.piece}`;
    if (!this.hand.piece || (onButton && (key === "Enter" || key === " "))) return;
    const action = ARROWS[key]
      ? (hand) => hand.shift(...ARROWS[key])
      : {
          r: (hand) => hand.transform(clockwise),
          R: (hand) => hand.transform(anticlockwise),
          f: (hand) => hand.transform(sideways),
          " ": (hand) => hand.nextPlace(1),
          b: (hand) => hand.nextPlace(-1),
          Escape: (hand) => hand.drop(),
          Enter: () => this.#place(),
        }[key];
    if (!action) return;
    event.preventDefault();
    this.#change(action);
  }

  #draw(note = "") {
    const { hand } = this;
    const ghost = hand.piece && hand.judge();
    this.#note = ghost ? note : "";
    this.board.showGhost(ghost);
    this.element?.classList.toggle("holding", Boolean(ghost));
    for (const slot of this.#tray.children) slot.ariaPressed = slot.id === `piece-${hand.piece}`;
    const telling = ghost && this.#ready;
    const fits = note || `${hand.piece} fits at ${hand.move.split(",")[0]}. Confirm with Place.`;
    const verdict = ghost?.fits ? fits : `Not here: ${ghost?.reason}.`;
    this.status.textContent = telling ? verdict : this.#usual;
    this.status.className = telling ? (ghost.fits ? "good" : "bad") : "";
    this.#drawControls(ghost);
  }

  #drawControls(ghost) {
    const control = (id, label, title, action) =>
      button(label, () => this.#change(action), { id, title, disabled: !ghost });
    const stepping = this.hand.options?.legal;
    refill(this.#controls, [
      control("rotate", "Rotate", "R, or the wheel", (hand) => hand.transform(clockwise)),
      control("flip", "Flip", "F, or a right click", (hand) => hand.transform(sideways)),
      stepping && control("next", "Next spot", "Space", (hand) => hand.nextPlace(1)),
      control("drop", "Cancel", "Esc", (hand) => hand.drop()),
      button("Place", () => this.#place(), {
        id: "place",
        class: "primary",
        title: "Enter, or a second click",
        disabled: !(ghost?.fits && this.#ready),
      }),
    ]);
  }
}
