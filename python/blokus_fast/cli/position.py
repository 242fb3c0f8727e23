"""The POSITION argument that several commands take."""

import functools
import os
import re

import click

from blokus_fast import _files
from blokus_fast.board import Board
from blokus_fast.cli._reports import standard_input
from blokus_fast.cli.options import combine, rules_options
from blokus_fast.records import Game, has_company, read_file, read_game, read_named

position_options = combine(
    click.argument("position", required=False),
    click.option(
        "--move",
        "move_number",
        type=click.IntRange(min=0),
        metavar="N",
        help="Use the position before move N of POSITION, which is a file, - for standard input, "
        "a list of moves in quotes or a position text.  [default: its end]",
    ),
    rules_options,
)
"""Passes `position`, `move_number`, `variant`, `scoring` and `start`, each None unless given."""

# Whatever has none of these is taken for the name of a file.
_TYPED = re.compile(
    r"""\s*(?: [({\[] | bf\d+: | $ )  # A record, an array, a position text or nothing.
      | .*\n                          # Several lines.
      | (?!.*(?:[/\\][a-z_.]{2}|[a-z.]{2}[/\\]|\.[a-z]{2,}\w*$))  # No path or suffix,
        .*(?<![\w-])(?:[a-z]\d{1,2}|[1-9a-e]{2}[a-u][0-7])(?![\w/\\])  # but a square or a code.
    """,
    re.IGNORECASE | re.VERBOSE,
)


def is_file(position: str | None) -> bool:
    """Whether the argument names a file, which need not exist."""
    if position is None or position == "-":
        return False
    # Unlike pathlib's, this test does not raise on text too long for a file name.
    return os.path.exists(position) or not _TYPED.match(position)  # noqa: PTH110


def load_game(
    position: str | None,
    variant: str | None,
    scoring: str | None,
    start: str | None,
    *,
    quiet: bool = False,
) -> Game:
    """The game that the argument stands for; an empty one without it."""
    tell = functools.partial(click.echo, err=True)
    if position == "-":
        data = _files.read_stream(standard_input().buffer)
        game = read_named(data, "standard input", variant, scoring, start, tell)
    elif position and is_file(position):
        game = read_file(position, variant, scoring, start, tell)
    else:
        game = read_game(position or "", variant, scoring, start, tell)
    if has_company(game) and not quiet:
        click.echo("Using the first game of several.", err=True)
    return game


def load_board(
    position: str | None,
    move_number: int | None,
    variant: str | None,
    scoring: str | None,
    start: str | None,
) -> Board:
    """The position that the argument stands for, before `move_number` if that is given."""
    game = load_game(position, variant, scoring, start)
    return game.board(None if move_number is None else max(move_number, 1))
