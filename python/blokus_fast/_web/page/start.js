// The start page: who is playing, ways into a game, the saved games, and ways into study.
import { squareOf } from "../../pictures/web/board.js";
import { button, capital, el, refill } from "../../pictures/web/dom.js";
import { call, openGame } from "./api.js";
import { diagram } from "./help.js";
import { libraryCard } from "./library.js";
import { chosenProfile, profileBar, taught } from "./profiles.js";
import { showSetup } from "./setup.js";
import { named, remembered, select, setHeading } from "./ui.js";

const chosenVariant = remembered("variant", "duo");

/**
 * The variant at half its size, with a first piece on each start square.
 * @param {Api.Variant} variant
 */
function sketch({ size, colors }) {
  const side = size / 2;
  const [near, far] = colors.length > 2 ? [0, side - 1] : [1, side - 2];
  const corners = [
    [near, far],
    [far, far],
    [far, near],
    [near, near],
  ];
  const pieces = colors.map((color, index) => {
    const [x, y] = corners[(index * corners.length) / colors.length];
    const [dx, dy] = [x === near ? 1 : -1, y === near ? 1 : -1];
    return {
      color,
      move: [
        [x, y],
        [x + dx, y],
        [x, y + dy],
      ]
        .map(squareOf)
        .join(),
    };
  });
  return diagram(side, {
    says: `${colors.length} colours on ${size} by ${size} squares`,
    scene: { pieces },
  });
}

/** @type {(catalogue: Api.Catalogue, profile: Api.ProfileReply, ratings: Api.Rating[]) => Node[]} */
function playParts(catalogue, profile, ratings) {
  const names = Object.keys(catalogue.variants);
  const game = names.includes(chosenVariant.value) ? chosenVariant.value : names[0];
  const variant = catalogue.variants[game];
  const { level, history, rating } = ratings.find((own) => own.variant === game) ?? ratings[0];
  /** @param {string} name */
  const chip = (name) => {
    /** @param {MouseEvent} event */
    const choose = ({ currentTarget }) => {
      chosenVariant.value = name;
      const card = /** @type {Element} */ (currentTarget).closest("section");
      if (card) refill(card, playParts(catalogue, profile, ratings));
    };
    return button(capital(name), choose, { id: `variant-${name}`, "aria-pressed": name === game });
  };
  /** @param {string} rival */
  const setUp = (rival) => () => showSetup(catalogue, game, profile, rival);
  const standing = history.length ? `Your rating is ${rating}` : "Find your rating";
  const rated = button(
    [
      el("span", {}, "Play a rated game"),
      el("small", {}, `${standing}: against level ${level}, without aids`),
    ],
    () => openGame({ game, rated: true, profile: profile.key }),
    { id: "rated", class: "primary large" },
  );
  const ways = [
    button("Custom game", setUp(`${level}`), { id: "custom" }),
    button("With friends", setUp("guest"), { id: "friends" }),
    el("a", { id: "puzzles", class: "button", href: `#puzzles=${game}` }, "Puzzles"),
  ];
  const alone = button("Begin", setUp("person"), { id: "custom", class: "primary large" });
  return [
    el("h2", {}, "Play"),
    el(
      "div",
      { id: "variants", class: "row", role: "group", "aria-label": "Variant" },
      ...names.map(chip),
    ),
    el(
      "div",
      { id: "about" },
      sketch(variant),
      el("p", { "aria-live": "polite" }, catalogue.variant_rules[game]),
    ),
    ...(variant.players.length > 1
      ? [rated, el("div", { id: "ways", class: "row" }, ...ways)]
      : [alone]),
  ];
}

function welcome() {
  const text = el(
    "p",
    {},
    el("b", {}, "New to Blokus? "),
    "Learn it on a real board, in four moves.",
  );
  const link = el("a", { id: "learn", class: "button", href: "#learn" }, "Start the tutorial");
  return el("section", { id: "welcome", class: "card", "aria-label": "Tutorial" }, text, link);
}

/** @type {(catalogue: Api.Catalogue, profile: string) => HTMLElement} */
function studyCard(catalogue, profile) {
  const placeholder =
    "Paste a record, a list of moves or a diagram, or leave it empty for a bare board";
  const text = el("textarea", { id: "pasted", rows: 2, placeholder, "aria-label": placeholder });
  const variants = [["", "Any variant"], ...named(Object.keys(catalogue.variants))];
  const game = select("study-game", variants, "", { "aria-label": "Variant to study" });
  /** @param {Api.NewGame} body */
  const open = (body) => openGame({ game: game.value || null, ...body, study: true, profile });
  const pasted = () =>
    open(
      text.value.trim() ? { position: text.value } : { game: game.value || chosenVariant.value },
    );
  const onchange = async () => {
    const [chosen] = file.files ?? [];
    if (!chosen) return;
    const bytes = new Uint8Array(await chosen.arrayBuffer());
    file.value = "";
    await open({ file: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) });
  };
  const file = el("input", { id: "file", type: "file", hidden: true, onchange });
  const edit = () => location.assign(`#edit=${game.value || chosenVariant.value}`);
  return el(
    "section",
    { id: "study-card", class: "card" },
    el("h2", {}, "Study"),
    text,
    el(
      "div",
      { class: "row" },
      game,
      button("Open", pasted, { id: "open-pasted" }),
      button("Open a file", () => file.click()),
      button("Set up a table", edit, { id: "set-up" }),
      file,
    ),
  );
}

/** @type {import("./main.js").View} */
export async function showStart({ catalogue, signal }) {
  const page = el("div", { class: "start-page" });

  async function draw() {
    const profiles = await call("GET profiles", {}, signal);
    const own = profiles.find(({ key }) => key === chosenProfile.value) ?? profiles[0];
    const library = await call("GET games", { profile: own.key }, signal);
    const play = el("section", { id: "play-card", class: "card" });
    /** @param {Api.Rating[]} ratings */
    const offer = (ratings) => refill(play, playParts(catalogue, own, ratings));
    const focused = page.contains(document.activeElement);
    chosenProfile.value = own.key;
    offer(library.ratings);
    page.replaceChildren(
      profileBar(profiles, own, draw),
      ...(library.total || taught.value ? [] : [welcome()]),
      play,
      libraryCard(library, own.key, offer),
      studyCard(catalogue, own.key),
    );
    if (focused) document.getElementById(`profile-${own.key}`)?.focus();
  }

  await draw();
  setHeading("Play, learn and study");
  return page;
}
