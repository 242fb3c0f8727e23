// A record's moves, with their comments and variations.
import { button, dot, el } from "./dom.js";

const DEEPEST = 4;
/** @type {Record<string, string>} */
const MEANINGS = {
  "??": "blunder",
  "?": "mistake",
  "?!": "inaccuracy",
  "!?": "interesting",
  "!": "strong",
  "!!": "brilliant",
};

export const MARKS = Object.entries(MEANINGS);
/** @param {string} mark */
export const meaningOf = (mark) => MEANINGS[mark] ?? "";

/**
 * One line of moves as a tree.
 * @param {Api.Placement[]} moves
 * @param {number} shown
 * @returns {Api.Twig[]}
 */
export const lineTree = (moves, shown) =>
  [null, ...moves].map((placement, number) => ({
    parent: number ? number - 1 : null,
    number,
    kind: placement ? "move" : "note",
    placement,
    first: true,
    main: true,
    current: number === shown,
    mark: "",
    comment: "",
  }));

/** @type {(twig: Api.Twig, index: number, go: (index: number) => unknown) => HTMLElement} */
function entry({ number, kind, placement, mark, current }, index, go) {
  const label = placement
    ? [
        el("small", {}, String(number)),
        dot(placement.color),
        placement.piece,
        mark && el("b", { class: `mark ${meaningOf(mark)}`, title: meaningOf(mark) }, mark),
      ]
    : kind;
  return button(label, () => go(index), {
    id: `move-${index}`,
    class: `column-${(number + 3) % 4}`,
    title: placement?.move,
    tabindex: current ? 0 : -1,
    "aria-current": current,
  });
}

/**
 * Rows of moves. A variation comes just after the move that it would replace.
 * @param {Api.Twig[]} tree
 * @param {(index: number) => unknown} go
 */
export function moveTree(tree, go) {
  /** @type {number[][]} */
  const children = tree.map(() => []);
  for (const [index, { parent }] of tree.entries())
    if (parent !== null) children[parent].push(index);
  /** @type {HTMLElement[]} */
  const rows = [];
  /** @type {HTMLElement | undefined} */
  let row;
  const pending = [{ index: 0, depth: 0, opens: true }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { index, depth, opens } = next;
    const twig = tree[index];
    if (twig.parent !== null) {
      if (opens || !row) {
        const kind = depth ? `variation depth-${Math.min(depth, DEEPEST)}` : "main";
        row = el("div", { class: `line ${kind}${twig.first ? "" : " opens"}` });
        rows.push(row);
      }
      row.append(entry(twig, index, go));
    }
    if (twig.comment && depth) row?.append(el("span", { class: "comment" }, twig.comment));
    if (twig.comment && !depth) rows.push(el("p", { class: "comment" }, twig.comment));
    const onward = children[index].find((child) => tree[child].first);
    const rivals = twig.first && twig.parent !== null ? children[twig.parent].slice(1) : [];
    const asides = [...rivals, ...(onward ? [] : children[index])];
    const broken = asides.length > 0 || Boolean(twig.comment && !depth);
    if (onward) pending.push({ index: onward, depth, opens: broken });
    for (const other of asides.reverse()) {
      pending.push({ index: other, depth: depth + 1, opens: true });
    }
  }
  return el("div", { id: "moves" }, ...rows);
}
