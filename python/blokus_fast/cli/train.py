"""`blokus-fast train`."""

import contextlib
from concurrent.futures import Executor
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource
from tqdm import tqdm

from blokus_fast import _checks, _core, _networks
from blokus_fast._drawing import sparkline
from blokus_fast._files import claim
from blokus_fast._processes import open_executor, usable_cores
from blokus_fast._safe_text import printable
from blokus_fast._training import BEST, CHECKPOINT, LATEST, Checkpoint, Recipe, Run, gate
from blokus_fast.cli.options import (
    FiniteRange,
    echo_json,
    json_option,
    seed_option,
    variant_option,
    worker_options,
)
from blokus_fast.variants import VARIANTS


@click.command(context_settings={"show_default": True})
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), default="training")
@variant_option
@click.option("--minutes", type=FiniteRange(0.001, 1e7), default=10.0, help="Time to train for.")
@click.option("--games", type=click.IntRange(min=1), help="Games to train for, instead of a time.")
@click.option("--init", metavar="NETWORK", help="Start from this file, or from 'shipped'.")
@click.option(
    "--blocks",
    type=click.IntRange(_core.FEWEST_BLOCKS, _core.MOST_BLOCKS),
    default=_core.FEWEST_BLOCKS,
    help="The network's depth; an --init network that has fewer blocks gains the rest.",
)
@click.option(
    "--channels",
    type=click.Choice([_core.FEWEST_CHANNELS, _core.MOST_CHANNELS]),
    default=_core.FEWEST_CHANNELS,
    help="The blocks' width; an --init network that has fewer channels gains the rest.",
)
@click.option(
    "--candidates",
    type=click.IntRange(2, _core.MAX_CANDIDATES),
    default=8,
    help="Moves tried in each position.",
)
@click.option("--effort", type=click.IntRange(0, 100), default=2, help="Search in self-play.")
@click.option(
    "--league",
    is_flag=True,
    help="Train --init's league weights, against sparring rivals. There are no gates.",
)
@click.option(
    "--teacher",
    "teachers",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, resolve_path=True),
    callback=lambda context, option, paths: list(paths),
    help="A network to copy. With several, it learns their mean.",
)
@click.option("--rate", type=FiniteRange(0, 0.1), default=0.005, help="First learning rate.")
@click.option("--reuse", type=FiniteRange(0.01, 100), default=3.0, help="Lessons from a position.")
@click.option("--window", type=click.IntRange(1, 10**8), default=500_000, help="Positions kept.")
@click.option("--gates", type=click.IntRange(0, 1000), default=2, help="Gating matches in all.")
@click.option("--gate-games", type=click.IntRange(min=1), default=100, help="Games in each.")
@click.option("--gate-time", type=FiniteRange(1e-4, 1e4), default=0.01, help="Their time a move.")
@seed_option
@worker_options
@json_option
def command(
    folder: Path,
    init: str | None,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
    **settings: Any,
) -> None:
    """Train a network by self-play in FOLDER, or go on with the run that is there.

    The result is FOLDER/best.blknet; play, analyse, review, show and gtp take it as --network.

    --json gives `network` (a path), `recipe`, `curves` and `gates`.
    """
    if settings["variant"] == "solo":
        raise ValueError("solo has no opponent to learn from: use `solve`")
    jobs = jobs or usable_cores()
    alone = jobs == 1 and scheduler is None
    with claim(folder):
        resuming = (folder / CHECKPOINT).exists()
        run = _resume(folder, settings) if resuming else _start(folder, init, settings)
        with contextlib.nullcontext() if alone else open_executor(jobs, scheduler) as executor:
            _train(run, executor, jobs)
    result = {
        "network": str(
            folder / (BEST if run.state.recipe.gates and (folder / BEST).exists() else LATEST)
        ),
        "recipe": _networks.recipe_of(run.network()),
        "curves": run.state.progress.curves,
        "gates": run.state.progress.gates,
    }
    if as_json:
        echo_json(result)
        return
    progress = run.state.progress
    click.echo(f"{progress.games} games in {progress.cpu_seconds / 3600:.3f} CPU hours")
    for name in ("margin_error", "policy_loss", "imitation_loss"):
        if values := [point[name] for point in progress.curves if name in point]:
            click.echo(f"{name:14} {values[0]:.3f} {sparkline(values, 40)} {values[-1]:.3f}")
    for outcome in progress.gates:
        click.echo(_describe(outcome))
    click.echo(printable(f"Network: {result['network']}"))


def _start(folder: Path, init: str | None, settings: dict[str, Any]) -> Run:
    variant = settings["variant"] or "classic"
    first = (
        _networks.shipped(variant)
        if init == "shipped"
        else _networks.load(init or _networks.HANDMADE)
    )
    # A copy of the first network is all that a start leaves which failed before its checkpoint.
    found = (_networks.load(folder / name) for name in (BEST, LATEST) if (folder / name).exists())
    if any(network.to_bytes() != first.to_bytes() for network in found):
        raise ValueError(f"{folder} holds a network but no checkpoint: choose another folder")
    settings = settings | {"variant": variant, "seed": _checks.seed(settings["seed"]) % 2**32}
    for teacher in settings["teachers"]:
        _networks.load(teacher).require(variant)
    if settings["league"]:
        if VARIANTS[variant].sides <= 2:
            raise ValueError("--league is for games of three or four sides")
        settings["gates"] = 0  # Against itself, a network does not use its league weights.
    return Run.start(folder, Recipe(**settings), first)


def _resume(folder: Path, settings: dict[str, Any]) -> Run:
    state = Checkpoint.load(folder / CHECKPOINT)
    context = click.get_current_context()
    for name in settings:
        stored = getattr(state.recipe, name)
        given = context.get_parameter_source(name) is not ParameterSource.DEFAULT
        if given and stored != (settings[name] % 2**32 if name == "seed" else settings[name]):
            raise ValueError(
                f"the run in {folder} has {name} {stored}: to change it, start another folder "
                f"with --init {folder / LATEST}"
            )
    click.echo(f"Resuming after {state.progress.games} games", err=True)
    return Run(folder, state)


def _train(run: Run, executor: Executor | None, jobs: int) -> None:
    progress, gates = run.state.progress, run.state.recipe.gates
    layout = "{percentage:3.0f}%|{bar}| {elapsed}<{remaining}{postfix}"
    with tqdm(total=1.0, initial=run.fraction, bar_format=layout, mininterval=1) as bar:
        for stage in range(len(progress.gates), max(gates, 1)):
            for _ in run.advance((stage + 1) / max(gates, 1), executor, jobs):
                losses = progress.curves[-1] if progress.curves else {}
                shown = {name: losses[name] for name in losses if name != "seconds"}
                bar.set_postfix(shown | {"games": progress.games}, refresh=False)
                bar.update(min(run.fraction, 1 - 1e-9) - bar.n)
            if gates:
                bar.write(_describe(gate(run, executor)), file=bar.fp)


def _describe(outcome: dict[str, Any]) -> str:
    score = outcome["score"]
    return (
        f"After {outcome['after_games']} games: {score['value']:.0%} ({score['low']:.0%} to "
        f"{score['high']:.0%}) in {outcome['games']} games against {outcome['opponent']}, "
        f"{'promoted' if outcome['promoted'] else 'not promoted'}"
    )
