// A card for each colour: who plays it, the clock, the score and the pieces left.
import { piecePicture } from "./board.js";
import { dot, el, signed } from "./dom.js";

/**
 * @typedef {object} Card
 * @property {string} color
 * @property {string} name
 * @property {number} score
 * @property {string[]} left
 * @property {boolean} moving
 * @property {number | null} [seconds]
 * @property {boolean} [ticking]
 * @property {string} [presence] Where a guest is, as a word.
 */

/** @param {number} seconds */
export function clockText(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const parts = [...(hours ? [hours] : []), minutes, whole % 60];
  return parts.map((part, i) => String(part).padStart(i ? 2 : 1, "0")).join(":");
}

/**
 * @param {Card} card
 * @param {Api.Catalogue["pieces"]} shapes
 */
export function seatCard({ color, name, score, left, moving, seconds, ticking, presence }, shapes) {
  const pieces = left.toReversed();
  const clock = { class: ticking ? "clock ticking" : "clock", role: "timer" };
  return el(
    "div",
    { id: `seat-${color}`, class: `seat ${color}${moving ? " moving" : ""}` },
    dot(color),
    el("span", { class: "name", title: name }, name),
    presence && el("span", { class: `presence ${presence}`, title: presence }, presence),
    typeof seconds === "number" && el("span", clock, clockText(seconds)),
    el("b", { class: "score", title: "Score" }, signed(score)),
    el(
      "div",
      { class: "left", role: "img", "aria-label": `Pieces left: ${pieces.join(" ") || "none"}` },
      ...pieces.map((piece) => piecePicture(shapes[piece], color, true)),
    ),
  );
}
