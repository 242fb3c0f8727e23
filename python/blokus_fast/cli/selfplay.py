"""`blokus-fast selfplay`."""

from pathlib import Path
from typing import Any

import click

from blokus_fast._processes import Plugin, open_executor, usable_cores
from blokus_fast._safe_text import printable
from blokus_fast.cli.options import (
    FiniteRange,
    echo_json,
    json_option,
    network_option,
    quiet_option,
    rules_options,
    seed_option,
    worker_options,
)
from blokus_fast.data import selfplay


@click.command("selfplay", context_settings={"show_default": True})
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@rules_options
@click.option("--games", "-n", type=click.IntRange(min=1), default=100, help="Games in all.")
@click.option("--nodes", type=click.IntRange(min=1), default=200, help="Search for each move.")
@click.option("--temperature", type=FiniteRange(0, 100), default=1.0, help="Of the early moves.")
@click.option("--rounds", type=click.IntRange(0, 100), default=4, help="How many rounds are early.")
@click.option("--noise", type=FiniteRange(0, 100), default=0.5, help="On the root's logits.")
@network_option
@click.option("--evaluator", metavar="FILE.py:NAME", help="A function to use as the network.")
@click.option(
    "--batch", type=click.IntRange(min=1), default=256, help="Leaves that it gets at once."
)
@seed_option
@worker_options
@quiet_option
@json_option
def command(
    folder: Path,
    evaluator: str | None,
    jobs: int | None,
    scheduler: str | None,
    quiet: bool,
    as_json: bool,
    **settings: Any,
) -> None:
    """Write self-play games to FOLDER as .npz files, for training a network of your own.

    The same command goes on where an earlier one stopped.
    """
    if evaluator and settings["network"]:
        raise click.UsageError("give --network or --evaluator, not both")
    given = {name: value for name, value in settings.items() if value is not None}
    plugin = Plugin(evaluator) if evaluator else None
    with open_executor(jobs or usable_cores(), scheduler) as executor:
        data = selfplay(folder, **given, evaluator=plugin, executor=executor, progress=not quiet)
    if as_json:
        echo_json({"folder": str(folder), "games": data.games, "positions": len(data)})
    else:
        click.echo(printable(f"{folder} holds {data.games} games, with {len(data)} positions."))
