// What each rival would do if it moved now. It stays on from turn to turn, in this game alone.
import { dot, el } from "../../pictures/web/dom.js";
import { call } from "./api.js";

/** @type {(page: import("./game.js").GamePage) => import("./game.js").Feature} */
export function threats(page) {
  let wanted = false;
  let seeking = new AbortController();
  /** @type {Api.Threat[] | undefined} */
  let found;

  const possible = () => {
    const { can_help: help, sides, seat, verdict } = page.state;
    return help && sides.length > 1 && (page.leading || (seat !== null && !verdict));
  };
  const shown = () => (wanted && page.live && found) || [];

  async function seek() {
    seeking.abort();
    seeking = new AbortController();
    found = undefined;
    if (!(wanted && possible() && page.state.your_turn)) return;
    const signal = AbortSignal.any([page.signal, seeking.signal]);
    found = await call("POST games/{name}/threats", page.session.where, signal);
    page.draw();
  }

  function toggle() {
    wanted = !wanted;
    if (wanted) page.table.open("threats");
    const sought = seek();
    page.draw();
    return sought;
  }

  function content() {
    if (!page.state.your_turn) return [el("p", { class: "faint" }, "They show on your turn.")];
    if (!found) return [el("p", { role: "status" }, "Looking for threats…")];
    if (!found.length) return [el("p", {}, "No rival can move.")];
    return [
      ...found.map(({ color, text }) => el("p", { class: "threat" }, dot(color), " ", text)),
      el("p", { class: "faint" }, "Each pale piece shows the points that it would cost you."),
    ];
  }

  return {
    update(before) {
      const { position, your_turn: mine } = page.state;
      if (position !== before?.position || mine !== before.your_turn) seek();
    },
    menu() {
      const title = "What each rival would do if it moved now";
      const action = { id: "threats", label: "Threats", title, key: "x", run: toggle };
      return [possible() && { ...action, pressed: wanted }];
    },
    panels: () => [wanted && possible() && { id: "threats", title: "Threats", content: content() }],
    scene: () => ({
      phantoms: shown(),
      tints: shown()
        .slice(0, 1)
        .map(({ squares }) => ({ squares })),
      numbers: shown().map(({ move, cost }) => ({ move, text: String(-Math.round(cost) || 0) })),
    }),
  };
}
