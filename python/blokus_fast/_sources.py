"""Reads a position in whichever form a user gives it."""

import re

from blokus_fast import _decoding
from blokus_fast.board import Board
from blokus_fast.records import Game
from blokus_fast.variants import SCORINGS, STARTS

_RECORD = re.compile(r"\(\s*+;")


def read_game(
    data: bytes | str, variant: str | None, scoring: str | None, start: str | None
) -> Game:
    """The game in a record or a list of moves."""
    _decoding.check_size(data)
    text = data if isinstance(data, str) else _decoding.decode(data)
    if is_record(text):
        return Game.loads(data, variant=variant, scoring=scoring, start=start)
    board = Board(variant or "classic", scoring=scoring or SCORINGS[0], start=start or STARTS[0])
    for number, move in enumerate(re.sub(r"\s*,\s*", ",", text).replace(";", " ").split(), 1):
        try:
            board.push(move)
        except ValueError as error:
            raise ValueError(f"move {number}: {error}") from None
    return Game.from_board(board)


def is_record(text: str) -> bool:
    """Whether the text is meant as SGF."""
    return bool(_RECORD.search(text))
