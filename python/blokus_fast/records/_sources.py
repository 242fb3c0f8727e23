"""Reads a position in whichever form a user gives it."""

import json
import re
from collections.abc import Callable

from blokus_fast import _files
from blokus_fast._positions import is_diagram, is_text, read_diagram, split_lines
from blokus_fast.board import Board
from blokus_fast.records import _charsets
from blokus_fast.records._game import Game, note_origin
from blokus_fast.records._move_lists import read_moves
from blokus_fast.variants import SCORINGS, STARTS

_RECORD = re.compile(r"\(\s*+;|\A\s*+\(\s*+\Z|\bGM\[")
_REPORT = re.compile(r'[^{(\[]*+\{(?=.*"(?:position"\s*+:\s*+"bf|move_number"))', re.DOTALL)

Tell = Callable[[str], object] | None


def is_record(data: bytes) -> bool:
    """Whether the input is meant as a game record."""
    return bool(_RECORD.search(_charsets.decode(data)))


def read_game(
    data: bytes | str,
    variant: str | None,
    scoring: str | None,
    start: str | None,
    tell: Tell = None,
) -> Game:
    """The game in a record, a position text, our JSON, a diagram or a list of moves.

    The rules supply what the input leaves unsaid. If that is not all, `tell` gets one sentence
    about what was assumed.
    """
    text = _charsets.decode(data)
    unquoted = text.strip().removeprefix("```json").strip("`'\" \n")
    if is_text(unquoted):
        text = Game.from_board(Board.from_text(unquoted)).dumps()
    elif _REPORT.match(unquoted):
        text = Game.from_board(_reported_board(unquoted)).dumps()
    if _RECORD.search(text):
        game = Game.loads(text, variant=variant, scoring=scoring, start=start)
        rule = game.root.board().start
        assumed = [rule] * (rule != (start or STARTS[0]) and "BFSTART" not in text)
    elif not (lines := split_lines(text)):
        rules = {"scoring": scoring or SCORINGS[0], "start": start or STARTS[0]}
        game, assumed = Game(variant or "classic", **rules), []
    elif is_diagram(lines):
        setup, assumed, captions = read_diagram(lines, variant, scoring, start)
        rules = {"scoring": setup.scoring, "start": setup.start}
        board = Board.from_pieces(setup.variant, setup.pieces, turn=setup.turn, **rules)
        game = Game.from_board(board)
        notes = (line.strip(" ,;\t") for _, line in captions)
        game.root.comment = "\n".join(note for note in notes if re.search(r"[^\W\d_]{2}", note))
    else:
        game, assumed = read_moves(lines, variant, scoring, start)
    if tell and assumed:
        tell(f"Assumed: {', '.join(assumed)}.")
    return game


def read_named(
    data: bytes,
    name: str,
    variant: str | None,
    scoring: str | None,
    start: str | None,
    tell: Tell = None,
) -> Game:
    """As `read_game`, for the contents of a file or pipe, whose name goes into errors."""
    try:
        if not (text := _charsets.decode(data)).strip():
            raise ValueError("it is empty")
        return read_game(text, variant, scoring, start, tell)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def read_file(
    path: str, variant: str | None, scoring: str | None, start: str | None, tell: Tell = None
) -> Game:
    """As `read_game`, from a file."""
    data = _files.read_file(path)
    game = read_named(data, path, variant, scoring, start, tell)
    note_origin(game, path, data)
    return game


def _reported_board(text: str) -> Board:
    """The board in a JSON report of ours, whose fields must agree with each other."""
    try:
        fields = json.loads(text.replace("\ufeff", ""))
        has_moves = "pieces" in fields
        board = Board.from_json(fields) if has_moves else Board.from_text(fields["position"])
    except (json.JSONDecodeError, TypeError, KeyError, RecursionError) as error:
        raise ValueError(f"the JSON does not hold a board: {error}") from None
    written = dict(board.to_json())
    for name in "position", "variant", "scoring", "start", "turn", "rows":
        if fields.get(name, written[name]) != written[name]:
            source = "pieces" if has_moves else "position"
            raise ValueError(f"the JSON's field '{name}' does not agree with its '{source}'")
    return board
