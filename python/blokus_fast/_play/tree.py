"""A record's tree as a list, for a view that shows all of it."""

from collections.abc import Iterator
from typing import NamedTuple

from blokus_fast.board import Placement
from blokus_fast.records import Cursor, GameNode, is_stop, placement_of, step_of

MARKS = {
    "??": ("BM", "2"),
    "?": ("BM", "1"),
    "?!": ("DO", ""),
    "!?": ("IT", ""),
    "!": ("TE", "1"),
    "!!": ("TE", "2"),
}
"""The signs for a move, and their SGF properties."""
_MOST_NODES = 2000


class Twig(NamedTuple):
    """One node. Each comes after its parent, and a line's own continuation before variations."""

    node: GameNode
    parent: int | None
    number: int
    """How many moves lead here."""
    placement: Placement | None
    first: bool
    """Whether it goes on with its parent's line."""
    main: bool
    current: bool

    @property
    def mark(self) -> str:
        """Its sign, if the record gives one."""
        own = self.node.properties
        exact = (sign for sign, (name, value) in MARKS.items() if own.get(name) == [value])
        return next(exact, "?" if "BM" in own else "!" if "TE" in own else "")

    @property
    def kind(self) -> str:
        """`move`, `skip`, `setup`, or `note` for a node that changes nothing."""
        names = [name for name, _ in step_of(self.node.properties)]
        return (
            "move"
            if self.placement
            else "skip"
            if names == ["PL"]
            else "setup"
            if names
            else "note"
        )


def twigs(cursor: Cursor) -> Iterator[Twig]:
    """The tree. Of a huge one, only the beginning, and the present line with its branches."""
    line, index = set(cursor.line()), 0
    pending: list[tuple[GameNode, int | None, int, bool]] = [(cursor.game.root, None, 0, True)]
    while pending:
        node, parent, number, main = pending.pop()
        first = not node.parent or node.parent.variations[0] is node
        placement, main = placement_of(node), main and first
        number += bool(placement)
        yield Twig(node, parent, number, placement, first, main, node is cursor.node)
        if index < _MOST_NODES or node in line:
            pending += ((n, index, number, main) for n in node.variations[::-1] if not is_stop(n))
        index += 1
