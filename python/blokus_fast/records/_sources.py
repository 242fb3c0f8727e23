"""Reads a position in whichever form a user gives it."""

import re
from collections.abc import Iterator

from blokus_fast._basics.text import plain_lines
from blokus_fast._positions.diagrams import is_diagram
from blokus_fast._positions.text import is_text
from blokus_fast._system import decoding
from blokus_fast.board import Board
from blokus_fast.errors import IllegalMoveError
from blokus_fast.move import Move
from blokus_fast.records import _charsets
from blokus_fast.records._game import Game, note_origin
from blokus_fast.variants import SCORINGS, STARTS

_MAX_MOVE_LIST = 100_000
_RECORD = re.compile(r"\(\s*+;|\A\s*+\(\s*+\Z|\bGM\[")
_NOT_MOVES = re.compile(r"#.*|\ufeff|\bpass\b|(?<!\S)[0-9]++[.)]", re.IGNORECASE)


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
    elif not _RECORD.search(text):
        if is_diagram(text):
            return Game.from_board(Board.from_diagram(text, variant, scoring=scoring, start=start))
        return Game.from_board(_play_moves(text, variant, scoring, start))
    return Game.loads(text, variant=variant, scoring=scoring, start=start)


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
    data = decoding.read_file(path)
    game = read_named(data, path, variant, scoring, start)
    note_origin(game, path, data)
    return game


def _play_moves(text: str, variant: str | None, scoring: str | None, start: str | None) -> Board:
    if len(text) > _MAX_MOVE_LIST:
        raise ValueError("not a game record, and too long to be a list of moves")
    board = Board(variant or "classic", scoring=scoring or SCORINGS[0], start=start or STARTS[0])
    for move in _split_moves(text):
        try:
            board.push(move)
        except ValueError as error:
            hint = ""
            if not board.history and not isinstance(error, IllegalMoveError):
                hint = " (nor is this a game record, a diagram or a position text)"
            elif not board.history and variant is None:
                hint = " (the variant is classic unless you name another)"
            raise ValueError(f"move {board.move_number}: {error}{hint}") from None
    return board


def _split_moves(text: str) -> Iterator[str]:
    """Spaces separate moves, except in a line or clause that reads as just one."""
    for clause in re.split(r"[;\n]", _NOT_MOVES.sub(" ", plain_lines(text))):
        if "," not in clause and _is_move(clause):
            yield clause
        else:
            yield from ",".join(part.strip() for part in clause.split(",")).split()


def _is_move(text: str) -> bool:
    try:
        Move(text)
    except ValueError:
        return False
    return True
