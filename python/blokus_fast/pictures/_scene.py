"""What a picture shows, whichever way it is drawn."""

from collections.abc import Iterable
from typing import NamedTuple

from blokus_fast import _checks
from blokus_fast.analysis import Candidate
from blokus_fast.board import Board, Placement
from blokus_fast.explanation import Explanation, explain
from blokus_fast.move import Move, as_move

MAX_CANDIDATES = 9
"""Each is marked with one digit."""


class Scene(NamedTuple):
    """The checked arguments of a picture."""

    pieces: tuple[Placement, ...]
    candidates: tuple[Move, ...]
    territory: Explanation | None


def scene(board: Board, candidates: Iterable[Candidate | Move | str], territory: bool) -> Scene:
    """Gather the pieces and the marks on top of them."""
    _checks.instance("board", board, Board)
    if isinstance(candidates, str | Move | Candidate):
        raise TypeError("candidates must be a list of moves, not a single one")
    moves: list[Move] = []
    for candidate in candidates:
        if len(moves) == MAX_CANDIDATES:
            raise ValueError(f"a picture can show at most {MAX_CANDIDATES} candidates")
        move = candidate.move if isinstance(candidate, Candidate) else as_move(candidate)
        for cell in move.cells:
            board._index(cell)
        moves.append(move)
    return Scene(board.setup + board.history, tuple(moves), explain(board) if territory else None)
