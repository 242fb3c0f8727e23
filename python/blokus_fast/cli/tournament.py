"""`blokus-fast tournament`."""

from typing import Any

import click

from blokus_fast._safe_text import printable
from blokus_fast.cli._contests import contest_arguments, contest_options, workers_for
from blokus_fast.cli.options import (
    FiniteRange,
    echo_json,
    json_option,
    quiet_option,
    worker_options,
)
from blokus_fast.levels import LEVEL_RANGE
from blokus_fast.match import new_folder, play_tournament


@click.command("tournament")
@contest_options
@click.option(
    "--games",
    "-n",
    type=click.IntRange(min=1),
    default=40,
    show_default=True,
    help="For each pair.",
)
@click.option("--gauntlet", is_flag=True, help="Only the first engine plays the others.")
@click.option(
    "--anchor",
    "anchors",
    type=FiniteRange(*LEVEL_RANGE),
    multiple=True,
    help="A level that joins in to fix the ratings; repeat it for more.  [default: 2, 5 and 7]",
)
@worker_options
@quiet_option
@json_option
def command(
    games: int,
    gauntlet: bool,
    anchors: tuple[int, ...],
    jobs: int | None,
    scheduler: str | None,
    quiet: bool,
    as_json: bool,
    **given: Any,
) -> None:
    """Rate any number of ENGINES, written as for `match`, by letting each pair play."""
    arguments = contest_arguments(given, many=True)
    folder = given["output"] or new_folder("tournament")
    if not quiet:
        click.echo(
            printable(f"The games go to {folder}; continue with --output {folder}"), err=True
        )
    with workers_for(arguments["engines"], jobs, scheduler) as executor:
        result = play_tournament(
            **arguments,
            schedule="gauntlet" if gauntlet else "round-robin",
            anchors=anchors or None,
            games=games,
            folder=folder,
            executor=executor,
            progress=not quiet,
        )
    if as_json:
        echo_json(result.to_json())
    else:
        click.echo(str(result))
