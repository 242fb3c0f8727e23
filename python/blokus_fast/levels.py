"""Playing levels, and the other limits on a search.

Levels limit nodes and not time, so each is as strong on any machine.
"""

from typing import NamedTuple

from blokus_fast import _checks

__all__ = ["DEFAULT_LEVEL"]

DEFAULT_LEVEL = 8


class Level(NamedTuple):
    """A search size, and how much chance disturbs the choice of moves to look at."""

    nodes: int
    noise: float


# docs/strength.md gives the measured steps between the levels.
LEVELS = {
    1: Level(1, 4.0),
    2: Level(1, 2.6),
    3: Level(1, 1.75),
    4: Level(1, 1.15),
    5: Level(1, 0.65),
    6: Level(4, 0.45),
    7: Level(64, 0.3),
    8: Level(20_000, 0.2),
    9: Level(500_000, 0.2),
}
LEVEL_RANGE = (min(LEVELS), max(LEVELS))
FIRST_LEVEL_WITH_BOOK = 7

# From level 1 on, as far as they were measured; see docs/strength.md.
_RATINGS = {
    "classic": (800, 980, 1220, 1450, 1630, 1750, 1900),
    "duo": (800, 1050, 1320, 1650, 1970, 2260, 2620),
    "junior": (800, 940, 1130, 1390, 1760, 2160, 2680),
    "two-player": (800, 1040, 1360, 1800, 2290, 2720, 3150),
    "teams": (800, 1070, 1400, 1850, 2350, 2720, 3120),
    "three-player": (800, 1010, 1240, 1470, 1640, 1860, 2120),
}


def is_brief(nodes: int | None) -> bool:
    """Whether a search with this limit takes only a few milliseconds."""
    return nodes is not None and nodes <= LEVELS[7].nodes


def level_ratings(variant: str) -> dict[int, int]:
    """The rating of each level that has one in a variant."""
    return dict(enumerate(_RATINGS.get(variant, ()), LEVEL_RANGE[0]))


class Limits(NamedTuple):
    """What bounds one search; the first limit reached ends it. It is false if it holds none."""

    time: float | None = None
    nodes: int | None = None
    level: int | None = None

    def __bool__(self) -> bool:
        return any(limit is not None for limit in self)

    def checked(self) -> "Limits":
        """The limits as plain numbers. Raises TypeError or ValueError for a bad one."""
        time, nodes, level = self
        return Limits(
            None if time is None else _checks.seconds("time", time),
            None if nodes is None else _checks.integer("nodes", nodes, 1, 2**63 - 1),
            None if level is None else _checks.integer("level", level, *LEVEL_RANGE),
        )

    def without_level(self, nodes: int | None = None) -> "Limits":
        """The same, with the level turned into its number of nodes, or into `nodes`."""
        if self.level is None:
            return self
        nodes = nodes or LEVELS[self.level].nodes
        return Limits(self.time, min(nodes, self.nodes or nodes))
