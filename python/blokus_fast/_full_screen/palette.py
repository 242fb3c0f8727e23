"""The colours of the full-screen interface."""

import functools
from typing import NamedTuple

from rich.style import Style

BACKGROUND = "#121212"
TEXT = "#e4e4e4"
MUTED = "#8a8a8a"
BAR = "#262626"
PLAYED = "#262626"
ACCENT = "#ffd787"
GOOD = "#87d787"
BAD = "#ff8787"
WHITE = "#ffffff"
BLACK = "#000000"


class Palette(NamedTuple):
    """The colours that depend on what the terminal can show. Tuples are indexed by colour."""

    pieces: tuple[str, ...]
    alternates: tuple[str, ...]
    """For every other square of a piece, so that its squares can be counted."""
    ghosts: tuple[str, ...]
    tints: tuple[str, ...]
    """For squares reserved for a colour, and for its pieces that do not fit."""
    empty: tuple[str, str]
    plain: bool = False
    """Whether the shades are lost, so that characters must say everything."""
    mono: bool = False


# After Okabe and Ito's palette for colour blindness: the green is bluish and the red is darker.
_FULL = Palette(
    pieces=("#3384ec", "#f2cf3c", "#dc432e", "#1fbf92"),
    alternates=("#2d7ae0", "#e8c432", "#d03b28", "#19b388"),
    ghosts=("#a5cdff", "#fff5b8", "#ffab9c", "#a8f5dc"),
    tints=("#1d3a60", "#564b1c", "#58251e", "#164c3d"),
    empty=("#262626", "#303030"),
)
# Exact entries of the 256-colour table. Two near shades would round to different hues.
_XTERM = ("#0087ff", "#ffd700", "#d70000", "#00d787")
_EIGHT_BIT = Palette(
    pieces=_XTERM,
    alternates=_XTERM,
    ghosts=("#afd7ff", "#ffffaf", "#ffafaf", "#afffd7"),
    tints=("#005f87", "#5f5f00", "#5f0000", "#005f5f"),
    empty=_FULL.empty,
)
_ANSI = ("#5555ff", "#ffff55", "#ff0000", "#00aa00")
_SIXTEEN = Palette(_ANSI, _ANSI, (WHITE,) * 4, ("#555555",) * 4, (BLACK, BLACK), plain=True)


def choose_palette(color_system: str | None, *, no_color: bool) -> Palette:
    """The palette for a terminal, given Rich's name for its colour system."""
    if no_color or color_system is None:
        return _SIXTEEN._replace(mono=True)
    return {"truecolor": _FULL, "256": _EIGHT_BIT}.get(color_system, _SIXTEEN)


@functools.cache
def style(
    color: str = TEXT,
    on: str = BACKGROUND,
    *,
    bold: bool = False,
    dim: bool = False,
    reverse: bool = False,
) -> Style:
    """A shared Rich style."""
    return Style(color=color, bgcolor=on, bold=bold, dim=dim, reverse=reverse)
