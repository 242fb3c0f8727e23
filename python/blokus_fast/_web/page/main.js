// Shows the view that the address names, such as #game=NAME, or else the start page.
import { button, el, refill } from "../../pictures/web/dom.js";
import { call } from "./api.js";
import { showEditor } from "./editor.js";
import { showGame } from "./game.js";
import { showKeys, showRules } from "./help.js";
import { showPractice } from "./practice.js";
import { soundSwitch } from "./sound.js";
import { showStart } from "./start.js";
import { showTutorial } from "./tutorial.js";
import { notify, part, setHeading } from "./ui.js";

/**
 * @typedef {{address: URLSearchParams, catalogue: Api.Catalogue, signal: AbortSignal}} Visit
 * `signal` ends when the user leaves the view.
 * @typedef {(visit: Visit) => Element | Promise<Element>} View
 */

/** @type {Record<string, View>} */
const VIEWS = {
  game: showGame,
  retry: showPractice,
  puzzles: showPractice,
  edit: showEditor,
  learn: showTutorial,
};
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const catalogue = call("GET catalogue", {});
let leaving = new AbortController();

async function route() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const address = new URLSearchParams(location.hash.slice(1));
  const view = Object.entries(VIEWS).find(([name]) => address.has(name))?.[1] ?? showStart;
  for (const box of document.querySelectorAll("dialog")) box.close();
  setHeading("One moment…");
  document.title = "Blokus";
  main.replaceChildren();
  try {
    const content = await view({ address, catalogue: await catalogue, signal });
    if (!signal.aborted) main.replaceChildren(content);
  } catch (error) {
    if (signal.aborted) return;
    const advice = view === showPractice ? "" : "Guests need a link from the host's Invite.";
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
