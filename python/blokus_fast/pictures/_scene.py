"""What a picture shows, whichever way it is drawn."""

from collections.abc import Iterable
from typing import NamedTuple

from blokus_fast._basics import checks
from blokus_fast.analysis import Candidate
from blokus_fast.board import Board, Placement, square_index
from blokus_fast.explanation import Explanation, explain
from blokus_fast.move import Move, as_move

MAX_CANDIDATES = 9
"""Each is marked with one digit."""


class Contents(NamedTuple):
    """The checked arguments of a picture."""

    pieces: tuple[Placement, ...]
    candidates: tuple[Move, ...]
    territory: Explanation | None


def scene(board: Board, candidates: Iterable[Candidate | Move | str], territory: bool) -> Contents:
    """Gather the pieces and the marks on top of them."""
    checks.instance("board", board, Board)
    if isinstance(candidates, str | Move | Candidate):
        raise TypeError("candidates must be a list of moves, not a single one")
    moves: list[Move] = []
    for candidate in candidates:
        if len(moves) == MAX_CANDIDATES:
            raise ValueError(f"a picture can show at most {MAX_CANDIDATES} candidates")
        move = candidate.move if isinstance(candidate, Candidate) else as_move(candidate)
        for cell in move.cells:
            square_index(board, cell)
        moves.append(move)
    return Contents(
        board.setup + board.history, tuple(moves), explain(board) if territory else None
    )
