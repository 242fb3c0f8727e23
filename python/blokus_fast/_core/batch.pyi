from typing import Any

import numpy as np
from numpy.typing import NDArray

from blokus_fast._core import Position

MAX_GAMES: int
SYMMETRIES: int

class Games:
    """`out` and the returned lists hold the arrays of a `vector.Batch`, in its order."""

    def __init__(
        self,
        start: Position,
        games: int,
        threads: int,
        packed: bool,
        autoreset: bool,
        by_score: bool,
        /,
    ) -> None: ...
    def seed(self, seed: int, /) -> None: ...
    def set(self, game: int, position: Position, /) -> None: ...
    def observe(self, out: tuple[Any, ...] | None, reset: bool, /) -> list[NDArray[Any]]: ...
    def step(
        self, actions: NDArray[np.int64], out: tuple[Any, ...] | None, /
    ) -> tuple[list[NDArray[Any]], int | None]:
        """Also returns the first game whose action is illegal; nothing has changed then."""
    def sample(self) -> NDArray[np.int64]: ...
    def moves(self, game: int, /) -> tuple[bool, list[int]]:
        """Also whether they go on from a position that was set."""

def observe(positions: list[Position], viewer: int | None, packed: bool, /) -> list[NDArray[Any]]:
    """Planes, hands and masks, each with a row for every position."""

def rewards(before: Position, after: Position, by_score: bool, /) -> list[float]: ...
def move_of(position: Position, action: int, /) -> int | None: ...
def action_of(position: Position, code: int, /) -> int | None: ...
def permutation(position: Position, symmetry: int, /) -> NDArray[np.int64]: ...
