// The tray of a table, and the mouse, touch and keys that bring a piece from it to the board.
import { ARROWS, cellsOf, piecePicture, turned } from "../../pictures/web/board.js";
import { button, el, isForOthers, refill } from "../../pictures/web/dom.js";
import { Hand } from "./hand.js";

/** @import { Cell } from "../../pictures/web/board.js" */
/** @import { Options } from "./hand.js" */

/** @typedef {{event: PointerEvent, fromTray?: boolean, confirms?: boolean, dragged?: boolean}} Press */

const LIFT = 64; // Pixels between a dragging finger and the piece, which it would hide.
const DRAG = 8; // Pixels that make a press a drag.
const WHEEL_PAUSE = 150;

export class Placer {
  #floating = el("div", { id: "floating", hidden: true });
  #table;
  #board;
  #shapes;
  #all;
  #onPlace;
  /** @type {string[]} */
  #left = [];
  #color = "";
  #ready = false;
  #usual = "";
  #note = "";
  #pinned = false; // Whether the piece has stopped following the mouse.
  /** @type {Press | null} */
  #press = null;
  #lastWheel = 0;

  /**
   * @param {import("../../pictures/web/table.js").Table} table
   * @param {Api.Variant} variant
   * @param {Api.Catalogue["pieces"]} shapes
   * @param {AbortSignal} signal
   * @param {(move: string, piece: string) => unknown} onPlace Gets a move that the user confirmed.
   */
  constructor(table, variant, shapes, signal, onPlace) {
    this.hand = new Hand(variant.size);
    this.#table = table;
    this.#board = table.board;
    this.#shapes = shapes;
    this.#all = [...new Set(variant.pieces)].reverse();
    this.#onPlace = onPlace;
    const { area, tray } = table;
    const options = { signal, passive: false };
    table.element.append(this.#floating);
    area.addEventListener("pointerdown", (event) => this.#pressBoard(event), options);
    area.addEventListener("wheel", (event) => this.#wheel(event), options);
    area.addEventListener("contextmenu", (e) => this.hand.piece && e.preventDefault(), options);
    // Or Chromium takes a quick drag for a fling, and swallows the tap on Place that follows it.
    for (const target of [area, tray]) {
      target.addEventListener("touchmove", (e) => this.#press && e.preventDefault(), options);
    }
    document.addEventListener("pointermove", (event) => this.#drag(event), options);
    document.addEventListener("pointerup", (event) => this.#release(event), options);
    document.addEventListener("pointercancel", (event) => this.#release(event), options);
    document.addEventListener("keydown", (event) => this.#key(event), options);
  }

  /**
   * @param {object} state
   * @param {Options | null} state.options Null if the user has nothing to place.
   * @param {string | null} [state.color] Whose tray it is, if not that of the options.
   * @param {string[]} state.left
   * @param {boolean} state.ready Whether a piece may be placed now.
   * @param {string} state.status
   */
  update({ options, color = options?.color, left, ready, status }) {
    const { hand } = this;
    if (options?.color !== hand.options?.color || !left.includes(hand.piece)) hand.drop();
    hand.options = options;
    [this.#color, this.#left, this.#ready, this.#usual] = [color ?? "", left, ready, status];
    this.#table.tray.hidden = this.#table.hand.hidden = !color;
    // The buttons are changed in place: Safari ends a drag whose target leaves the page.
    refill(this.#table.tray, color ? this.#all.map((piece) => this.#slot(piece)) : []);
    this.#draw(this.#note);
  }

  /**
   * Puts a suggested move in the hand.
   * @param {{piece: string, move: string}} suggested
   */
  offer({ piece, move }, note = "") {
    if (!this.hand.options) return;
    this.hand.hold(piece, cellsOf(move));
    this.#pinned = true;
    this.#freeEnter();
    this.#draw(note);
  }

  /** @param {string} piece */
  #slot(piece) {
    const legal = this.hand.options?.legal;
    const copies = this.#left.filter((name) => name === piece).length;
    const usable = copies > 0 && Boolean(this.hand.options);
    /** @param {PointerEvent} event */
    const onpointerdown = (event) => {
      if (!usable || event.button) return;
      this.#pick(piece);
      this.#press = { event, fromTray: true };
    };
    /** @param {MouseEvent} event A click without a pointer comes from the keyboard. */
    const onclick = (event) => {
      if (event.detail) return;
      this.#pick(piece);
      this.#board.focus(); // There a screen reader lets the arrow keys through.
    };
    const stuck = legal && !legal[piece];
    const label = [
      piecePicture(this.#shapes[piece], this.#color),
      copies > 1 && el("small", {}, `×${copies}`),
    ];
    const about = copies
      ? `${this.#shapes[piece].length} squares${stuck ? ", no place" : ""}`
      : "played";
    return button(label, onclick, {
      id: `piece-${piece}`,
      class: copies ? (stuck ? "stuck" : "") : "used",
      "aria-label": `Piece ${piece}${copies > 1 ? ` ×${copies}` : ""}, ${about}`,
      "aria-pressed": piece === this.hand.piece,
      tabindex: usable ? 0 : -1,
      disabled: !usable,
      onpointerdown,
    });
  }

  /** @param {string} piece */
  #pick(piece) {
    const { explored, quarters } = this.#board;
    const upright = this.#shapes[piece].map((cell) => turned(cell, -quarters));
    if (explored) this.hand.point = explored;
    if (piece !== this.hand.piece) this.hand.pick(piece, upright);
    this.#pinned = false;
    this.#draw();
  }

  /** @param {number} size */
  #pickOfSize(size) {
    const legal = this.hand.options?.legal;
    const pieces = this.#all.filter(
      (p) => this.#left.includes(p) && (!legal || legal[p]) && this.#shapes[p].length === size,
    );
    if (pieces.length) this.#pick(pieces[(pieces.indexOf(this.hand.piece) + 1) % pieces.length]);
  }

  /** Takes the focus off any button, so that Enter places the piece. */
  #freeEnter() {
    const focused = document.activeElement;
    if (focused instanceof HTMLElement) focused.blur();
  }

  /** @param {(hand: Hand) => unknown} action */
  #change(action) {
    if (!this.hand.piece) return;
    action(this.hand);
    this.#draw();
  }

  /** @param {number} quarters */
  #rotate(quarters) {
    this.#change((hand) => hand.transform((cell) => turned(cell, quarters)));
  }

  /** Left for right, as the board is shown. */
  #flip() {
    const across = this.#board.quarters % 2 === 0;
    this.#change((hand) => hand.transform(([x, y]) => (across ? [-x, y] : [x, -y])));
  }

  #place() {
    if (!(this.#ready && this.hand.judge()?.fits)) return;
    const { move, piece } = this.hand;
    this.#change((hand) => hand.drop());
    this.#onPlace(move, piece);
  }

  /** @param {PointerEvent} event */
  #pressBoard(event) {
    if (!this.hand.piece) return;
    if (event.button === 2) return this.#flip();
    const [x, y] = this.#board.pointOf(event);
    const near = this.hand.cells.some((cell) => Math.hypot(cell[0] - x, cell[1] - y) < 1.5);
    const confirms = near && this.#pinned && event.pointerType === "mouse";
    this.#press = { event, confirms };
    if (!confirms) this.#change((hand) => hand.moveTo([x, y]));
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const [press, board] = [this.#press, this.#board];
    if (!this.hand.piece) return;
    if (press) {
      const [dx, dy] = [event.clientX - press.event.clientX, event.clientY - press.event.clientY];
      press.dragged ||= Math.hypot(dx, dy) > DRAG;
    }
    const hovering = !press && !this.#pinned && event.pointerType === "mouse";
    if (!(hovering || press?.dragged)) return;
    const lift = event.pointerType === "touch" ? LIFT : 0;
    const point = board.pointOf({ clientX: event.clientX, clientY: event.clientY - lift });
    const over = point.every((value) => value > -1.5 && value < board.size + 0.5);
    this.#floating.hidden = over || !press?.fromTray;
    if (over) return this.#change((hand) => hand.moveTo(point));
    const shown = this.hand.cells.map((cell) => turned(cell, board.quarters));
    this.#floating.replaceChildren(piecePicture(shown, this.#color));
    Object.assign(this.#floating.style, { left: `${event.clientX}px`, top: `${event.clientY}px` });
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const press = this.#press;
    this.#press = null;
    this.#floating.hidden = true;
    if (!press || event.type === "pointercancel") return;
    if (press.confirms && !press.dragged) return this.#place();
    this.#pinned = Boolean(press.dragged || !press.fromTray);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    if (!this.hand.piece) return;
    event.preventDefault();
    if (event.timeStamp - this.#lastWheel < WHEEL_PAUSE) return;
    this.#lastWheel = event.timeStamp;
    this.#rotate(event.deltaY > 0 ? 1 : -1);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { key } = event;
    if (isForOthers(event) || !this.hand.options) return;
    if (/^[1-5]$/.test(key)) {
      this.#freeEnter();
      return this.#pickOfSize(Number(key));
    }
    // Enter and Space belong to a button that has the focus, unless it is the held piece's.
    const focused = document.activeElement?.closest("button:not([aria-disabled]), a");
    const taken =
      focused && focused.id !== `piece-${this.hand.piece}` && ["Enter", " "].includes(key);
    if (!this.hand.piece || taken) return;
    /** @type {Record<string, (hand: Hand) => unknown>} */
    const actions = {
      r: () => this.#rotate(1),
      R: () => this.#rotate(-1),
      f: () => this.#flip(),
      " ": (hand) => hand.nextPlace(1),
      b: (hand) => hand.nextPlace(-1),
      Escape: (hand) => hand.drop(),
      Enter: () => this.#place(),
    };
    if (ARROWS[key])
      actions[key] = (hand) => hand.shift(turned(ARROWS[key], -this.#board.quarters));
    if (!actions[key]) return;
    event.preventDefault();
    this.#change(actions[key]);
  }

  #draw(note = "") {
    const [{ hand }, { status, tray, element }] = [this, this.#table];
    const ghost = hand.judge();
    this.#note = ghost ? note : "";
    this.#board.showGhost(ghost);
    element.classList.toggle("holding", Boolean(ghost));
    element.classList.toggle("noted", Boolean(this.#note));
    for (const slot of tray.children) slot.ariaPressed = String(slot.id === `piece-${hand.piece}`);
    const fits = note || `${hand.piece} fits on ${hand.move.replaceAll(",", " ")}.`;
    const verdict = ghost?.fits ? fits : `Not here: ${ghost?.reason}.`;
    const text = ghost && this.#ready ? verdict : this.#usual;
    if (status.textContent !== text) status.textContent = text;
    status.className = ghost && this.#ready ? (ghost.fits ? "good" : "bad") : "";

    /** @type {(id: string, label: string, title: string, run: () => void) => HTMLElement} */
    const control = (id, label, title, run) => button(label, run, { id, title, disabled: !ghost });
    const stepping = !hand.options || hand.options.legal;
    refill(this.#table.hand, [
      control("rotate", "Rotate", "R, or the wheel", () => this.#rotate(1)),
      control("flip", "Flip", "F, or a right click", () => this.#flip()),
      stepping &&
        control("next", "Next spot", "Space", () => this.#change(() => hand.nextPlace(1))),
      control("drop", "Cancel", "Esc", () => this.#change(() => hand.drop())),
      button("Place", () => this.#place(), {
        id: "place",
        class: "primary",
        title: "Enter, or a second click",
        disabled: !(ghost?.fits && this.#ready),
      }),
    ]);
  }
}
