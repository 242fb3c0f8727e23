"""Plays our engine against Pentobi, or any GTP engine, on a share of its CPU time.

    PENTOBI_GTP=/path/to/pentobi-gtp python bench/strength.py duo classic --level 6 --share 1

With three or four sides we hold one seat, and the score is the share of opponents outscored.
"""

import dataclasses
import os
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

import click

from blokus_fast._files.writing import write_atomic
from blokus_fast._processes.executors import open_executor
from blokus_fast._safe_text import describe_error
from blokus_fast.cli import InputError
from blokus_fast.cli.options import echo_json, json_option
from blokus_fast.match import Entrant, GameResult, Report, play_match
from blokus_fast.match._entrants import LIMITS
from blokus_fast.match._folder import new_folder
from blokus_fast.match._referee import play_game
from blokus_fast.match._report import align, show
from blokus_fast.match._schedule import Settings, fixtures
from blokus_fast.variants import find_variant

TIMEOUT = 3600  # Pentobi's level 9 thinks for minutes.
CALIBRATION_NODES = 100


def cpu_seconds(game: GameResult, engine: int) -> float | None:
    """What a seat of this engine spent on a game."""
    spent = [s.cpu_seconds for s in game.seats if s.engine == engine and s.cpu_seconds is not None]
    return fmean(spent) if spent else None


@dataclasses.dataclass
class Budget:
    """Sets our CPU time for each game, so that our total ends just under the share."""

    share: float
    games: int
    jobs: int
    calibration: float
    """The opponent's CPU seconds in a game that does not count."""

    def __call__(self, results: Sequence[GameResult]) -> float:
        ours, theirs = (
            [t for g in results if (t := cpu_seconds(g, e)) is not None] for e in (0, 1)
        )
        # The reserve covers last games in which the opponent happens to think less than usual.
        share = self.share * (0.98 - 0.6 / max(self.games, 2))
        usual = share * fmean([self.calibration, *theirs])
        unspent = share * sum(theirs) - sum(ours)
        # Games in flight all see the same balance, so each settles only a part of it.
        spread = max(self.jobs, min(self.games - len(results), 4))
        return min(max(usual + unspent / spread, usual / 4), usual * 1.5)


def calibrate(engine: Entrant, opponent: Entrant, variant: str, folder: Path) -> float:
    """The opponent's CPU seconds a seat, from one game against a quick search."""
    note = folder / "calibration.txt"
    if note.exists():
        return float(note.read_text())
    click.echo(f"{variant}: timing the opponent in one game", err=True)
    quick = dataclasses.replace(engine, options={**engine.options, "nodes": CALIBRATION_NODES})
    settings = Settings((quick, opponent), variant, "advanced", "own-corner", 0, 1)
    game = play_game(settings, next(fixtures(settings)), TIMEOUT, b"calibration")
    if faults := [forfeit.detail for forfeit in game.forfeits if forfeit.reason != "resigned"]:
        raise ValueError(f"the opponent forfeited the first game: {faults[0]}")
    seconds = cpu_seconds(game, 1)
    if not seconds:
        raise ValueError("the opponent uses too little CPU time to measure: use --time")
    folder.mkdir(parents=True, exist_ok=True)
    write_atomic(note, f"{seconds}\n".encode())
    return seconds


def pentobi(level: int) -> str:
    """Pentobi's command line. The referee tells it the variant."""
    if not (program := os.environ.get("PENTOBI_GTP")):
        raise ValueError("set PENTOBI_GTP to the path of pentobi-gtp, or give --opponent")
    flags = f"--level {level} --threads 1 --nobook --noresign --quiet"
    return f"name=pentobi-{level} {shlex.quote(program)} {flags}"


def cpu_ratio(report: Report) -> float | None:
    """Our CPU time a seat over the opponent's."""
    ours, theirs = (standing.cpu_seconds for standing in report.standings)
    return ours / theirs if ours is not None and theirs else None


