"""Pictures made of characters."""

from collections.abc import Sequence

from blokus_fast._drawing.grid import Grid, Look
from blokus_fast._drawing.scene import Scene
from blokus_fast.variants import LETTERS

# SGR parameters. They name colours of the 256 palette, which themes leave alone.
_PIECE_STYLES = (
    "38;5;231;48;5;26",
    "38;5;16;48;5;220",
    "38;5;231;48;5;160",
    "38;5;16;48;5;35",
)
MARK_STYLES = ("38;5;33", "38;5;178", "38;5;196", "38;5;35")
_FAINT = "2"
_REVERSED = "7"


def paint(characters: str, style: str, ansi: bool) -> str:
    """`characters` in an SGR style if `ansi`, and otherwise as they are."""
    return f"\x1b[{style}m{characters}\x1b[0m" if ansi else characters


def draw_text(scene: Scene, ansi: bool = False) -> str:
    """The board with coordinates, and with `ansi` in colour."""
    grid = Grid(scene.variant.size, Look(".", _FAINT), Look(".", _FAINT))
    if scene.territory:
        grid.mark(scene.territory.unreachable, "x", _FAINT)
        for color, reserved in enumerate(scene.territory.reserved):
            grid.mark(reserved, LETTERS[color].lower(), MARK_STYLES[color])
        grid.mark(scene.territory.corners[scene.turn], "+", MARK_STYLES[scene.turn])
    grid.mark(scene.area, "*", "1")
    for color, move in scene.pieces:
        grid.mark(move.cells, LETTERS[color], _PIECE_STYLES[color])
    for rank, move in reversed(list(enumerate(scene.candidates, 1))):
        grid.mark(move.cells, str(rank), _REVERSED if rank == 1 else "1")
    lines = [
        "".join(paint(look.text, look.ink, ansi and bool(look.ink)) for look in row).rstrip()
        for row in grid.rows(2, Look(), Look())
    ]
    return "\n".join([*lines, lines[0]])


def sparkline(values: Sequence[float], width: int) -> str:
    """A graph of some values in one line, of at most `width` characters."""
    marks, shown = "▁▂▃▄▅▆▇█", min(width, len(values))
    points = [values[(index + 1) * len(values) // shown - 1] for index in range(shown)]
    low, high = min(points, default=0), max(points, default=0)
    return "".join(marks[round((p - low) / (high - low or 1) * (len(marks) - 1))] for p in points)
