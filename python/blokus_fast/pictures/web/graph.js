// A line graph, of a game's course or a player's rating.
import { svg } from "./board.js";
import { el } from "./dom.js";

/**
 * @param {object} graph
 * @param {string} graph.label
 * @param {{color: string, values: number[]}[]} graph.series Each with two values or more.
 * @param {[number, number]} [graph.span] By default, that of the values.
 * @param {string} [graph.unit]
 * @param {{step: number, line: number}[]} [graph.flags] Points to mark.
 * @param {number} [graph.cursor]
 * @param {(step: number) => unknown} [graph.pick]
 */
export function lineGraph({ label, series, span, unit = "", flags = [], cursor, pick }) {
  const all = series.flatMap(({ values }) => values);
  const [low, high] = span ?? [Math.floor(Math.min(...all)), Math.ceil(Math.max(...all))];
  const last = series[0].values.length - 1;
  /** @type {(step: number, line: number) => string} */
  const point = (step, line) =>
    `${step} ${((high - series[line].values[step]) / (high - low || 1)).toFixed(3)}`;
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${last} 1`, preserveAspectRatio: "none", role: "img", "aria-label": label },
    svg("path", { class: "grid", d: `M0 0H${last}M0 .5H${last}M0 1H${last}` }),
    svg("path", { class: "now", d: cursor === undefined ? "" : `M${cursor} 0V1` }),
    ...series.map(({ color, values }, line) =>
      svg("path", { class: color, d: `M${values.map((_, step) => point(step, line)).join("L")}` }),
    ),
    svg("path", { class: "flag", d: flags.map((f) => `M${point(f.step, f.line)}h.001`).join("") }),
  );
  /** @param {MouseEvent} event */
  const onclick = ({ currentTarget, clientX }) => {
    const { left, width } = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    return pick?.(Math.round(((clientX - left) / width) * last));
  };
  return el(
    "figure",
    { class: "graph" },
    el("div", { class: "axis" }, el("span", {}, high + unit), el("span", {}, low + unit)),
    el("div", { class: pick ? "plot pickable" : "plot", onclick }, picture),
    el("figcaption", {}, label),
  );
}
