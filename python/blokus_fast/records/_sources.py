"""Reads a position in whichever form a user gives it."""

import re

from blokus_fast import _files
from blokus_fast._positions import captions_of, is_diagram, is_text
from blokus_fast.board import Board
from blokus_fast.records import _charsets
from blokus_fast.records._game import Game, note_origin
from blokus_fast.records._move_lists import read_moves
from blokus_fast.variants import SCORINGS, STARTS

_RECORD = re.compile(r"\(\s*+;|\A\s*+\(\s*+\Z|\bGM\[")


def is_record(data: bytes) -> bool:
    """Whether the input is meant as a game record."""
    return bool(_RECORD.search(_charsets.decode(data)))


def read_game(
    data: bytes | str, variant: str | None, scoring: str | None, start: str | None
) -> Game:
    """The game in a record, a position text, a diagram or a list of moves.

    The rules supply what the input leaves unsaid.
    """
    text = _charsets.decode(data)
    if is_text(text):
        text = Game.from_board(Board.from_text(text)).dumps()
    if _RECORD.search(text):
        return Game.loads(text, variant=variant, scoring=scoring, start=start)
    if is_diagram(text):
        game = Game.from_board(Board.from_diagram(text, variant, scoring=scoring, start=start))
        game.root.comment = captions_of(text)
        return game
    board = Board(variant or "classic", scoring=scoring or SCORINGS[0], start=start or STARTS[0])
    return read_moves(text, board, variant_given=variant is not None)


def read_named(
    data: bytes, name: str, variant: str | None, scoring: str | None, start: str | None
) -> Game:
    """As `read_game`, for the contents of a file or pipe, whose name goes into errors."""
    try:
        if not (text := _charsets.decode(data)).strip():
            raise ValueError("it is empty")
        return read_game(text, variant, scoring, start)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def read_file(path: str, variant: str | None, scoring: str | None, start: str | None) -> Game:
    """As `read_game`, from a file."""
    data = _files.read_file(path)
    game = read_named(data, path, variant, scoring, start)
    note_origin(game, path, data)
    return game
