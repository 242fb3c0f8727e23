"""Who wins a small ending, by trying every line."""

import itertools
import random

import blokus_fast as bf
from sample_games import late_position

RESULTS = {1: "win", 0: "tie", -1: "loss"}


def outcome(board, side, known):
    """1, 0 or -1 for a side. It prunes nothing."""
    if (key := board.key()) not in known:
        if board.is_game_over():
            own, other = board.side_scores()[:: -1 if side else 1]
            known[key] = (own > other) - (own < other)
        else:
            choose = max if board.side == side else min
            known[key] = choose(outcomes(board, side, known).values())
    return known[key]


def outcomes(board, side, known):
    """The same after each legal move."""
    found = {}
    for move in board.legal_moves:
        board.push(move)
        found[move] = outcome(board, side, known)
        board.pop()
    return found


def truth(board):
    """The result for the mover, and the set of moves that a proof should give."""
    after = outcomes(board, board.side, {})
    best = max(after.values())
    return RESULTS[best], {move for move in after if after[move] == best >= 0}


def small_endings():
    """Endless close endings of every variant with two sides. Some end with every piece placed."""
    for seed in itertools.count():
        variant = ("duo", "duo", "junior", "two-player", "teams")[seed % 5]
        rules = {"scoring": "basic" if seed % 7 == 0 else "advanced"}
        if seed % 100 == 3:
            board = bf.Board(variant, **rules)
            for move in bf.solve(seed=seed).moves[: -random.Random(seed).randint(3, 7)]:
                board.push(move)
        else:
            board = late_position(variant, seed, 16 if variant == "duo" else 13, **rules)
        first, second = board.side_scores()
        if board.is_game_over() or (abs(first - second) > 6 and seed % 100 != 3):
            continue
        if len(board.legal_moves) > 1 and all(bf.perft(board, n) < 2000 for n in range(1, 14)):
            yield board
