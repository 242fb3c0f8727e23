"""A position in the terms that players use."""

from typing import NamedTuple

from blokus_fast import _checks, _core, _shapes
from blokus_fast.board import Board, position_of
from blokus_fast.move import square_names
from blokus_fast.pieces import Cell
from blokus_fast.variants import Color


class ColorExplanation(NamedTuple):
    """One colour's prospects. Squares are (x, y)."""

    color: Color
    corners: frozenset[Cell]
    """The anchors that a legal move covers."""
    reachable: frozenset[Cell]
    """The squares that it might still cover. It will never cover any other."""
    reserved: frozenset[Cell]
    """The reachable squares that no other colour can reach."""
    dead_pieces: tuple[str, ...]
    """The pieces in hand that will never fit, smallest first."""
    moves: int
    """How many legal moves it has."""
    exact: bool
    """Whether it could cover each reachable square, and place each live piece, if left alone."""

    def to_json(self) -> _shapes.ColorExplanation:
        """The fields as plain values, with squares by name."""
        return {
            "color": _shapes.COLORS[self.color],
            "moves": self.moves,
            "corners": square_names(self.corners),
            "reachable": square_names(self.reachable),
            "reserved": square_names(self.reserved),
            "dead_pieces": list(self.dead_pieces),
            "exact": self.exact,
        }


class Explanation(NamedTuple):
    """Every colour's prospects. `str` gives them as a table."""

    colors: tuple[ColorExplanation, ...]
    """Indexed by colour."""
    contested: frozenset[Cell]
    """The squares that several colours can reach."""
    unreachable: frozenset[Cell]
    """The empty squares that will stay empty."""

    def to_json(self) -> _shapes.Explanation:
        """The fields as plain values, with squares by name."""
        return {
            "colors": [color.to_json() for color in self.colors],
            "contested": square_names(self.contested),
            "unreachable": square_names(self.unreachable),
        }

    def __str__(self) -> str:
        lines = ["colour  moves  corners  reachable  reserved  pieces that no longer fit"]
        lines += [
            f"{c.color:<6}  {c.moves:>5}  {len(c.corners):>7}  {len(c.reachable):>9}  "
            f"{len(c.reserved):>8}  {' '.join(c.dead_pieces) or '-'}"
            for c in self.colors
        ]
        return "\n".join(lines)


def explain(board: Board) -> Explanation:
    """Each colour's open corners, the squares that it can reach, and its dead pieces.

    An unreachable square and a dead piece are certain. Reach is exact once a colour has few moves
    left; before that it is an upper bound, which lets a piece be used more than once.

    >>> board = Board("duo")
    >>> board.push("e10")
    >>> blue = explain(board).colors[Color.BLUE]
    >>> from blokus_fast import square_name
    >>> sorted(map(square_name, blue.corners)), len(blue.reachable), blue.dead_pieces
    (['d11', 'd9', 'f11', 'f9'], 191, ())
    """
    position = position_of(_checks.instance("board", board, Board))

    def cells(mask: bytes) -> frozenset[Cell]:
        return frozenset((i % board.size, i // board.size) for i, bit in enumerate(mask) if bit)

    masks, pieces, exact = zip(*map(position.reach, board.colors), strict=True)
    reachable = list(map(cells, masks))
    colors = []
    for color in board.colors:
        others = (reachable[other] for other in board.colors if other != color)
        fitting = {_core.PIECE_NAMES[piece] for piece in pieces[color]}
        colors.append(
            ColorExplanation(
                color,
                corners=cells(position.open_corners(color)),
                reachable=reachable[color],
                reserved=reachable[color].difference(*others),
                dead_pieces=tuple(name for name in board.pieces_left(color) if name not in fitting),
                moves=board.count_moves(color),
                exact=exact[color],
            )
        )
    in_play = frozenset[Cell]().union(*reachable)
    squares = cells(b"\1" * board.size**2)
    return Explanation(
        tuple(colors),
        contested=in_play.difference(*(color.reserved for color in colors)),
        unreachable=squares.difference(in_play, *(cells(position.cells(c)) for c in board.colors)),
    )
