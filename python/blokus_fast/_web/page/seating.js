// The choice of who has a seat: "person", "guest", or an engine's level.
import { select } from "./ui.js";

/** @param {Api.SeatState} seat */
export const kindOf = ({ guest, human, level }) =>
  guest ? "guest" : human ? "person" : String(level ?? 5);

/** @type {(kind: string) => Api.SeatChoice} */
export const choiceOf = (kind) =>
  ["person", "guest"].includes(kind) ? { guest: kind === "guest" } : { level: Number(kind) };

/** @type {(id: string, catalogue: Api.Catalogue, chosen: string) => HTMLSelectElement} */
export function seatSelect(id, catalogue, chosen) {
  const own = choiceOf(chosen).level ?? catalogue.levels[0];
  const levels = [...new Set([...catalogue.levels, own])].sort((a, b) => a - b);
  const engines = levels.map((level) => [`${level}`, `Engine, level ${level}`]);
  return select(id, [["person", "Person here"], ["guest", "Guest (link)"], ...engines], chosen);
}
