"""What is kept in a record so that play can resume. docs/records.md has the format."""

import sys
from typing import NamedTuple

from blokus_fast import _checks
from blokus_fast._play.seats import Seat, fill_seats, parse_seats
from blokus_fast.levels import Limits
from blokus_fast.records import PLAY_PROPERTY, Game, GameNode

_VERSIONS = ("1", "2")


class Bookmark(NamedTuple):
    """The seats, the limits, and the node where play stands."""

    seats: tuple[Seat, ...]
    limits: Limits
    node: GameNode

    def write(self, game: Game) -> None:
        """Put the bookmark in its game."""
        path, node = [], self.node
        while node.parent:
            path.append(node.parent.variations.index(node))
            node = node.parent
        branches = any(path)
        entries = {
            "seats": ",".join(map(str, self.seats)),
            "depth": len(path) if self.node.variations and not branches else None,
            "path": ",".join(map(str, reversed(path))) if branches else None,
            **self.limits._asdict(),
        }
        values = [f"{name}={value}" for name, value in entries.items() if value is not None]
        game.root.properties[PLAY_PROPERTY] = [_VERSIONS[-1], *values]

    @staticmethod
    def read(game: Game) -> "Bookmark | None":
        """A game's bookmark. A damaged one counts as none, so that the moves still open."""
        version, *values = game.root.properties.get(PLAY_PROPERTY) or [""]
        if version not in _VERSIONS:
            return None
        entries = dict(value.partition("=")[::2] for value in values)
        try:
            seats = fill_seats(parse_seats(entries.get("seats", "")), game.root.board().info)
            time = float(entries["time"]) if "time" in entries else None
            nodes, level = (int(entries[n]) if n in entries else None for n in ("nodes", "level"))
            return Bookmark(seats, Limits(time, nodes, level).checked(), _find(game, entries))
        except ValueError:
            return None


def _find(game: Game, entries: dict[str, str]) -> GameNode:
    if "path" in entries:
        node = game.root
        for index in entries["path"].split(","):
            node = node.variations[_checks.integer("path", int(index), 0, len(node.variations) - 1)]
        return node
    line = [game.root, *game.mainline()]
    depth = _checks.integer("depth", int(entries.get("depth", len(line))), 0, sys.maxsize)
    return line[min(depth, len(line) - 1)]
