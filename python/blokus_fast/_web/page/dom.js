// Builds elements. Children that are strings become text, and never markup.

export function el(name, properties = {}, ...children) {
  const element = document.createElement(name);
  for (const [key, value] of Object.entries(properties)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value === true && !key.startsWith("aria")) element.setAttribute(key, "");
    else if (value !== false || key.startsWith("aria")) element.setAttribute(key, value);
  }
  element.append(...children.filter((child) => child || child === 0));
  return element;
}

export const button = (label, onclick, more = {}) =>
  el("button", { type: "button", onclick, ...more }, label);
export const dot = (color) => el("span", { class: `dot ${color}`, role: "img", title: color });
export const capital = (text) => text[0].toUpperCase() + text.slice(1);
export const signed = (number) => (number > 0 ? `+${number}` : String(number));

/** `options` maps each value to its label. */
export function select(id, options, chosen) {
  const option = ([value, label]) => el("option", { value, selected: value === chosen }, label);
  return el("select", { id }, ...options.map(option));
}

// A click is lost if its button is replaced between press and release, so such a refill waits.
let pressed = null;
const waiting = new Map();
addEventListener("pointerdown", ({ button, target }) => {
  pressed = button === 0 ? target.closest("button:enabled, a") : null;
});
for (const release of ["pointerup", "pointercancel"]) {
  addEventListener(release, () => {
    pressed = null;
    setTimeout(() => {
      for (const [parent, children] of waiting) refill(parent, children);
    });
  });
}

/** Replaces the children, and keeps the keyboard's focus on the one with the same id. */
export function refill(parent, children) {
  if (parent.contains(pressed)) {
    waiting.set(parent, children);
    return;
  }
  waiting.delete(parent);
  const focused = parent.contains(document.activeElement) && document.activeElement.id;
  parent.replaceChildren(...children.filter(Boolean));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

export function dialog(title, ...children) {
  const close = button("Close", () => box.close());
  const card = el("div", { class: "card" }, el("h2", {}, title), ...children, close);
  const box = el("dialog", { "aria-label": title, onclose: () => box.remove() }, card);
  document.querySelector("main").append(box);
  box.showModal();
  return box;
}

let timer;

export function notify(text) {
  const notice = document.getElementById("notice");
  notice.textContent = capital(text);
  notice.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => notice.toggleAttribute("hidden", true), 6000);
}
