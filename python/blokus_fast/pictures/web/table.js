// The layout around a board, which fits any window: seats, tray, panels and controls.
import { BoardView, svg } from "./board.js";
import { button, el, iconButton, percent, refill } from "./dom.js";
import { seatCard } from "./seats.js";

/** @import { Child } from "./dom.js" */
/** @import { Card } from "./seats.js" */

/**
 * @typedef {object} Panel
 * @property {string} id
 * @property {string} title
 * @property {Child[]} content It goes through `refill`.
 * @property {boolean} [pinned] Whether it shows below the chosen one where there is room.
 *
 * @typedef {object} Action A button or link.
 * @property {string} id
 * @property {string} label
 * @property {() => unknown} [run]
 * @property {string} [href]
 * @property {string} [target]
 * @property {string} [key]
 * @property {string} [title]
 * @property {boolean} [primary]
 * @property {boolean} [disabled]
 * @property {boolean} [pressed]
 *
 * @typedef {"play" | "over" | "study" | "review" | "task"} Mode What gets the room in a small window.
 */

// table.css has the same condition.
const ROOMY = matchMedia("(min-width: 900px) and (min-height: 680px) and (orientation: landscape)");

/** @param {Action} action */
export function control({ id, label, run, href, target, key, title, primary, disabled, pressed }) {
  const tip = [title, key && `Key: ${key}`].filter(Boolean).join(". ") || null;
  const more = { id, title: tip, class: primary ? "button primary" : "button" };
  if (href) return el("a", { ...more, href, target }, label);
  return button(label, () => run?.(), { ...more, disabled, "aria-pressed": pressed });
}

/**
 * The start squares as a board draws them.
 * @type {(starts: string[], rule: string, colors: string[]) => import("./board.js").Area[]}
 */
export const startAreas = (starts, rule, colors) =>
  starts.map((square, i) => ({
    color: rule === "any-corner" ? null : colors[i],
    squares: [square],
  }));

