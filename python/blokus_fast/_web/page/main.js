// Shows the view that the address names, such as #game=NAME, or else the start page.
import { button, el, refill } from "../../pictures/web/dom.js";
import { call } from "./api.js";
import { showKeys, showRules } from "./help.js";
import { soundSwitch } from "./sound.js";
import { notify, part, setHeading } from "./ui.js";

/**
 * @typedef {{address: URLSearchParams, catalogue: Api.Catalogue, signal: AbortSignal}} Visit
 * `signal` ends when the user leaves the view.
 * @typedef {(visit: Visit) => Element | Promise<Element>} View
 */

/** @type {Record<string, () => Promise<View>>} Each is fetched when it is first wanted. */
const VIEWS = {
  game: async () => (await import("./game.js")).showGame,
  retry: async () => (await import("./practice.js")).showPractice,
  puzzles: async () => (await import("./practice.js")).showPractice,
  edit: async () => (await import("./editor.js")).showEditor,
  learn: async () => (await import("./tutorial.js")).showTutorial,
  start: async () => (await import("./start.js")).showStart,
};
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const catalogue = call("GET catalogue", {});
let leaving = new AbortController();

async function route() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const address = new URLSearchParams(location.hash.slice(1));
  const name = Object.keys(VIEWS).find((key) => address.has(key)) ?? "start";
  for (const box of document.querySelectorAll("dialog")) box.close();
  setHeading("One moment…");
  document.title = "Blokus";
  main.replaceChildren();
  try {
    const [view, facts] = await Promise.all([VIEWS[name](), catalogue]);
    signal.throwIfAborted();
    const content = await view({ address, catalogue: facts, signal });
    if (!signal.aborted) main.replaceChildren(content);
  } catch (error) {
    if (signal.aborted) return;
    const advice = ["retry", "puzzles"].includes(name)
      ? ""
      : "The host opens the link that blokus-fast serve prints. Guests get theirs from the host.";
    const sorry = `Sorry: ${/** @type {Error} */ (error).message}. ${advice}`;
    setHeading("Not available");
    main.replaceChildren(el("p", { class: "card lone" }, sorry));
  }
}

refill(part("tools"), [
  button("Rules", async () => showRules(await catalogue), { id: "rules", class: "quiet" }),
  soundSwitch(),
  button("?", showKeys, { id: "keys", class: "quiet", title: "Keys", "aria-label": "Keys" }),
]);
addEventListener("keydown", ({ key, target }) => {
  const typing = target instanceof Element && target.closest("input, textarea, dialog");
  if (key === "?" && !typing) showKeys();
});
addEventListener("hashchange", route);
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  if (event.reason.name !== "AbortError") notify(event.reason.message);
});
route();
