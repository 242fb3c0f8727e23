"""Options that several commands share."""

import functools
import json
import math
from collections.abc import Callable
from typing import Any, TypeVar

import click

from blokus_fast import _checks
from blokus_fast.levels import LEVEL_RANGE, Limits
from blokus_fast.variants import SCORINGS, STARTS, VARIANTS, find_variant

Command = TypeVar("Command", bound=Callable[..., Any])


def combine(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """One decorator that applies several options in the order given."""

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _variant(text: str) -> str:
    return find_variant(text).name


def _seconds(text: str) -> float:
    return _checks.seconds("the time", float(text))


class FiniteRange(click.FloatRange):
    """A range that also refuses "nan", which compares as neither too low nor too high."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        if not math.isfinite(number):
            self.fail(f"{value} is not a finite number.", param, ctx)
        return number


variant_option = click.option(
    "--game",
    "-g",
    "variant",
    type=_variant,
    metavar="VARIANT",
    help=f"One of {', '.join(VARIANTS)}.  [default: classic]",
)
rules_options = combine(
    variant_option,
    click.option("--scoring", type=click.Choice(SCORINGS), help="[default: advanced]"),
    click.option("--start", type=click.Choice(STARTS), help="[default: own-corner]"),
)
"""Passes `variant`, `scoring` and `start`, each None unless given."""


def limit_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Passes `limits`, from --time, --nodes and --level."""

    @click.option("--time", type=_seconds, metavar="SECONDS", help="Thinking time for a move.")
    @click.option("--nodes", type=click.IntRange(min=1), help="Positions to search for a move.")
    @click.option(
        "--level", "-l", type=FiniteRange(*LEVEL_RANGE), help="Playing strength, such as 3.5."
    )
    @functools.wraps(command)
    def with_limits(**given: Any) -> Any:
        limits = Limits(*map(given.pop, Limits._fields))
        return command(limits=limits.checked(), **given)

    return with_limits


threads_option = click.option(
    "--threads", type=click.IntRange(1, 256), default=1, show_default=True, help="Search threads."
)
seed_option = click.option("--seed", "-r", type=int, help="Makes random choices repeatable.")
search_options = combine(limit_options, threads_option, seed_option)

memory_option = click.option(
    "--memory",
    type=click.IntRange(4, 1 << 20),
    default=256,
    show_default=True,
    metavar="MB",
    help="The most that one engine's search may use.",
)
network_option = click.option(
    "--network", metavar="FILE", help="A network file, or 'handmade'.  [default: the shipped one]"
)
jobs_option = click.option(
    "--jobs", "-j", type=click.IntRange(1, 1024), help="Workers.  [default: fill the cores]"
)
worker_options = combine(
    jobs_option,
    click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster."),
)
quiet_option = click.option("--quiet", "-q", is_flag=True, help="Show no progress.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def echo_json(value: object) -> None:
    """Print a result for `--json`."""
    click.echo(json.dumps(value, indent=2, allow_nan=False))
