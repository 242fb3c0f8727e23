"""Colours and variants, as the core defines them."""

import enum
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from blokus_fast import _checks, _core


class Color(enum.IntEnum):
    """A colour, numbered in order of play. Duo and junior use the first two."""

    BLUE = 0
    YELLOW = 1
    RED = 2
    GREEN = 3

    def __str__(self) -> str:
        return self.name.lower()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


def as_color(color: int | str, count: int = len(Color)) -> Color:
    """One of the first `count` colours, by number or name. For use inside the package."""
    if isinstance(color, str):
        return _COLORS[_NAMES.index(_checks.choice("color", color.lower(), _NAMES[:count]))]
    return _COLORS[_checks.integer("color", color, 0, count - 1)]


_COLORS = tuple(Color)
_NAMES = tuple(map(str, Color))
LETTERS = "".join(color.name[0] for color in Color)


class Variant(NamedTuple):
    """The fixed facts of one way to play.

    A *player* chooses moves. A *side* wins or loses: in `teams`, two players form one.

    >>> VARIANTS["teams"].players, VARIANTS["teams"].sides
    (4, 2)
    """

    name: str
    size: int
    """Squares along each edge of the board."""
    colors: tuple[Color, ...]
    players: int
    sides: int
    side_of: tuple[int | None, ...]
    """The side that each colour scores for; None for the shared colour."""
    starts: tuple[tuple[int, int], ...]
    """Each colour's own start square as (x, y)."""
    squares: int
    """Squares in one colour's set of pieces."""


VARIANTS: Mapping[str, Variant] = MappingProxyType(
    {
        name: Variant(
            name,
            size,
            tuple(Color)[: len(side_of)],
            players,
            sides,
            tuple(None if side < 0 else side for side in side_of),
            tuple(starts),
            squares,
        )
        for name, size, players, sides, side_of, starts, squares in _core.VARIANTS
    }
)
SCORINGS: tuple[str, ...] = tuple(_core.SCORINGS)
STARTS: tuple[str, ...] = tuple(_core.STARTS)

_PENTOBI_NAMES = {
    "classic_2": "two-player",
    "classic_3": "three-player",
    "c": "classic",
    "c2": "two-player",
    "c3": "three-player",
    "d": "duo",
    "j": "junior",
}


def find_variant(name: str) -> Variant:
    """The variant with this name, ours or Pentobi's."""
    key = _checks.instance("variant", name, str).lower()
    return VARIANTS[_checks.choice("variant", _PENTOBI_NAMES.get(key, key), VARIANTS)]


def side_colors(variant: Variant) -> list[list[Color]]:
    """The colours that score for each side."""
    return [
        [color for color in variant.colors if variant.side_of[color] == side]
        for side in range(variant.sides)
    ]


def side_names(variant: Variant) -> list[str]:
    """Each side by its colours, such as `blue+red`."""
    return ["+".join(map(str, colors)) for colors in side_colors(variant)]
