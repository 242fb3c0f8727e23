"""Numbers, sides, players and moves in words."""

import functools

from blokus_fast.analysis import Candidate
from blokus_fast.board import Board, position_of
from blokus_fast.move import Move
from blokus_fast.variants import Color, Variant, side_colors


def count(number: int, noun: str) -> str:
    """A number and its noun.

    >>> count(1, "square"), count(3, "square")
    ('1 square', '3 squares')
    """
    return f"{number} {noun}{'' if number == 1 else 's'}"


def points(score: int) -> str:
    """A score with its sign."""
    return f"{score:+d}" if score else "0"


def side_name(variant: Variant, side: int) -> str:
    """A side, named by its colours."""
    return _join(variant, side_colors(variant)[side])


def player_name(variant: Variant, player: int) -> str:
    """A player, named by the colours that only that player moves."""
    colors = [c for c in variant.colors if variant.side_of[c] is not None]
    return _join(variant, [color for color in colors if player_of(variant, color) == player])


@functools.cache
def player_of(variant: Variant, color: Color) -> int:
    """Who makes a colour's first move."""
    return position_of(Board(variant.name)).player(color)


def _join(variant: Variant, colors: list[Color]) -> str:
    if len(colors) == len(variant.colors):
        return "All colours"
    return "+".join(str(color).title() for color in colors)


def mover_name(board: Board) -> str:
    """The colour to move and, if it is shared, whose turn it is to move it."""
    name = str(board.turn).title()
    if board.info.side_of[board.turn] is None:
        return f"{name} (for {board.colors[board.player]})"
    return name


def move_text(move: Move) -> str:
    """A move in both notations.

    >>> move_text(Move("e10,e11"))
    'e10,e11 (2 1 e10)'
    """
    return f"{move} ({move.piece} {move.orientation} {move.squares[0]})"


def piece_name(piece: str) -> str:
    """A piece for a sentence, where a digit would read as a number."""
    return {"1": "single square", "2": "domino"}.get(piece, piece)


def short_move(move: Move) -> str:
    """A move for a sentence, beside a board that shows the rest."""
    return f"{piece_name(move.piece)} at {move.squares[0]}"


def prospect(candidate: Candidate) -> str:
    """What a candidate is expected to bring."""
    return f"win chance {candidate.win_chance:.0%}, margin {candidate.margin:+.1f}"
