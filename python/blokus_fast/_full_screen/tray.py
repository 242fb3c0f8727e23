"""Lays out and draws a colour's pieces."""

import functools
from typing import NamedTuple

from rich.segment import Segment
from textual.geometry import Region

from blokus_fast._full_screen.canvas import Row
from blokus_fast._full_screen.palette import BACKGROUND, style
from blokus_fast.pieces import PIECES, Cell

# Standing pieces up makes a whole set fit two shelves of 35 squares, which are four rows of half
# blocks. The order puts the pieces three squares tall on the first shelf.
ORDER = (
    *("I5", "F", "T5", "V5", "W", "X", "Z5", "U", "P", "L5", "N", "Y"),
    *("I4", "L4", "T4", "Z4", "O", "V3", "I3", "2", "1"),
)
_TALLEST = 4


class Slot(NamedTuple):
    """Where a piece lies. `cells` are in squares from the tray's top left, with y downwards."""

    piece: str
    cells: tuple[Cell, ...]

    @functools.lru_cache(maxsize=4096)  # noqa: B019 - Slots are small values.
    def region(self, scale: int) -> Region:
        """The characters that the piece's bounding box takes."""
        xs, ys = zip(*self.cells, strict=True)
        right, bottom = (max(xs) + 1) * scale, ((max(ys) + 1) * scale + 1) // 2
        return Region.from_corners(min(xs) * scale, min(ys) * scale // 2, right, bottom)


@functools.cache
def upright(piece: str) -> tuple[Cell, ...]:
    """A piece as it stands in the tray, from (0, 0), with y upwards as on the board."""
    shapes = []
    for shape in PIECES[piece].orientations:
        left = min(x for x, _ in shape)
        if max(y for _, y in shape) < _TALLEST:
            shapes.append(tuple((x - left, y) for x, y in shape))
    return min(shapes, key=lambda shape: max(x for x, _ in shape))


@functools.lru_cache(maxsize=256)
def lay_out(pieces: tuple[str, ...], width: int) -> tuple[Slot, ...]:
    """Slots on shelves `width` squares wide, largest pieces first."""
    slots = []
    left = top = shelf = 0
    for piece in sorted(pieces, key=ORDER.index):
        shape = upright(piece)
        wide, tall = (max(values) + 1 for values in zip(*shape, strict=True))
        if left and left + wide > width:
            left, top, shelf = 0, top + shelf + 1, 0
        slots.append(Slot(piece, tuple((left + x, top + tall - 1 - y) for x, y in shape)))
        left, shelf = left + wide + 1, max(shelf, tall)
    return tuple(slots)


@functools.lru_cache(maxsize=256)
def lay_out_evenly(pieces: tuple[str, ...], width: int) -> tuple[Slot, ...]:
    """As `lay_out`, but no wider than the fewest rows need, so that no shelf is nearly bare."""
    layouts = (lay_out(pieces, narrower) for narrower in range(width // 2, width + 1))
    return min(layouts, key=lambda slots: tray_height(slots, 1))


@functools.lru_cache(maxsize=256)
def tray_height(slots: tuple[Slot, ...], scale: int) -> int:
    """The rows that a tray takes."""
    return max((slot.region(scale).bottom for slot in slots), default=0)


@functools.lru_cache(maxsize=64)
def draw_tray(
    painted: tuple[tuple[Slot, str, bool], ...], height: int, scale: int, lit: Slot | None
) -> list[Row]:
    """The rows for (slot, colour, dim) triples; `lit` is shown in reverse video."""
    pixels = {
        (x * scale + dx, y * scale + dy): (color, dim)
        for slot, color, dim in painted
        for x, y in slot.cells
        for dx in range(scale)
        for dy in range(scale)
    }
    width = max((x + 1 for x, _ in pixels), default=0)
    rows = []
    for y in range(height):
        row = []
        for x in range(width):
            upper, lower = pixels.get((x, 2 * y)), pixels.get((x, 2 * y + 1))
            color, dim = upper or lower or (BACKGROUND, False)
            block = " ▄▀█"[2 * bool(upper) + bool(lower)]
            reverse = lit is not None and lit.region(scale).contains(x, y)
            row.append(Segment(block, style(color, dim=dim, reverse=reverse)))
        rows.append(row)
    return rows
