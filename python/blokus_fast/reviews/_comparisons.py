"""True differences between the engine's lines after two moves, for when no cause is found."""

from collections.abc import Iterator

from blokus_fast._phrases import count
from blokus_fast.analysis import Candidate
from blokus_fast.board import Board
from blokus_fast.reviews._prospects import Facts, first_round, rivals_of
from blokus_fast.reviews._reasons import Reason

FROM_LINES = ("unfinished", "rival-finishes", "less-room", "fewer-corners")
"""The kinds of reason that are found here."""

_NEAR = 2  # Moves.
# Smaller differences are true, but explain nothing.
_FEWEST_SQUARES = 8
_FEWEST_CORNERS = 2
_WHOSE = "in the engine's line"


def endings(board: Board, played: Candidate, better: Candidate) -> Iterator[Reason]:
    """What differs at the end of the game, if both lines get there and the search agrees."""
    bad, good = (Facts(board, found.line).board for found in (played, better))
    if not (bad.is_game_over() and good.is_game_over()):
        return
    own = board.turn
    gains = [b - p for p, b in zip(played.scores, better.scores, strict=True)]
    if good.pieces_left(own) == [] != bad.pieces_left(own) and gains[own] > 0:
        yield Reason("unfinished", f"gives up placing all your pieces, {_WHOSE}", own)
    for rival in rivals_of(board):
        if bad.pieces_left(rival) == [] != good.pieces_left(rival) and gains[rival] < 0:
            yield Reason("rival-finishes", f"lets {rival} place everything, {_WHOSE}", rival)


def counts(board: Board, played: Candidate, better: Candidate) -> Iterator[Reason]:
    """How much the mover has to play with after one round."""
    own = board.turn
    bad, good = (Facts(board, first_round(board, found.line)) for found in (played, better))
    less, more = (facts.reach(own, _NEAR) for facts in (bad, good))
    if len(more) - len(less) >= _FEWEST_SQUARES:
        text = f"leaves you {count(len(less), 'square')} within two moves, not {len(more)}"
        yield Reason("less-room", f"{text}, {_WHOSE}", own, more - less)
    few, many = (facts.corners(own) for facts in (bad, good))
    if len(many) - len(few) >= _FEWEST_CORNERS:
        text = f"leaves you {count(len(few), 'open corner')}, not {len(many)}"
        yield Reason("fewer-corners", f"{text}, {_WHOSE}", own, many - few)
