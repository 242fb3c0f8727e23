"""A bot, and a match for it. Run this file, or `blokus-fast match bot.py:choose largest`."""

import blokus_fast as bf
from blokus_fast.match import play_match


def choose(board: bf.Board) -> bf.Move:
    """Place a big piece that leaves us many moves and the others few."""
    us = board.turn

    def worth(move: bf.Move) -> int:
        board.push(move)
        lead = 2 * board.count_moves(us) - sum(map(board.count_moves, board.colors))
        board.pop()
        return 100 * len(move) + lead

    return max(board.legal_moves, key=worth)


if __name__ == "__main__":
    print(play_match([f"'{__file__}:choose'", "largest"], "duo", games=20, seed=1))
