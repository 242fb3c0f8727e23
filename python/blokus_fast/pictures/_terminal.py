"""Pictures made of characters."""

from collections.abc import Iterable
from string import ascii_lowercase

from blokus_fast._basics import checks
from blokus_fast.analysis import Candidate
from blokus_fast.board import Board
from blokus_fast.move import Move
from blokus_fast.pictures._scene import scene
from blokus_fast.pieces import Cell, find_piece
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


def text(
    board: Board,
    *,
    ansi: bool = False,
    candidates: Iterable[Candidate | Move | str] = (),
    territory: bool = False,
) -> str:
    """The board with coordinates: `B`, `Y`, `R` and `G` for pieces and `.` for empty squares.

    `ansi` adds terminal colours. Up to nine `candidates` are numbered, earlier ones on top.
    `territory` puts a colour's small letter on the squares reserved for it, `x` on those that
    nobody can reach and `+` on the open corners of the colour to move.

    >>> board = Board("duo")
    >>> board.push("e10,f10,f9")
    >>> print("\\n".join(text(board, candidates=["j5,j6,i6"]).splitlines()[5:11]))
    10 . . . . B B . . . . . . . .
     9 . . . . . B . . . . . . . .
     8 . . . . . . . . . . . . . .
     7 . . . . . . . . . . . . . .
     6 . . . . . . . . 1 1 . . . .
     5 . . . . . . . . . 1 . . . .
    """
    shown = scene(board, candidates, territory)
    marks: dict[Cell, tuple[str, str]] = {}

    def mark(cells: Iterable[Cell], character: str, style: str) -> None:
        marks.update(dict.fromkeys(cells, (character, style)))

    if shown.territory:
        mark(shown.territory.unreachable, "x", _FAINT)
        for prospects in shown.territory.colors:
            color = prospects.color
            mark(prospects.reserved, LETTERS[color].lower(), MARK_STYLES[color])
        mark(shown.territory.colors[board.turn].corners, "+", MARK_STYLES[board.turn])
    for color, move in shown.pieces:
        mark(move.cells, LETTERS[color], _PIECE_STYLES[color])
    for rank, move in reversed(list(enumerate(shown.candidates, 1))):
        mark(move.cells, str(rank), _REVERSED if rank == 1 else "1")

    def square(cell: Cell) -> str:
        character, style = marks.get(cell, (".", _FAINT))
        return paint(f"{character} ", style, ansi)

    columns = "   " + " ".join(ascii_lowercase[: board.size])
    rows = [
        f"{y + 1:>2} {''.join(square((x, y)) for x in range(board.size))}".rstrip()
        for y in reversed(range(board.size))
    ]
    return "\n".join([columns, *rows, columns])


def piece_text(piece: str, orientation: int = 0) -> list[str]:
    """A piece as rows of equal width, top first, with `#` for each square.

    >>> piece_text("X")
    ['  #  ', '# # #', '  #  ']
    """
    shapes = find_piece(piece).orientations
    cells = shapes[checks.integer("orientation", orientation, 0, len(shapes) - 1)]
    xs, ys = zip(*cells, strict=True)
    return [
        " ".join("#" if (x, y) in cells else " " for x in range(min(xs), max(xs) + 1))
        for y in range(max(ys), min(ys) - 1, -1)
    ]
