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
_OTHER_NAMES = ("b black purple violet", "y w white orange", "r", "g")
COLOR_NAMES = {name: c for c in Color for name in (str(c), *_OTHER_NAMES[c].split())}
"""What people call the colours, in small letters."""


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


_OTHER_TITLES = {
    "three-player": ("3", "three"),
    "teams": ("team", "2v2", "2vs2"),
    "solo": ("1", "one", "single", "solitaire"),
    "junior": ("jr",),
}


def variants_named(name: str) -> list[str]:
    """The variants that people may mean by a word, the likeliest first. Not public."""
    if name in ("2", "two"):
        return ["two-player", "teams", "duo", "junior"]
    if name == "classic":
        return ["classic", "two-player", "three-player", "teams", "solo"]
    key = name.replace(" ", "")
    return [next((usual for usual, others in _OTHER_TITLES.items() if key in others), name)]


def colors_named(name: str, variant: Variant, first_player: int) -> list[Color]:
    """The colours that people may mean by a name, or by p1 for a player. Not public."""
    colors = variant.colors
    if name in ("b", "w", "black", "white") and variant.sides == 2:
        return list(colors[COLOR_NAMES[name] :: 2])
    if name in ("g", "green") and len(colors) == 2:
        return list(colors)  # Green has been the first of two colours, and the second.
    if name not in ("p0", "p1", "p2", "p3", "p4"):
        return [color for color in colors if color == COLOR_NAMES.get(name)]
    nth, has_more = int(name[1]) - first_player, variant.players < len(colors)
    return [c for c in colors if c == nth or (has_more and variant.side_of[c] in (nth, None))]


def side_colors(variant: Variant) -> list[list[Color]]:
    """The colours that score for each side."""
    return [
        [color for color in variant.colors if variant.side_of[color] == side]
        for side in range(variant.sides)
    ]


def side_names(variant: Variant) -> list[str]:
    """Each side by its colours, such as `blue+red`."""
    return ["+".join(map(str, colors)) for colors in side_colors(variant)]
