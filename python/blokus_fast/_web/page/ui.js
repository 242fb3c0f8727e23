// What every view uses: the heading, notices, dialogs, fields and remembered choices.
import { button, capital, el, iconButton } from "../../pictures/web/dom.js";

/** @import { Child, Property } from "../../pictures/web/dom.js" */

const NOTICE_SECONDS = 8;
const MOST_SPOKEN = 12;

/** @param {string} id One that index.html has. */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} text */
export function setHeading(text) {
  part("heading").textContent = text;
}

/**
 * Tells a screen reader.
 * @param {string} text
 */
export function say(text) {
  const log = part("spoken");
  log.append(el("p", {}, text));
  if (log.childElementCount > MOST_SPOKEN) log.firstChild?.remove();
}

let noticeTimer = 0;

/** @param {string} text */
export function notify(text) {
  const notice = part("notice");
  notice.togglePopover(false); // Opening it again puts it above any dialog.
  notice.togglePopover(true);
  notice.textContent = capital(text);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.togglePopover(false), 1000 * NOTICE_SECONDS);
}

/** @type {(title: string, ...children: Child[]) => HTMLDialogElement} */
export function dialog(title, ...children) {
  const close = iconButton("close", "Close", () => box.close(), { id: "close" });
  const card = el(
    "div",
    { class: "card" },
    el("div", { class: "title" }, el("h2", {}, title), close),
  );
  card.append(...el("div", {}, ...children).childNodes);
  const box = el("dialog", { "aria-label": title }, card);
  box.onclose = () => box.remove();
  document.body.append(box);
  box.showModal();
  return box;
}

/**
 * A dialog that closes once `submit` has done its work. If that fails, what was typed stays.
 * @param {string} title
 * @param {{id: string, label: string, submit: () => unknown}} action
 * @param {Child[]} children
 */
export function ask(title, { id, label, submit }, ...children) {
  const send = el("button", { id, class: "primary" }, label);
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (send.ariaBusy) return;
    send.ariaBusy = "true";
    try {
      await submit();
      box.close();
    } finally {
      send.ariaBusy = null;
    }
  };
  const cancel = button("Cancel", () => box.close());
  const foot = el("div", { class: "foot" }, cancel, send);
  const box = dialog(title, el("form", { class: "column", onsubmit }, ...children, foot));
  /** @type {HTMLElement} */ (box.querySelector("[autofocus]") ?? send).focus();
  return box;
}

/**
 * @param {string} id
 * @param {string[][]} options Each value with its label.
 * @param {string} [chosen]
 * @param {Record<string, Property>} [more]
 */
export function select(id, options, chosen, more) {
  const entries = options.map(([value, label]) =>
    el("option", { value, selected: value === chosen }, label),
  );
  return el("select", { id, ...more }, ...entries);
}

/** @type {(names: string[], tail?: string) => string[][]} */
export const named = (names, tail = "") => names.map((name) => [name, capital(name) + tail]);

/** @type {(label: Child | Child[], ...inputs: HTMLElement[]) => HTMLElement} */
export const field = (label, ...inputs) =>
  el("div", { class: "field" }, el("label", { for: inputs[0].id }, ...[label].flat()), ...inputs);

/**
 * A choice that this browser remembers, if it may.
 * @template T
 * @param {string} name
 * @param {T} usual
 * @returns {{value: T}}
 */
export function remembered(name, usual) {
  let value = usual;
  try {
    value = JSON.parse(localStorage.getItem(name) ?? "null") ?? usual;
  } catch {
    // Storage is switched off.
  }
  return {
    get value() {
      return value;
    },
    set value(chosen) {
      value = chosen;
      try {
        localStorage.setItem(name, JSON.stringify(chosen));
      } catch {
        // The choice then lasts as long as the page.
      }
    },
  };
}