export class Table {
  area = el("div", { id: "board" });
  tray = el("div", { id: "tray", role: "group", "aria-label": "Your pieces", hidden: true });
  status = el("p", { id: "status", "aria-live": "polite" });
  hand = el("div", { id: "hand", role: "group", "aria-label": "The piece in hand", hidden: true });
  #seats = el("div", { id: "seats", role: "group", "aria-label": "Players" });
  #chances = el("div", { id: "chances", role: "img", hidden: true });
  #tabs = el("div", { id: "tabs", role: "group", "aria-label": "Panels" });
  #panels = el("div", { id: "panels" });
  #steps = el("div", { id: "steps" });
  #actions = el("div", { id: "actions" });
  #menu = el("div", { id: "menu", role: "group", "aria-label": "More actions", hidden: true });
  #more = iconButton("more", "More actions", () =>
    this.#showMenu(this.#more.ariaExpanded !== "true"),
  );
  /** @type {Panel[]} */
  #offered = [];
  #seated = "";
  #chosen = "";
  #followed = "";
  #shapes;

  /**
   * @param {number} size
   * @param {Api.Catalogue["pieces"]} shapes
   * @param {AbortSignal} [signal]
   */
  constructor(size, shapes, signal) {
    this.board = new BoardView(this.area, size);
    this.#shapes = shapes;
    Object.assign(this.#more, { id: "more", hidden: true });
    const grip = el("div", { id: "grip" }, this.status, this.hand);
    this.element = el(
      "div",
      { class: "table" },
      this.#seats,
      el("div", { id: "stage" }, this.#chances, this.area),
      el(
        "div",
        { id: "side" },
        this.tray,
        el("div", { id: "lower" }, grip, this.#tabs, this.#panels),
        el("div", { id: "bar" }, this.#steps, this.#actions, this.#more),
      ),
      this.#menu,
    );
    this.#showMenu(false);
    /** @param {Event} event */
    const close = (event) => {
      const inside = event.composedPath().includes(this.#more);
      if (event instanceof KeyboardEvent ? event.key === "Escape" : !inside) this.#showMenu(false);
    };
    document.addEventListener("click", close, { signal });
    document.addEventListener("keydown", close, { signal });
    new ResizeObserver(() => this.#follow()).observe(this.#panels);
    ROOMY.addEventListener("change", () => this.#arrange(), { signal });
  }

  /** @param {Mode} mode */
  set mode(mode) {
    this.element.dataset.mode = mode;
  }

  /** @param {Card[]} cards */
  showSeats(cards) {
    const seated = JSON.stringify(cards); // Their small pieces are most of the cost of drawing.
    if (seated === this.#seated) return;
    this.#seated = seated;
    refill(
      this.#seats,
      cards.map((card) => seatCard(card, this.#shapes)),
    );
  }

  /**
   * The evaluation bar. With no chances it is empty, and with null it is gone.
   * @param {string[]} sides
   * @param {number[] | null} chances
   */
  showChances(sides, chances) {
    this.#chances.hidden = !chances;
    let left = 0;
    const parts = (chances ?? []).map((chance, side) => {
      const [x, width, color] = [left, 100 * chance, sides[side].split("+")[0]];
      left += width;
      const text = chance > 0.12 ? `${color[0].toUpperCase()} ${percent(chance)}` : "";
      return svg(
        "g",
        { class: color },
        svg("rect", { x: `${x}%`, width: `${width}%`, height: "100%" }),
        svg("text", { x: `${x + width / 2}%`, y: "50%" }, text),
      );
    });
    const said = chances?.map((chance, side) => `${sides[side]} ${percent(chance)}`).join(", ");
    this.#chances.setAttribute("aria-label", `Win chances: ${said || "not known"}`);
    refill(this.#chances, [svg("svg", { "aria-hidden": "true" }, ...parts)]);
  }

  /**
   * @param {(count: number) => unknown} step Gets 1 or Infinity, with a sign.
   * @param {boolean} back Whether there is anywhere to go that way.
   * @param {boolean} forward
   */
  showSteps(step, back, forward) {
    /** @type {(name: "first" | "back" | "forward" | "last", title: string, count: number) => Child} */
    const arrow = (name, title, count) =>
      iconButton(name, title, () => step(count), {
        id: name,
        disabled: !(count < 0 ? back : forward),
      });
    refill(this.#steps, [
      arrow("first", "Start", -Infinity),
      arrow("back", "Previous move", -1),
      arrow("forward", "Next move", 1),
      arrow("last", "End", Infinity),
    ]);
  }

  /**
   * @param {Action[]} actions The two or three that are always in view.
   * @param {Action[]} menu
   */
  showActions(actions, menu = []) {
    refill(this.#actions, actions.map(control));
    refill(this.#menu, menu.map(control));
    this.#menu.hidden = this.#more.hidden = !menu.length;
  }

  /** @param {Panel[]} panels */
  showPanels(panels) {
    this.#offered = panels;
    refill(
      this.#panels,
      panels.map(({ id, title, content, pinned }) => {
        const properties = { id: `panel-${id}`, class: pinned ? "panel pinned" : "panel" };
        return el("section", { ...properties, "aria-label": title, tabindex: 0 }, ...content);
      }),
    );
    this.#arrange();
  }

  /**
   * Brings a panel to the front, now or when it is next offered.
   * @param {string} id
   */
  open(id) {
    [this.#chosen, this.#followed] = [id, ""];
    this.#arrange();
  }

  #arrange() {
    const choices = this.#offered.filter(({ pinned }) => !(pinned && ROOMY.matches));
    const chosen = choices.find(({ id }) => id === this.#chosen) ?? choices[0];
    /** @param {Panel} panel */
    const tab = ({ id, title }) =>
      button(title, () => this.open(id), { id: `tab-${id}`, "aria-pressed": id === chosen.id });
    this.#tabs.hidden = choices.length < 2;
    refill(this.#tabs, choices.map(tab));
    for (const [index, panel] of this.#offered.entries()) {
      const hidden = panel !== chosen && choices.includes(panel);
      this.#panels.children[index].toggleAttribute("hidden", hidden);
    }
    requestAnimationFrame(() => this.#follow());
  }

  /** Scrolls to whatever has become current. scrollIntoView would move the whole page too. */
  #follow() {
    const marked = [...this.#panels.querySelectorAll('.panel:not([hidden]) [aria-current="true"]')];
    const { clientWidth, clientHeight } = this.#panels;
    const names = [clientWidth, clientHeight, ...marked.map(({ id }) => id)].join();
    if (names === this.#followed) return;
    this.#followed = names;
    for (const element of marked) {
      const holder = element.closest(".scroller, .panel");
      if (!holder) continue;
      const [inner, outer] = [element.getBoundingClientRect(), holder.getBoundingClientRect()];
      holder.scrollLeft += inner.x + inner.width / 2 - outer.x - outer.width / 2;
      holder.scrollTop += inner.y + inner.height / 2 - outer.y - outer.height * 0.65;
    }
  }

  /** @param {boolean} open */
  #showMenu(open) {
    this.#more.ariaExpanded = String(open);
    this.#menu.classList.toggle("open", open);
  }
}
