// Shows the view that the address names: #game=NAME, #retry=NAME, #puzzles=VARIANT,
// #edit=VARIANT, or the start page.
import { call, urlOf } from "./api.js";
import { el, notify } from "./dom.js";
import { showEditor } from "./editor.js";
import { showGame } from "./game.js";
import { showPractice } from "./practice.js";
import { showStart } from "./start.js";

const VIEWS = { game: showGame, retry: showPractice, puzzles: showPractice, edit: showEditor };
const main = document.querySelector("main");
const catalogue = call(urlOf("catalogue"));
let leaving = new AbortController();

async function route() {
  leaving.abort();
  leaving = new AbortController();
  const address = new URLSearchParams(location.hash.slice(1));
  const view = VIEWS[Object.keys(VIEWS).find((name) => address.has(name))] ?? showStart;
  const { signal } = leaving;
  document.getElementById("heading").textContent = "";
  document.title = "Blokus";
  try {
    const content = await view({ address, catalogue: await catalogue, signal });
    if (!signal.aborted) main.replaceChildren(content);
  } catch (error) {
    if (signal.aborted) return;
    const advice =
      view === showPractice ? "" : "Guests need the link that the host gets from Invite.";
    main.replaceChildren(el("p", { class: "card" }, `Sorry: ${error.message}. ${advice}`));
  }
}

window.addEventListener("hashchange", route);
window.addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  if (event.reason.name !== "AbortError") notify(event.reason.message);
});
route();
