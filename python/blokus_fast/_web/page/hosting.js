// Who sits at the table: inviting guests, naming them, and changing seats in mid-game.
import { svg } from "../../pictures/web/board.js";
import { button, capital, dot, el, refill } from "../../pictures/web/dom.js";
import { call } from "./api.js";
import { choiceOf, kindOf, seatSelect } from "./seating.js";
import { ask, dialog, field, notify } from "./ui.js";

const PRESENCE = { invited: "has not joined yet", here: "is here", away: "has dropped out" };

/** @param {string[]} rows */
function qrCode(rows) {
  const dark = rows.flatMap((row, y) =>
    [...row].map((bit, x) => (+bit ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const viewBox = `-3 -3 ${rows.length + 6} ${rows.length + 6}`;
  const properties = { viewBox, role: "img", "aria-label": "The link as a QR code" };
  return svg("svg", properties, svg("path", { d: dark.join("") }));
}

/** @type {(page: import("./game.js").GamePage) => import("./game.js").Feature} */
export function hosting(page) {
  /** @type {{list: HTMLElement, links: Api.Link[]} | undefined} */
  let inviting;

  /** @param {Api.Link} link */
  function invitation({ seat: index, url, qr }) {
    const seat = page.state.seats[index ?? -1];
    const name = seat ? page.nameOf(seat) : "Watching";
    const where = seat?.guest ? PRESENCE[seat.guest] : "plays at this screen";
    const copy = async () => {
      await navigator.clipboard.writeText(url);
      notify("The link is copied.");
    };
    /** @param {{target: HTMLInputElement}} event */
    const onfocus = ({ target }) => target.select();
    const take = () => page.send({ do: "unseat", seat: index });
    return el(
      "div",
      { id: `invitation-${index}`, class: "invitation" },
      qrCode(qr),
      el(
        "div",
        { class: "column" },
        el(
          "p",
          {},
          seat && dot(seat.colors[0]),
          el("b", {}, ` ${name} `),
          seat && el("span", { class: `presence ${seat.guest}` }, where),
        ),
        el("input", { value: url, readonly: true, "aria-label": `Link: ${name}`, onfocus }),
        el(
          "div",
          { class: "row" },
          button("Copy", copy),
          seat?.guest &&
            !page.state.over &&
            button("Take the seat", take, { id: `unseat-${index}` }),
        ),
      ),
    );
  }

  async function invite() {
    const { shared, links } = await call("GET games/{name}/links", page.session.where, page.signal);
    /** @param {{target: HTMLInputElement}} event */
    const onchange = ({ target }) => page.send({ do: "help", allowed: target.checked });
    const help = el("input", {
      id: "help",
      type: "checkbox",
      checked: page.state.can_help,
      onchange,
    });
    const advice =
      "These links work only on this machine. For others, run: blokus-fast serve --share";
    /** @param {Api.Link} link Guests come first, and the host's own seats last. */
    const rank = ({ seat }) => (seat === null ? 1 : page.state.seats[seat].guest ? 0 : 2);
    inviting = {
      list: el("div", { class: "column" }),
      links: links.sort((a, b) => rank(a) - rank(b)),
    };
    dialog(
      "Invite",
      !shared && el("p", { class: "faint" }, advice),
      inviting.list,
      !page.state.over && el("label", { class: "check" }, help, "Allow hints and undo"),
    );
    refill(inviting.list, inviting.links.map(invitation));
  }

  /** @type {(name: "seats" | "play-on", title: string, label: string, note: string) => () => void} */
  const chooseSeats = (name, title, label, note) => () => {
    const { seats } = page.state;
    const kinds = seats.map((seat, i) => seatSelect(`seat${i}`, page.catalogue, kindOf(seat)));
    const submit = async () => {
      await page.send({ do: name, seats: kinds.map(({ value }) => choiceOf(value)) });
      if (page.state.seats.some(({ guest }) => guest === "invited")) invite();
    };
    const rows = seats.map(({ colors }, i) =>
      field([dot(colors[0]), ` ${colors.map(capital).join("+")}`], kinds[i]),
    );
    ask(title, { id: "apply", label, submit }, ...rows, note && el("p", { class: "faint" }, note));
  };

  function rename() {
    const { seat, seats } = page.state;
    const value = seats[seat ?? 0].name;
    const name = el("input", {
      id: "own-name",
      maxlength: 40,
      required: true,
      value,
      autofocus: true,
    });
    const submit = () => page.send({ do: "name", seat, text: name.value });
    ask("Your name", { id: "keep", label: "Keep", submit }, field("Name", name));
    name.select();
  }

  /** @param {Api.GameState} before */
  function tellOfGuests(before) {
    for (const [index, seat] of page.state.seats.entries()) {
      const was = before.seats[index].guest;
      if (inviting?.list.isConnected || seat.yours || !seat.guest || seat.guest === was) continue;
      if (seat.guest !== "invited") notify(`${page.nameOf(seat)} ${PRESENCE[seat.guest]}.`);
    }
  }

  return {
    update(before) {
      const { role, seats, moves } = page.state;
      const awaited = seats.some(({ guest }) => guest === "invited");
      if (!before && role === "host" && awaited && !moves.length) invite();
      if (before && role === "host") tellOfGuests(before);
      if (inviting?.list.isConnected) refill(inviting.list, inviting.links.map(invitation));
    },
    menu() {
      const { role, verdict, rated, over, seat, studying } = page.state;
      const unrates = rated && !over ? "A game whose seats change is not rated." : "";
      const aside = "A game that was played here stays as it is, unless these are its own moves.";
      const playOn = chooseSeats("play-on", "Play on from here", "Play", aside);
      const change = chooseSeats("seats", "Change seats", "Change", unrates);
      const host = role === "host";
      return [
        page.leading && !verdict && { id: "play-on", label: "Play on from here", run: playOn },
        host && !studying && !verdict && { id: "change-seats", label: "Change seats", run: change },
        host && { id: "invite", label: "Invite", run: invite },
        !host && seat !== null && !over && { id: "rename", label: "Your name", run: rename },
      ];
    },
  };
}
