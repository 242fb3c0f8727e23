"""Games as flat columns of position keys, which take 11 bytes a move and join by being equal."""

import functools
import random
import re
from array import array
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from blokus_fast.board import Board, Placement
from blokus_fast.move import Move, code_of
from blokus_fast.pieces import SYMMETRY_COUNT, Cell, images, rotation
from blokus_fast.records import Game
from blokus_fast.variants import VARIANTS

DECIDED = 1 << 7
"""Marks an outcome that is known. Its low bits are the sides that won."""

_LANES = 4  # A position is hashed in each of its images, and the least of those is its key.
_STATED = re.compile(r"\s*(?:([BW])\+|0\s*$|draw)", re.IGNORECASE)


class Rows:
    """A row for each position of each game of one variant."""

    def __init__(self) -> None:
        self.games = 0
        self.keys = array("Q")
        self.moves = array("H")
        """The code of the move that was played next; 0 where the game stops."""
        self.outcomes = array("B")

    def add(self, game: Game) -> None:
        """The main line of a game. Where it sets up pieces later, it counts from there."""
        end = game.board()
        state = image_hashes(end.variant, end.setup)
        states = [state]
        for color, move in end.history:
            states.append(state := state ^ _piece_hashes(end.variant, color, move))
        self.games += 1
        self.keys.frombytes(keys_of(states).tobytes())
        self.moves.extend([*(code_of(move) for _, move in end.history), 0])
        self.outcomes.extend([_outcome(game, end)] * len(states))

    def extend(self, other: "Rows") -> None:
        """Add the games of others."""
        self.games += other.games
        self.keys += other.keys
        self.moves += other.moves
        self.outcomes += other.outcomes


def image_hashes(variant: str, pieces: Iterable[Placement], state: int = 0) -> int:
    """The hashes of all images of some pieces, side by side in one number."""
    for color, move in pieces:
        state ^= _piece_hashes(variant, color, move)
    return state


def keys_of(states: Sequence[int]) -> NDArray[np.uint64]:
    """The key of each position."""
    lanes = b"".join(state.to_bytes(8 * _LANES) for state in states)
    return np.frombuffer(lanes, np.uint64).reshape(-1, _LANES).min(axis=1)  # type: ignore[no-any-return]


def _piece_hashes(variant: str, color: int, move: Move) -> int:
    hashes, state = _square_hashes(variant)[color], 0
    for cell in move.cells:
        state ^= hashes[cell]
    return state


@functools.cache
def _square_hashes(variant: str) -> list[dict[Cell, int]]:
    """Two colours have mirror images. With four, a mirror would reverse the order of play."""
    info = VARIANTS[variant]
    symmetries = [rotation(turns) for turns in range(_LANES)]
    if len(info.colors) == 2:
        starts = set(info.starts)
        symmetries = [
            s for s in range(SYMMETRY_COUNT) if set(images(starts, s, info.size)) == starts
        ]
    cells = [(x, y) for x in range(info.size) for y in range(info.size)]
    seen = list(zip(*(images(cells, symmetry, info.size) for symmetry in symmetries), strict=True))
    generator, tables = random.Random(0), []
    for _ in info.colors:
        plain = {cell: generator.getrandbits(64) for cell in cells}
        lanes = (sum(plain[image] << 64 * i for i, image in enumerate(own)) for own in seen)
        tables.append(dict(zip(cells, lanes, strict=True)))
    return tables


def _outcome(game: Game, end: Board) -> int:
    """By the board if the game was played out, and else, with two sides, by the stated result."""
    if end.is_game_over():
        return DECIDED | sum(1 << side for side in end.winners())
    if end.info.sides == 2 and (stated := _STATED.match(game.result)):
        return DECIDED | {"B": 0b01, "W": 0b10, "": 0b11}[(stated[1] or "").upper()]
    return 0
