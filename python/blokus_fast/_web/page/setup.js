// The form for a new game: who sits where, who opens, the clock and the finer rules.
import { capital, el } from "../../pictures/web/dom.js";
import { openGame } from "./api.js";
import { FIRST } from "./profiles.js";
import { choiceOf, seatSelect } from "./seating.js";
import { ask, field, named, remembered, select } from "./ui.js";

const CLOCKS = [
  ["", "None"],
  ["game", "For the whole game"],
  ["turn", "For each turn"],
];

/**
 * @param {Api.Catalogue} catalogue
 * @param {string} game
 * @param {Api.ProfileReply} profile
 * @param {string} rival The usual kind of the other seats.
 */
export function showSetup(catalogue, game, profile, rival) {
  const { players } = catalogue.variants[game];
  const friends = rival === "guest";
  const memory = remembered(
    `setup ${friends} ${game} ${profile.key}`,
    /** @type {Record<string, string>} */ ({}),
  );
  const last = memory.value;
  /** @type {(id: string, usual: number, min: number, max: number) => HTMLInputElement} */
  const number = (id, usual, min, max) =>
    el("input", {
      id,
      type: "number",
      min,
      max,
      step: "any",
      required: true,
      value: last[id] ?? usual,
    });

  const seats = players.map((_, i) => ({
    kind: seatSelect(`seat${i}`, catalogue, last[`seat${i}`] ?? (i ? rival : "person")),
    name: el("input", {
      id: `name${i}`,
      maxlength: 40,
      value: last[`name${i}`],
      "aria-label": `Name of player ${i + 1}`,
    }),
  }));
  const order = players.map((_, i) => [`${i}`, `Player ${i + 1}`]);
  const opener = select("opener", [...order, ["random", "At random"]], last.opener);
  const clock = select("clock", CLOCKS, last.clock);
  const [minutes, increment] = [
    number("minutes", 10, 0.25, 1440),
    number("increment", 5, 0, 86400),
  ];
  const seconds = number("seconds", 30, 1, 86400);
  const scoring = select("scoring", named(Object.keys(catalogue.scorings)), last.scoring);
  const start = select("start", named(Object.keys(catalogue.starts)), last.start);
  const times = {
    game: el(
      "div",
      { class: "column" },
      field("Minutes", minutes),
      field("Seconds a move", increment),
    ),
    turn: field("Seconds", seconds),
  };
  const [colours, finer] = [el("p", { class: "faint" }), el("p", { class: "faint" })];

  /** Between people, everyone needs a name that outlasts a change of colour. */
  function usualNames() {
    const kinds = seats.map(({ kind }) => kind.value);
    const people = kinds.filter((kind) => choiceOf(kind).level === undefined).length;
    const unnamed = profile.name === FIRST.name;
    return kinds.map((kind, i) => {
      const several = kinds.filter((other) => other === "guest").length > 1;
      if (kind === "guest") return several ? `Guest ${i + 1}` : "Guest";
      if (kind !== "person" || people < 2) return "";
      if (i === kinds.indexOf("person") && !unnamed) return profile.name;
      return i === 0 && kinds.includes("guest") ? "Host" : `Player ${i + 1}`;
    });
  }

  function describe() {
    const usual = usualNames();
    for (const [i, { kind, name }] of seats.entries()) {
      name.hidden = choiceOf(kind.value).level !== undefined;
      name.placeholder = usual[i] || profile.name;
      const who = name.hidden ? `Level ${kind.value}` : name.value.trim() || name.placeholder;
      opener.options[i].text = `${i + 1}. ${who}`;
    }
    for (const [kind, part] of Object.entries(times)) {
      part.hidden = kind !== clock.value;
      for (const input of part.querySelectorAll("input")) input.disabled = part.hidden;
    }
    const teams = game === "teams" ? " Players 1 and 3 are partners." : "";
    colours.textContent = `The opener has ${players[0].toLowerCase()}, and play goes round in order.${teams}`;
    finer.textContent = `${catalogue.scorings[scoring.value]} ${catalogue.starts[start.value]}`;
  }

  function submit() {
    /** @type {NodeListOf<HTMLInputElement>} */
    const inputs = box.querySelectorAll("input, select");
    memory.value = Object.fromEntries([...inputs].map(({ id, value }) => [id, value]));
    const usual = usualNames();
    /** @type {Record<string, Api.ClockChoice>} */
    const clocks = {
      game: { seconds: 60 * minutes.valueAsNumber, increment: increment.valueAsNumber },
      turn: { seconds: seconds.valueAsNumber, each_turn: true },
    };
    const first = opener.value === "random" ? Math.random() * seats.length : Number(opener.value);
    return openGame({
      game,
      profile: profile.key,
      scoring: scoring.value,
      start: start.value,
      seats: seats.map(({ kind, name }, i) => ({
        ...choiceOf(kind.value),
        name: name.hidden ? "" : name.value.trim() || usual[i],
      })),
      opener: Math.floor(first),
      clock: clocks[clock.value],
    });
  }

  const unusual = scoring.selectedIndex > 0 || start.selectedIndex > 0;
  const rules = el(
    "div",
    { class: "column" },
    field("Scoring", scoring),
    field("First piece", start),
    finer,
  );
  const box = ask(
    `${capital(game)}${friends ? " with friends" : ""}`,
    { id: "play", label: "Play", submit },
    ...seats.map(({ kind, name }, i) => field(`Player ${i + 1}`, kind, name)),
    seats.length > 1 && el("div", { class: "column" }, field("Who opens", opener), colours),
    field("Clock", clock),
    ...Object.values(times),
    el("details", { open: unusual }, el("summary", {}, "Scoring and start squares"), rules),
  );
  box.addEventListener("change", describe);
  describe();
}