def table(reports: dict[str, Report]) -> str:
    """A line for each variant."""
    header = "variant|opponent|games|CPU s a game, ours : its|ratio|score (95%)|Elo (95%)"
    rows = [[*header.split("|"), "margin (95%)", "forfeits"]]
    for variant, report in reports.items():
        ours, theirs = report.standings
        ratio = cpu_ratio(report)
        rows.append(
            [
                variant,
                theirs.name,
                str(ours.games),
                f"{ours.cpu_seconds or 0:.3f} : {theirs.cpu_seconds or 0:.3f}",
                "-" if ratio is None else f"{ratio:.3f}",
                show(ours.score, ".1%"),
                show(ours.elo, "+.0f"),
                show(ours.margin, "+.1f"),
                f"{sum(ours.forfeits.values())} : {sum(theirs.forfeits.values())}",
            ]
        )
    return "\n".join(align(rows))


def usual_openings(variant: str) -> str:
    """Random openings decide most games of two sides, and people play on an empty board."""
    return "balanced" if find_variant(variant).sides == 2 else "none"


def measure(variant: str, engine: Entrant, share: float | None, **given: Any) -> Report:
    """Play or continue one variant's match."""
    opponent = Entrant.parse(given["opponent"] or pentobi(given["level"]))
    folder = given["output"] / variant
    budget = None
    if share is not None:
        # The name is part of a match's settings, so a folder never mixes two shares.
        engine = dataclasses.replace(engine, name=f"ours-at-{share:g}")
        calibration = calibrate(engine, opponent, variant, folder)
        budget = Budget(share, given["games"], given["jobs"], calibration)
    with open_executor(given["jobs"], given["scheduler"]) as executor:
        return play_match(
            [engine, opponent],
            variant,
            games=given["games"],
            seed=given["seed"],
            openings=given["openings"] or usual_openings(variant),
            timeout=TIMEOUT,
            folder=folder,
            executor=executor,
            in_flight=given["jobs"],
            cpu_budget=budget,
            progress=True,
        )


@click.command(help=__doc__)
@click.argument("variants", nargs=-1, type=lambda name: find_variant(name).name)
@click.option("--level", type=click.IntRange(1, 9), default=6, show_default=True, help="Pentobi's.")
@click.option("--opponent", metavar="COMMAND", help="Another GTP engine instead of Pentobi.")
@click.option(
    "--share",
    type=click.FloatRange(1e-6, 1e6),
    help="Our CPU time a game over the opponent's.  [default: 1]",
)
@click.option("--time", type=float, help="Seconds a move for us instead of a share.")
@click.option("--engine", "options", default="", help='Our options, such as "network=my.net".')
@click.option("--games", "-n", type=click.IntRange(min=1), default=200, show_default=True)
@click.option("--seed", default=1, show_default=True, help="Selects the openings.")
@click.option("--openings", help="As for `match`.  [default: balanced with two sides, else none]")
@click.option("--jobs", "-j", type=click.IntRange(1, 1024), default=1, help="Games at once.")
@click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
@click.option(
    "--output",
    "-o",
    type=click.Path(file_okay=False, path_type=Path),
    default=lambda: new_folder("strength"),
    help="Where to save the games; the same command continues there.",
)
@json_option
def main(
    variants: tuple[str, ...],
    share: float | None,
    time: float | None,
    options: str,
    as_json: bool,
    **given: Any,
) -> None:
    try:
        engine = Entrant.parse(f"engine {options}" + ("" if time is None else f" time={time}"))
        if not any(key in engine.options for key in LIMITS):
            share = share or 1.0
        elif share is not None:
            raise ValueError("give either --share or a fixed limit")
        click.echo(f"Saving the games in {given['output']}", err=True)
        reports = {
            variant: measure(variant, engine, share, **given)
            for variant in variants or ("duo", "two-player", "classic")
        }
    except (OSError, ValueError) as error:
        raise InputError(describe_error(error)) from None
    if as_json:
        echo_json({variant: report.to_json() for variant, report in reports.items()})
    else:
        click.echo(table(reports))
    if share and (over := [v for v, r in reports.items() if (cpu_ratio(r) or 0) > share]):
        sys.exit(f"We used more than our share in {', '.join(over)}; more --games may even it out.")


if __name__ == "__main__":
    main()
