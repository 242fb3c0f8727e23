"""Game clocks, and how much of one a move may use."""

import dataclasses

from blokus_fast import _checks
from blokus_fast.board import Board
from blokus_fast.pieces import PIECES

# The last few pieces are rarely placed, and the last few moves are solved at once.
_QUICK_PIECES = 8
_FEWEST_MOVES = 2.5
# Four colours start far apart, and search hardly improves the first pieces of each.
_LONELY_PIECES = 2
_LONELY_SHARE = 0.15
# On a clock for the whole game, time that is saved serves later moves, so a search stops sooner.
THRIFT = {"catch_up": 0.25, "patience": 64}
_USED_SHARE = 0.5  # Of its time, by such a search.
_OVERHEAD = 0.001  # Seconds that a move takes beyond its search.


@dataclasses.dataclass(frozen=True)
class Clock:
    """The time of the player to move, in seconds.

    `increment` is added after each move. `moves_to_go` counts the moves, this one included, that
    `remaining` must cover; without it, that is the rest of the game.
    """

    remaining: float
    increment: float = 0.0
    moves_to_go: int | None = None

    def __post_init__(self) -> None:
        for name in ("remaining", "increment"):
            seconds = _checks.seconds(name, getattr(self, name), allow_zero=True)
            object.__setattr__(self, name, seconds)
        if self.moves_to_go is not None:
            _checks.integer("moves_to_go", self.moves_to_go, 1, 10**9)


def allot(clock: Clock, board: Board) -> float:
    """Seconds for the next move."""
    colors_each = len(board.colors) / board.info.players
    pieces = len(board.pieces_left())
    moves = max((pieces - _QUICK_PIECES) * _USED_SHARE, _FEWEST_MOVES) * colors_each
    moves = min(moves, clock.moves_to_go or moves)
    share = clock.remaining / moves
    if len(board.colors) == 4 and len(PIECES) - pieces < _LONELY_PIECES:
        share *= _LONELY_SHARE
    seconds = min(share + clock.increment, 0.8 * clock.remaining)
    return max(seconds - _OVERHEAD, 0.0)
