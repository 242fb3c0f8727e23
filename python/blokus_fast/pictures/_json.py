"""A board as JSON, for `show` and for programs that draw it themselves."""

from typing import Any

from blokus_fast._positions.text import letter_rows
from blokus_fast._words.summary import position_json
from blokus_fast.board import Board


def board_json(board: Board) -> dict[str, Any]:
    """The position's fields, and what lies on the board and in each hand."""
    return position_json(board) | {
        "rows": letter_rows(board.setup + board.history, board.size),
        "pieces": [
            {"color": str(color), "piece": move.piece, "move": str(move)}
            for color, move in board.setup + board.history
        ],
        "pieces_left": [board.pieces_left(color) for color in board.colors],
        "last_move": str(board.last_move) if board.last_move else None,
    }
