"""Playing levels, and the other limits on a search. The core says what a level means."""

import math
from typing import NamedTuple

from blokus_fast import _checks, _core
from blokus_fast._safe_text import quote

__all__ = ["DEFAULT_LEVEL"]

DEFAULT_LEVEL = _core.DEFAULT_LEVEL
LEVEL_RANGE = (0, _core.HIGHEST_LEVEL)
LEVELS = tuple(half / 2 if half % 2 else half // 2 for half in range(2 * LEVEL_RANGE[1] + 1))
"""The whole and half levels, which menus offer. Any number between them is a level too."""

_BRIEF_NODES = 100
# For each of LEVELS. docs/strength.md gives the method. Between them, ratings follow a line.
_RATINGS = {
    "classic": (
        510, 650, 800, 910, 990, 1090, 1210, 1310, 1410, 1500,
        1590, 1640, 1730, 1820, 1900, 2070, 2240, 2330, 2420,
    ),
    "three-player": (
        450, 630, 800, 900, 990, 1110, 1230, 1360, 1470, 1580,
        1670, 1740, 1820, 1910, 2040, 2200, 2300, 2340, 2370,
    ),
    "two-player": (
        450, 630, 800, 910, 1040, 1190, 1340, 1530, 1710, 1930,
        2160, 2310, 2480, 2630, 2800, 3000, 3110, 3150, 3170,
    ),
    "teams": (
        470, 620, 800, 900, 1040, 1170, 1330, 1510, 1690, 1920,
        2120, 2280, 2460, 2610, 2750, 2940, 3130, 3240, 3340,
    ),
    "duo": (
        480, 620, 800, 900, 1020, 1140, 1260, 1410, 1550, 1740,
        1890, 2050, 2180, 2340, 2490, 2690, 2820, 2870, 2910,
    ),
    "junior": (
        610, 710, 800, 860, 930, 1040, 1130, 1250, 1370, 1540,
        1710, 1890, 2120, 2360, 2580, 2940, 3290, 3490, 3680,
    ),
}  # fmt: skip


def check_level(level: float, name: str = "level") -> float:
    """A number on the dial. A whole one is an int, so that it is written without a point."""
    number = _checks.number(name, level, *LEVEL_RANGE)
    return int(number) if number.is_integer() else number


def read_level(text: str) -> float:
    """The level that a word names."""
    try:
        return check_level(float(text))
    except ValueError:
        raise ValueError(f"a level is a number from 0 to 9, not {quote(text)}") from None


def level_rating(variant: str, level: float | None) -> int | None:
    """The rating of a level, if it has one in the variant."""
    ratings = level_ratings(variant)
    if not ratings or level is None:
        return None
    low, high = math.floor(2 * level) / 2, math.ceil(2 * level) / 2
    return round(ratings[low] + 2 * (level - low) * (ratings[high] - ratings[low]))


def level_ratings(variant: str) -> dict[float, int]:
    """The rating of each of LEVELS in a variant. The solo puzzle has none."""
    return dict(zip(LEVELS, _RATINGS.get(variant, ()), strict=False))


class Limits(NamedTuple):
    """What bounds one search; the first limit reached ends it. It is false if it holds none."""

    time: float | None = None
    nodes: int | None = None
    level: float | None = None

    def __bool__(self) -> bool:
        return any(limit is not None for limit in self)

    def checked(self) -> "Limits":
        """The limits as plain numbers. Raises TypeError or ValueError for a bad one."""
        time, nodes, level = self
        return Limits(
            None if time is None else _checks.seconds("time", time),
            None if nodes is None else _checks.integer("nodes", nodes, 1, 2**63 - 1),
            None if level is None else check_level(level),
        )

    def without_level(self) -> "Limits":
        """The same, with the level turned into its number of nodes."""
        if self.level is None:
            return self
        nodes = _core.level_nodes(self.level)
        return Limits(self.time, min(nodes, self.nodes or nodes))

    def is_brief(self) -> bool:
        """Whether the search takes only a few milliseconds."""
        nodes = self.without_level().nodes
        return nodes is not None and nodes <= _BRIEF_NODES
