"""`blokus-fast match`."""

import dataclasses
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from blokus_fast._basics.text import printable
from blokus_fast._system.executors import open_executor, usable_cores
from blokus_fast.cli.options import echo_json, json_option, rules_options, search_options
from blokus_fast.match import Entrant, Sprt, play_match, resume_match
from blokus_fast.match._entrants import LIMITS, read_entrants
from blokus_fast.match._folder import Folder, new_folder
from blokus_fast.match._runner import DEFAULT_GAMES, DEFAULT_TIMEOUT, MOST_OPENING_MOVES

_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.argument("engines", nargs=-1)
@rules_options
@click.option(
    "--games",
    "-n",
    type=click.IntRange(min=1),
    help=f"Rounded up to play each opening from every seat.  "
    f"[default: {DEFAULT_GAMES}, or as in the folder]",
)
@click.option(
    "--openings",
    default="random",
    show_default=True,
    metavar="KIND",
    help="random, balanced (by search), none (the empty board), or a file or folder of games.",
)
@click.option(
    "--opening-moves",
    type=click.IntRange(0, MOST_OPENING_MOVES),
    default=1,
    show_default=True,
    help="Moves of each colour in an opening.",
)
@search_options
@click.option(
    "--sprt",
    type=(float, float),
    metavar="ELO0 ELO1",
    help="Stop once the first engine's lead is shown to be nearer one of these.",
)
@click.option("--alpha", default=0.05, show_default=True, help="Risk of wrongly accepting ELO1.")
@click.option("--beta", default=0.05, show_default=True, help="Risk of wrongly accepting ELO0.")
@click.option(
    "--timeout",
    default=DEFAULT_TIMEOUT,
    show_default=True,
    metavar="SECONDS",
    help="A GTP engine or bot that takes this long to answer loses the game.",
)
@click.option(
    "--output",
    "-o",
    type=_FOLDER,
    help="Where to save the games; the same command continues there.  [default: a new folder]",
)
@click.option("--resume", type=_FOLDER, help="Continue the match in this folder.")
@click.option(
    "--jobs", "-j", type=click.IntRange(1, 1024), help="Games at once.  [default: fill the cores]"
)
@click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
@click.option("--quiet", "-q", is_flag=True, help="Show no progress.")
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
      "engine time=0.1"      ours; also nodes, level, cpu, threads, memory, network
      random, largest        a random move, or a random move of a largest piece
      bot.py:choose          a Python function from a Board to a Move
      "pentobi-gtp ..."      any other words are a GTP command line

    Put name=NAME first to name an engine. --time, --nodes, --level and --threads are defaults
    for "engine". With more sides than engines, the first engine plays alone against the rest.
    """
    if resume:
        _refuse_settings(given)
        arguments: dict[str, Any] = {"folder": resume, "games": games}
    else:
        arguments = {**_arguments(given), "games": games or DEFAULT_GAMES}
    folder = arguments["folder"]
    entrants = arguments.get("engines") or Folder(folder).require_plan().settings.engines
    threads = max(entrant.options.get("threads", 1) for entrant in entrants)
    try:
        with open_executor(jobs or max(usable_cores() // threads, 1), scheduler) as executor:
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
        source = context.get_parameter_source(parameter.name or "")
        if source == ParameterSource.COMMANDLINE and parameter.name in (*given, *LIMITS):
            raise ValueError(f"--resume takes {parameter.opts[0]} from the folder: leave it out")


def _arguments(given: dict[str, Any]) -> dict[str, Any]:
    rules = ("variant", "scoring", "start", "seed", "openings", "opening_moves", "timeout")
    elos = given["sprt"]
    return {
        **{key: given[key] for key in rules if given[key] is not None},
        "engines": [_with_defaults(entrant, given) for entrant in read_entrants(given["engines"])],
        "sprt": Sprt(elos[0], elos[1], given["alpha"], given["beta"]) if elos else None,
        "folder": given["output"] or new_folder("match"),
    }


def _with_defaults(entrant: Entrant, given: dict[str, Any]) -> Entrant:
    if entrant.kind != "engine":
        return entrant
    defaults = {"threads": given["threads"]} if given["threads"] > 1 else {}
    if not any(key in entrant.options for key in LIMITS):
        defaults |= {key: value for key, value in given["limits"]._asdict().items() if value}
    return dataclasses.replace(entrant, options={**defaults, **entrant.options})
