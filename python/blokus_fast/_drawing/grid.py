"""The board in characters, at any scale. Plain text and the full screen differ only in looks.

A character is about twice as tall as it is wide, so a square of scale `s` takes `s` columns and `s`
half rows.
"""

from collections.abc import Collection, Iterable, Iterator
from string import ascii_lowercase
from typing import NamedTuple

from blokus_fast.pieces import Cell

_MARGIN = 3  # Columns for the row numbers.


class Look(NamedTuple):
    """Some characters and their colours, which the caller names in its own way."""

    text: str = ""
    ink: str = ""
    fill: str = ""
    bold: bool = False
    reverse: bool = False


class Grid:
    """The look of each square."""

    def __init__(self, size: int, even: Look, odd: Look) -> None:
        self._size = size
        steps = range(size)
        self._squares = {(x, y): odd if (x + y) % 2 else even for x in steps for y in steps}

    def put(self, cells: Iterable[Cell], look: Look) -> None:
        """Cover some squares."""
        self._squares.update(dict.fromkeys(cells, look))

    def mark(self, cells: Iterable[Cell], text: str, ink: str) -> None:
        """Write on some squares, which keep their fill."""
        for cell in cells:
            self._squares[cell] = self._squares[cell]._replace(text=text, ink=ink)

    def rows(
        self, scale: int, label: Look, lit: Look, pointed: Collection[Cell] = ()
    ) -> Iterator[list[Look]]:
        """The picture from the top. The coordinates of the `pointed` squares are `lit`."""

        def coordinate(text: str, axis: int, value: int | None) -> Look:
            return (lit if any(c[axis] == value for c in pointed) else label)._replace(text=text)

        size = self._size
        letters = (coordinate(f"{ascii_lowercase[x]:^{scale}}", 0, x) for x in range(size))
        yield [coordinate(" " * _MARGIN, 0, None), *letters]
        for line in range(size * scale // 2):
            upper, lower = 2 * line // scale, (2 * line + 1) // scale
            y = size - 1 - upper
            # The first whole line at or past a square's middle carries its text.
            middle = upper == lower and line == (upper * scale + (scale - 1) // 2) // 2
            row = [coordinate(f"{y + 1:>2} " if middle else " " * _MARGIN, 1, y)]
            for x in range(size):
                square = self._squares[x, y]
                if upper != lower:
                    row.append(Look("▀" * scale, square.fill, self._squares[x, y - 1].fill))
                else:
                    row.append(square._replace(text=f"{square.text * middle:^{scale}}"))
            yield row


def board_size(size: int, scale: int) -> tuple[int, int]:
    """The columns and rows that a board takes, with its coordinates."""
    return _MARGIN + size * scale, 1 + size * scale // 2


def cell_at(x: int, y: int, size: int, scale: int) -> Cell | None:
    """The square under a character of the picture."""
    column, row = (x - _MARGIN) // scale, (y - 1) * 2 // scale
    return (column, size - 1 - row) if 0 <= column < size and 0 <= row < size else None
