"""Builds checked game trees from a record's text."""

from typing import NamedTuple

from blokus_fast.board import Board
from blokus_fast.records import _replay, _sgf
from blokus_fast.records._conventions import COLOR_NAMES, empty_board, rule_properties
from blokus_fast.records._node import GameNode, new_node, set_rules

# Each costs as much as a whole game, since the board is built anew.
MAX_SETUPS = 10_000


class Place(NamedTuple):
    """Where a game lies in a text, which may also hold notes and other games."""

    text: str
    start: int
    end: int
    following: int
    """Where the note after it ends."""
    has_company: bool

    @property
    def own(self) -> str:
        """The game's text."""
        return self.text[self.start : self.end]

    def around(self) -> tuple[str, str]:
        """What is worth keeping on either side."""
        before, note = (
            self.text[: self.start].lstrip("\ufeff"),
            self.text[self.end : self.following],
        )
        after = ("" if _is_remnant(note) else note) + self.text[self.following :]
        return before if before.strip() else "", after.lstrip("\n")


class Reader:
    """Reads the games of one text in turn. The rules given supply what a game leaves unsaid."""

    def __init__(
        self, text: str, variant: str | None, scoring: str | None, start: str | None
    ) -> None:
        _sgf.check_nodes(text)
        self._text = text
        self._rules = (variant, scoring, start)
        self._setups = self._games = 0
        self._next = _sgf.find_tree(text, 0)
        if self._next is None:
            cause = "it has no '(;'" if text.strip() else "it is empty"
            raise ValueError(f"not a game record: {cause}")

    def read(self) -> tuple[GameNode, Place] | None:
        """The root of the next game and its place, or None after the last."""
        if (start := self._next) is None:
            return None
        offsets: dict[GameNode, int] = {}
        unknown_rules = Board()

        def add_node(parent: GameNode | None, properties: _sgf.Properties, offset: int) -> GameNode:
            node = new_node(unknown_rules, parent, properties)
            offsets[node] = offset
            return node

        end = _sgf.parse_tree(self._text, start, add_node, COLOR_NAMES)
        root = next(iter(offsets))
        self._check(root, offsets)
        self._next = _sgf.find_tree(self._text, end)
        self._games += 1
        following, company = self._next or len(self._text), self._games > 1 or bool(self._next)
        return root, Place(self._text, start, end, following, company)

    def _check(self, root: GameNode, offsets: dict[GameNode, int]) -> None:
        """Replay every variation, bringing old forms up to date."""
        node, place = root, ""
        try:
            empty = empty_board(root.properties, *self._rules)
            if self._rules[2] is None and "BFSTART" not in root.properties:
                empty = Board(empty.variant, scoring=empty.scoring, start=_start_rule(root, empty))
            rules = rule_properties(empty)
            root.properties = {**rules, **root.properties, **rules}
            # Variations share the board at their fork, and each copies it when its turn comes.
            pending = [(root, empty, 0, True)]
            while pending:
                node, board, moves, main = pending.pop()
                place = ""
                if not _drop_passes(node, offsets):
                    continue
                if node.parent is None or len(node.parent.variations) > 1:
                    board = board.copy()
                if not COLOR_NAMES.isdisjoint(node.properties):
                    moves += 1
                    place = f", move {moves}" + ("" if main else " of a variation")
                self._count_setup(node)
                board = _replay.apply(board, node.properties)
                set_rules(node, empty)
                node.properties = _replay.modernised(board, node.properties)
                for child in reversed(node.variations):
                    pending.append((child, board, moves, main and child is node.variations[0]))
        except ValueError as error:
            line = _sgf.line_at(self._text, offsets[node])
            raise ValueError(f"line {line}{place}: {error}") from None

    def _count_setup(self, node: GameNode) -> None:
        if node.parent and not _replay.SETUP_NAMES.isdisjoint(node.properties):
            self._setups += 1
            if self._setups > MAX_SETUPS:
                raise ValueError(f"more nodes change the setup than the limit of {MAX_SETUPS:,}")


def _start_rule(root: GameNode, empty: Board) -> str:
    """Printed duo rules let the first player choose a start square, and records do not say so."""
    pending = [root] if len(empty.colors) == 2 else []
    for node in pending:
        try:
            first = _replay.read_move(empty.info, node.properties)
        except ValueError:
            continue  # Replaying it will say what is wrong.
        if first and empty.info.starts[1 - first.color] in first.move.cells:
            return "any-corner"
        if not first and _replay.SETUP_NAMES.isdisjoint(node.properties):
            pending += node.variations
    return empty.start


def _is_remnant(text: str) -> bool:
    """Whether text after a game is the end of a longer one that it was saved over."""
    packed = "".join(text.split())
    return packed.count(")") > packed.count("(") and packed.rstrip(")\x1a")[-1:] in ("", "]", ";")


def _drop_passes(node: GameNode, offsets: dict[GameNode, int]) -> bool:
    """Take out a written pass, and its node if that holds nothing else. False if none is left."""
    while (name := _replay.move_name(node.properties)) and _is_pass(node.properties[name]):
        del node.properties[name]
        if node.properties or not node.parent:
            break
        if not node.variations and len(node.parent.variations) == 1:
            node.parent.variations.clear()
            return False
        if len(node.variations) == 1:
            child = node.variations[0]
            node.properties, node.variations = child.properties, child.variations
            offsets[node] = offsets[child]
            for grandchild in node.variations:
                grandchild.parent = node
    return True


def _is_pass(values: list[str]) -> bool:
    return len(values) == 1 and values[0].strip().lower() in ("", "pass")
