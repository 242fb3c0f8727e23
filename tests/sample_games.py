"""Seeded games for tests."""

import random
import subprocess
import sys

import blokus_fast as bf


def random_game(variant, seed, moves=None, **rules):
    """A board after `moves` random moves, or at the end."""
    board, rng = bf.Board(variant, **rules), random.Random(seed)
    while not board.is_game_over() and (moves is None or board.move_number <= moves):
        board.push(rng.choice(board.legal_moves))
    return board


def late_position(variant, seed, most_moves, **rules):
    """The earliest position of a random game from which all colours have few moves left."""
    board = random_game(variant, seed, **rules)
    while True:
        move = board.pop()
        if sum(map(board.count_moves, board.colors)) > most_moves:
            board.push(move)
            return board


def run_python(code, **options):
    """Run a script in a new interpreter."""
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, timeout=300, **options
    )
