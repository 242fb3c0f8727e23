// Builds elements. Children that are strings become text, and never markup.
import { svg } from "./board.js";

/**
 * @typedef {Node | string | false | null | undefined} Child Those that are false are left out.
 * @typedef {string | number | boolean | null | undefined | ((event: never) => unknown)} Property
 */

const ICONS = {
  first: "M6 5v14M18 5l-8 7l8 7",
  back: "M15 5l-7 7l7 7",
  forward: "M9 5l7 7l-7 7",
  last: "M18 5v14M6 5l8 7l-8 7",
  more: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6L6 18",
  sound: "M4 10v4h3l5 4V6l-5 4zM16 9a4 4 0 0 1 0 6M18.5 6a8 8 0 0 1 0 12",
  silent: "M4 10v4h3l5 4V6l-5 4zM16 9l5 6m0-6l-5 6",
  bin: "M5 7h14M10 4h4M7 7l1 13h8l1-13",
};

/** @type {WeakMap<Node, Record<string, unknown>>} */
const handlers = new WeakMap();

/** @type {(children: Child[]) => (Node | string)[]} */
const present = (children) => children.flatMap((child) => (child ? [child] : []));

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {Record<string, Property>} properties Attributes, and handlers such as `onclick`.
 * @param {Child[]} children
 */
export function el(name, properties = {}, ...children) {
  const element = document.createElement(name);
  /** @type {Record<string, unknown>} */
  const own = {};
  for (const [key, value] of Object.entries(properties)) {
    if (key.startsWith("on")) own[key] = value;
    else if (value === null || value === undefined) continue;
    else if (key.startsWith("aria")) element.setAttribute(key, String(value));
    else if (value !== false) element.setAttribute(key, value === true ? "" : String(value));
  }
  handlers.set(Object.assign(element, own), own);
  element.append(...present(children));
  return element;
}

/**
 * A button. One that is `disabled` keeps the keyboard's focus, which a browser's own would lose.
 * @param {Child | Child[]} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Record<string, Property>} more
 */
export function button(label, onclick, { disabled, ...more } = {}) {
  const state = disabled ? { "aria-disabled": true } : { onclick };
  return el("button", { type: "button", ...state, ...more }, ...[label].flat());
}

/** @param {keyof ICONS} name */
export const icon = (name) =>
  svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }),
  );

/** @type {(name: keyof ICONS, title: string, onclick: () => unknown, more?: object) => HTMLElement} */
export const iconButton = (name, title, onclick, more) =>
  button(icon(name), onclick, { class: "quiet", title, "aria-label": title, ...more });

/** @param {string} color */
export const dot = (color) => el("span", { class: `dot ${color}`, role: "img", title: color });
/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
/** @param {number} number */
export const signed = (number, digits = 0) => (number > 0 ? "+" : "") + number.toFixed(digits);
/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;

/**
 * Gives an element these children by changing those that it has, so that focus, scrolling, a
 * pressed button and a screen reader's place all survive. A child is known by its id, or else by
 * its order. The new nodes may therefore never get onto the page: keep no hold of them, and put no
 * field that is being typed in among them.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function refill(parent, children) {
  /** @type {(node: Node) => string} */
  const idOf = (node) => (node instanceof Element ? node.id : "");
  const old = [...parent.childNodes];
  const named = new Map(old.map((node) => [idOf(node), node]));
  const nameless = old.filter((node) => !idOf(node));
  const wanted = present(children).map((child) => {
    const node = typeof child === "string" ? new Text(child) : child;
    const twin = idOf(node) ? named.get(idOf(node)) : nameless.shift();
    if (node.parentNode === parent || twin?.nodeName !== node.nodeName) return node;
    imitate(twin, node);
    return twin;
  });
  const staying = new Set(wanted);
  for (const node of old) if (!staying.has(node)) node.remove();
  /** @type {Node | null} */
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @type {(old: Node, model: Node) => void} */
function imitate(old, model) {
  if (!(old instanceof Element && model instanceof Element)) {
    if (old.nodeValue !== model.nodeValue) old.nodeValue = model.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!model.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  for (const name in handlers.get(old)) Object.assign(old, { [name]: null });
  Object.assign(old, handlers.get(model));
  handlers.set(old, handlers.get(model) ?? {});
  refill(old, [...model.childNodes]);
}

/**
 * Whether a key is meant for a field or a dialog, is a shortcut of the browser's, or is used up.
 * @param {KeyboardEvent} event
 */
export const isForOthers = ({ ctrlKey, metaKey, altKey, defaultPrevented, target }) =>
  ctrlKey ||
  metaKey ||
  altKey ||
  defaultPrevented ||
  Boolean(target instanceof Element && target.closest("input, select, textarea, dialog"));
