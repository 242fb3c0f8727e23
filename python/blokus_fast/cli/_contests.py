"""What `match` and `tournament` share."""

import dataclasses
from collections.abc import Iterable
from concurrent.futures import Executor
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

import click

from blokus_fast._processes import open_executor, usable_cores
from blokus_fast.cli.options import combine, rules_options, search_options
from blokus_fast.match import DEFAULT_TIMEOUT, LIMITS, MOST_OPENING_MOVES, Entrant, read_entrants

FOLDER = click.Path(file_okay=False, path_type=Path)

contest_options = combine(
    click.argument("engines", nargs=-1),
    rules_options,
    click.option(
        "--openings",
        default="random",
        show_default=True,
        metavar="KIND",
        help="random, balanced (by search), none (the empty board), or a file or folder of games.",
    ),
    click.option(
        "--opening-moves",
        type=click.IntRange(0, MOST_OPENING_MOVES),
        default=1,
        show_default=True,
        help="Moves of each colour in an opening.",
    ),
    search_options,
    click.option(
        "--timeout",
        default=DEFAULT_TIMEOUT,
        show_default=True,
        metavar="SECONDS",
        help="A GTP engine or bot that takes this long to answer loses the game.",
    ),
    click.option(
        "--output",
        "-o",
        type=FOLDER,
        help="Where to save the games; the same command continues there.  [default: a new folder]",
    ),
)


def contest_arguments(given: dict[str, Any], *, many: bool = False) -> dict[str, Any]:
    """Those options, but for the folder, as the arguments of a match."""
    rules = ("variant", "scoring", "start", "seed", "openings", "opening_moves", "timeout")
    entrants = read_entrants(given["engines"], many=many)
    return {key: given[key] for key in rules if given[key] is not None} | {
        "engines": [_with_defaults(entrant, given) for entrant in entrants]
    }


def workers_for(
    entrants: Iterable[Entrant], jobs: int | None, scheduler: str | None
) -> AbstractContextManager[Executor]:
    """By default as many workers as fill the cores."""
    threads = max((e.options.get("threads", 1) for e in entrants if e.kind == "engine"), default=1)
    return open_executor(jobs or max(usable_cores() // threads, 1), scheduler)


def _with_defaults(entrant: Entrant, given: dict[str, Any]) -> Entrant:
    if entrant.kind != "engine":
        return entrant
    defaults = {"threads": given["threads"]} if given["threads"] > 1 else {}
    if not any(key in entrant.options for key in LIMITS):
        defaults |= {key: value for key, value in given["limits"]._asdict().items() if value}
    return dataclasses.replace(entrant, options={**defaults, **entrant.options})
