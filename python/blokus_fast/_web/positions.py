"""Positions in the form that pages draw."""

import functools
import itertools
from operator import itemgetter, not_
from typing import Any

from blokus_fast._phrases import ABOUT, player_name
from blokus_fast.board import Board, position_of
from blokus_fast.explanation import explain
from blokus_fast.levels import LEVELS
from blokus_fast.move import from_code, square_name
from blokus_fast.pieces import PIECES
from blokus_fast.variants import SCORINGS, STARTS, VARIANTS, Color

_SQUARES = {
    size: [square_name((x, y)) for y in range(size) for x in range(size)]
    for size in {info.size for info in VARIANTS.values()}
}


def catalogue() -> dict[str, Any]:
    """The fields of `Catalogue`."""
    return {
        "variants": {
            name: {
                "about": ABOUT[name],
                "size": info.size,
                "colors": list(map(str, info.colors)),
                "players": [player_name(info, player) for player in range(info.players)],
                "pieces": Board(name).pieces_left(),
            }
            for name, info in VARIANTS.items()
        },
        "scorings": {name: ABOUT[name] for name in SCORINGS},
        "starts": {name: ABOUT[name] for name in STARTS},
        "levels": list(LEVELS),
        "pieces": {name: piece.orientations[0] for name, piece in PIECES.items()},
    }


def describe(board: Board, color: Color | None, *, territory: bool) -> dict[str, Any]:
    """The fields of `PositionReply`, with the options of `color`."""
    options = None if color is None or board.is_game_over() else _options(board, color)
    legal = options["legal"].values() if options and color == board.turn else ()
    return {
        **board.to_json(),
        "size": board.size,
        "starts": list(map(square_name, board.info.starts)),
        "legal_moves": list(itertools.chain(*legal)),
        "options": options,
        "explanation": explain(board).to_json() if territory else None,
    }


def _options(board: Board, color: Color) -> dict[str, Any]:
    position, squares = position_of(board), _SQUARES[board.size]
    named = itertools.groupby(map(_names, position.moves(color)), itemgetter(0))
    legal = {piece: list(map(itemgetter(1), moves)) for piece, moves in named}
    pieces = board.setup + board.history
    taken = {square for _, move in pieces for square in move.squares}
    closed = itertools.compress(squares, map(not_, position.free(color)))
    started = any(owner == color for owner, _ in pieces)
    return {
        "color": str(color),
        "legal": legal,
        "corners": list(itertools.compress(squares, position.open_corners(color))),
        "obstacles": {
            "is taken": sorted(taken),
            f"touches {color} along an edge": [s for s in closed if s not in taken],
        },
        "otherwise": f"it must touch {color} at a corner"
        if started
        else "it must cover a start square",
    }


@functools.cache
def _names(code: int) -> tuple[str, str]:
    """A move's piece and its text. Every state that is sent has hundreds."""
    move = from_code(code)
    return move.piece, str(move)
