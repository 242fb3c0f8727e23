"""A piece as text."""

from blokus_fast import _checks
from blokus_fast.pieces import find_piece


def piece_text(piece: str, orientation: int = 0) -> list[str]:
    """A piece as rows of equal width, top first, with `#` for each square.

    >>> piece_text("X")
    ['  #  ', '# # #', '  #  ']
    """
    shapes = find_piece(piece).orientations
    cells = shapes[_checks.integer("orientation", orientation, 0, len(shapes) - 1)]
    xs, ys = zip(*cells, strict=True)
    return [
        " ".join("#" if (x, y) in cells else " " for x in range(min(xs), max(xs) + 1))
        for y in range(max(ys), min(ys) - 1, -1)
    ]
