"""Playing levels, and the other limits on a search. The core says what a level means."""

import bisect
from typing import NamedTuple

from blokus_fast import _checks, _core
from blokus_fast._safe_text import quote

__all__ = ["DEFAULT_LEVEL"]

DEFAULT_LEVEL = _core.DEFAULT_LEVEL
LEVEL_RANGE = (0, _core.HIGHEST_LEVEL)
LEVELS = tuple(half / 2 if half % 2 else half // 2 for half in range(2 * LEVEL_RANGE[1] + 1))
"""The whole and half levels, which menus offer. Any number between them is a level too."""

_BRIEF_NODES = 100
# docs/strength.md gives the method. Between these levels, ratings follow a straight line.
_RATED = (1, 2, 3, 4, 5, 6, 7)
_RATINGS = {
    "classic": (800, 980, 1220, 1450, 1630, 1750, 1900),
    "duo": (800, 1050, 1320, 1650, 1970, 2260, 2620),
    "junior": (800, 940, 1130, 1390, 1760, 2160, 2680),
    "two-player": (800, 1040, 1360, 1800, 2290, 2720, 3150),
    "teams": (800, 1070, 1400, 1850, 2350, 2720, 3120),
    "three-player": (800, 1010, 1240, 1470, 1640, 1860, 2120),
}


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
    ratings = _RATINGS.get(variant)
    if not ratings or level is None or not _RATED[0] <= level <= _RATED[-1]:
        return None
    above = max(bisect.bisect_left(_RATED, level), 1)
    share = (_RATED[above] - level) / (_RATED[above] - _RATED[above - 1])
    return round(ratings[above] - share * (ratings[above] - ratings[above - 1]))


def level_ratings(variant: str) -> dict[float, int]:
    """The rating of each of LEVELS that has one in a variant."""
    return {level: rating for level in LEVELS if (rating := level_rating(variant, level))}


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
        nodes = self.checked().without_level().nodes
        return nodes is not None and nodes <= _BRIEF_NODES
