"""`blokus-fast match`."""

from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from blokus_fast._safe_text import printable
from blokus_fast.cli._contests import FOLDER, contest_arguments, contest_options, workers_for
from blokus_fast.cli.options import echo_json, json_option, quiet_option, worker_options
from blokus_fast.match import (
    DEFAULT_GAMES,
    LIMITS,
    Folder,
    Sprt,
    new_folder,
    play_match,
    resume_match,
)


@click.command()
@contest_options
@click.option(
    "--games",
    "-n",
    type=click.IntRange(min=1),
    help=f"Rounded up to play each opening from every seat.  "
    f"[default: {DEFAULT_GAMES}, or as in the folder]",
)
@click.option(
    "--sprt",
    type=(float, float),
    metavar="ELO0 ELO1",
    help="Stop once the first engine's lead is shown to be nearer one of these.",
)
@click.option("--alpha", default=0.05, show_default=True, help="Risk of wrongly accepting ELO1.")
@click.option("--beta", default=0.05, show_default=True, help="Risk of wrongly accepting ELO0.")
@click.option("--resume", type=FOLDER, help="Continue the match in this folder.")
@worker_options
@quiet_option
@json_option
def command(
    resume: Path | None,
    games: int | None,
    jobs: int | None,
    scheduler: str | None,
    quiet: bool,
    as_json: bool,
    **given: Any,
) -> None:
    """Play a match between two to four ENGINES, each in quotes.

    \b
      "engine time=0.1"        ours; also nodes, level, cpu, threads, memory, network
      random, largest          a random move, or a random move of a largest piece
      beginner                 follows the tips that are printed in the box
      "searcher playouts=300"  a classical Monte Carlo search, with no network
      "bot.py:choose depth=2"  a Python function of a Board, and its arguments
      "pentobi-gtp ..."        any other words are a GTP command line

    Put name=NAME first to name an engine. --time, --nodes, --level and --threads are defaults
    for "engine". With more sides than engines, the first engine plays alone against the rest.
    """
    if resume:
        _refuse_settings(given)
        arguments: dict[str, Any] = {"folder": resume, "games": games}
    else:
        arguments = {**_arguments(given), "games": games}
    folder = arguments["folder"]
    entrants = arguments.get("engines") or Folder(folder).require_plan().settings.engines
    try:
        with workers_for(entrants, jobs, scheduler) as executor:
            play = resume_match if resume else play_match
            report = play(**arguments, executor=executor, progress=not quiet)
    except (KeyboardInterrupt, ChildProcessError, ConnectionError):
        if folder.exists():
            click.echo(printable(f"Continue with: blokus-fast match --resume {folder}"), err=True)
        raise
    if not quiet:
        click.echo(printable(f"The games are in {folder}"), err=True)
    if as_json:
        echo_json(report.to_json())
    else:
        click.echo(str(report))


def _refuse_settings(given: dict[str, Any]) -> None:
    context = click.get_current_context()
    for parameter in context.command.params:
        name = parameter.name or ""
        typed = context.get_parameter_source(name) == ParameterSource.COMMANDLINE
        # click 8.2 counts an empty list of arguments as typed.
        if typed and context.params[name] != () and name in (*given, *LIMITS):
            raise ValueError(f"--resume takes {parameter.opts[0]} from the folder: leave it out")


def _arguments(given: dict[str, Any]) -> dict[str, Any]:
    elos = given["sprt"]
    return contest_arguments(given) | {
        "sprt": Sprt(elos[0], elos[1], given["alpha"], given["beta"]) if elos else None,
        "folder": given["output"] or new_folder("match"),
    }
