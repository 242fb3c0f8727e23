"""What single calls cost from Python: `pytest bench/test_calls.py`."""

from collections.abc import Callable
from typing import Any

import pytest

import blokus_fast as bf
from speed import middle_game

CALLS: dict[str, Callable[[bf.Board], object]] = {
    "count": lambda board: len(board.legal_moves),
    "list": lambda board: list(board.legal_moves),
    "pop and push": lambda board: board.push(board.pop()),
    "copy": bf.Board.copy,
    "to_numpy": bf.Board.to_numpy,
}


@pytest.mark.parametrize("call", CALLS)
def test_call(benchmark: Any, call: str) -> None:
    board = middle_game("classic")
    benchmark(CALLS[call], board)
    assert board == middle_game("classic")
