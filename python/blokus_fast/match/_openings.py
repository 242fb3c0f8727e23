"""The positions from which the games of a match start."""

import itertools
import os
import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from blokus_fast._safe_text import quote
from blokus_fast.board import Board
from blokus_fast.engine import Engine
from blokus_fast.move import Move
from blokus_fast.records import Game
from blokus_fast.variants import side_colors

KINDS = ("random", "balanced", "none")
STORED = "stored"

Opening = tuple[str, ...]

_T = TypeVar("_T")
_TRIES_FOR_A_NEW_OPENING = 20
_TRIES_FOR_A_BALANCED_ONE = 2000
# The nodes of each search that an opening must pass, and the lead in points that it may see.
# The short search only saves time.
_BALANCE = ((30, 3.5), (1500, 1.5))


def pick(generator: random.Random, choices: Sequence[_T]) -> _T:
    """A random choice. Only `random()` is promised to repeat on every version of Python."""
    return choices[int(generator.random() * len(choices))]


def largest_moves(board: Board) -> list[Move]:
    """The legal moves that place the most squares."""
    moves = list(board.legal_moves)
    size = max(map(len, moves))
    return [move for move in moves if len(move) == size]


def generated(kind: str, empty: Board, rounds: int, seed: int) -> Iterator[Opening]:
    """Openings without end, in which each colour makes `rounds` moves."""
    if kind == "none":
        return itertools.repeat(())
    return _drawn(empty, rounds, random.Random(seed), balanced=kind == "balanced")


def stored(path: str | os.PathLike[str], empty: Board, rounds: int) -> tuple[Opening, ...]:
    """The different openings in the games of a file, or of a folder's .blksgf files."""
    if not Path(path).exists():
        raise ValueError(f"openings are {', '.join(KINDS)} or saved games, not {quote(str(path))}")
    length, found = rounds * len(empty.colors), []
    for file in sorted(Path(path).glob("*.blksgf")) if Path(path).is_dir() else [Path(path)]:
        for number, game in enumerate(Game.load_all(file), 1):
            history, board = game.board().history[:length], empty.copy()
            for color, move in history:
                if color == board.turn and move in board.legal_moves:
                    board.push(move)
            if game.board().root() != empty or board.history != history:
                raise ValueError(f"{file}: game {number} does not start like one of this match")
            if len(history) == length and not board.is_game_over():
                found.append(tuple(str(move) for _, move in history))
    if not found:
        raise ValueError(f"{path} holds no game of more than {length} moves")
    return tuple(dict.fromkeys(found))


def _drawn(
    empty: Board, rounds: int, generator: random.Random, balanced: bool
) -> Iterator[Opening]:
    def draw() -> Board:
        board = empty.copy()
        for _ in range(rounds * len(board.colors)):
            if not board.is_game_over():
                board.push(pick(generator, (largest_moves if balanced else _central_moves)(board)))
        return board

    def draw_balanced() -> Board:
        for _ in range(_TRIES_FOR_A_BALANCED_ONE):
            if _is_balanced(board := draw()):
                return board
        raise ValueError("no balanced opening was found: try more --opening-moves")

    seen = set()
    while True:
        for _ in range(_TRIES_FOR_A_NEW_OPENING):
            moves = tuple(
                str(move) for _, move in (draw_balanced() if balanced else draw()).history
            )
            if moves not in seen:
                break
        seen.add(moves)
        yield moves


def _is_balanced(board: Board) -> bool:
    def lead(nodes: int) -> float:
        scores = Engine(seed=0).analyse(board, nodes=nodes, top=1)[0].scores
        totals = [sum(scores[color] for color in colors) for colors in side_colors(board.info)]
        return max(totals) - min(totals)

    return not board.is_game_over() and all(lead(nodes) <= most for nodes, most in _BALANCE)


def _central_moves(board: Board) -> list[Move]:
    """Of the moves of the largest pieces, the quarter that come nearest the centre."""
    last = board.size - 1
    distances = {
        move: min((2 * x - last) ** 2 + (2 * y - last) ** 2 for x, y in move.cells)
        for move in largest_moves(board)
    }
    limit = sorted(distances.values())[len(distances) // 4]
    return sorted((move for move, distance in distances.items() if distance <= limit), key=str)
