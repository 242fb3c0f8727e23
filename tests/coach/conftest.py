import functools

import pytest

import blokus_fast as bf


@functools.cache
def _uneven_game(variant, seed, weak=3):
    board, engines = bf.Board(variant), [bf.Engine(seed=seed) for _ in range(2)]
    while not board.is_game_over():
        board.push(engines[board.player == 0].play(board, level=weak if board.player == 0 else 6))
    return board


@pytest.fixture(scope="session")
def uneven_game():
    """Makes a game in which blue is weak."""
    return lambda *arguments: bf.Game.from_board(_uneven_game(*arguments))
