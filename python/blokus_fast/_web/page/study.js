// The list of moves, and in study the whole tree with the tools that edit it.
import { button, capital, el } from "../../pictures/web/dom.js";
import { signOf } from "../../pictures/web/review.js";
import { control } from "../../pictures/web/table.js";
import { lineTree, MARKS, meaningOf, moveTree } from "../../pictures/web/tree.js";
import { ask, field, notify, select } from "./ui.js";

/** @type {(page: import("./game.js").GamePage) => import("./game.js").Feature} */
export function study(page) {
  const { command } = page;
  const here = () => page.state.tree?.find(({ current }) => current);

  /** The record's own marks come before the review's. */
  function markedTree() {
    let reviewed = true;
    return (page.state.tree ?? lineTree(page.state.moves, page.shown)).map((twig) => {
      if (!(twig.main && twig.placement)) return twig;
      const judged = page.review?.moves[twig.number - 1];
      reviewed &&= judged?.move === twig.placement.move;
      return { ...twig, mark: twig.mark || (reviewed ? signOf(judged) : "") };
    });
  }

  /** @param {Api.Twig} twig */
  const titleOf = ({ number, placement }) =>
    placement ? `move ${number}, ${placement.color} ${placement.piece}` : "this position";

  function comment() {
    const [twig, { position }] = [here(), page.state];
    if (!twig) return;
    const text = el("textarea", {
      id: "comment",
      rows: 5,
      "aria-label": "Comment",
      autofocus: true,
    });
    text.value = page.state.comment;
    const unchanged = text.value;
    const signs = MARKS.map(([sign, meaning]) => [sign, `${sign}  ${capital(meaning)}`]);
    const mark = select("mark", [["", "None"], ...signs], twig.mark);
    const submit = async () => {
      if (text.value !== unchanged) await page.send({ do: "comment", text: text.value, position });
      if (mark.value !== twig.mark) await page.send({ do: "mark", text: mark.value, position });
    };
    const keep = { id: "keep", label: "Keep", submit };
    ask(`Comment on ${titleOf(twig)}`, keep, text, twig.placement && field("Mark", mark));
  }

  function remove() {
    const [twig, { position }] = [here(), page.state];
    if (!twig) return;
    const whole = async () => {
      await page.send({ do: "delete", position });
      box.close();
    };
    const submit = () => page.send({ do: "cut", position });
    const box = ask(
      `Delete ${titleOf(twig)}?`,
      { id: "really-cut", label: "Delete from here", submit },
      el("p", {}, "The moves and comments that follow it go too."),
      !twig.main &&
        twig.first &&
        button("Delete the whole variation", whole, { id: "really-delete" }),
    );
  }

  async function enter() {
    const browsing = !page.live;
    await page.send(browsing ? { do: "go", number: page.shown } : { do: "study" });
    page.table.open("moves");
  }

  function tools() {
    const { position, can_cut: deletable } = page.state;
    const promote = async () => {
      await page.send({ do: "promote", position });
      if (!here()?.main) notify("It is now the first variation. The game stays as it was played.");
    };
    const title = "Put this variation first";
    const actions = [
      { id: "annotate", label: "Comment", key: "c", run: comment },
      { id: "promote", label: "Promote", title, run: promote, disabled: here()?.main },
      { id: "cut", label: "Delete", run: remove, disabled: !deletable },
    ];
    return el("div", { id: "editing", class: "toolbar" }, ...actions.map(control));
  }

  // A record that nobody has played in has no game to go back to.
  const back = () => page.state.played && command("return", "Leave study", { key: "s" });

  return {
    actions: () => [page.leading && back()],
    menu() {
      const { role, can_help: help, retrying } = page.state;
      const free = role === "host" && !page.leading;
      return [
        free && help && { id: "study", label: "Study", key: "s", run: enter },
        free && retrying && command("return", "Back to the game"),
      ];
    },
    keys() {
      /** @param {number} number */
      const other = (number) => page.leading && (() => page.send({ do: "switch", number }));
      return { c: page.leading && comment, ArrowUp: other(-1), ArrowDown: other(1) };
    },
    panels() {
      const tree = markedTree();
      /** @param {number} number */
      const go = (number) =>
        page.leading ? page.send({ do: "go-twig", number }) : page.go(number);
      const current = tree.find((twig) => twig.current);
      if (current && (page.live || page.leading)) current.comment = page.state.comment;
      const empty = page.leading
        ? "Place a piece to begin a line."
        : "The moves will be listed here.";
      const content = [
        page.leading && tools(),
        moveTree(tree, go),
        tree.length < 2 && el("p", { class: "faint" }, empty),
      ];
      return [{ id: "moves", title: "Moves", content, pinned: true }];
    },
    scene() {
      const { mark, placement } = here() ?? {};
      if (!(mark && placement && page.live)) return {};
      return { badges: [{ move: placement.move, text: mark, kind: meaningOf(mark) }] };
    },
  };
}
