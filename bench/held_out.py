"""Compares ways to train on one fixed set of searched positions, in minutes and without matches.

    python bench/held_out.py my-run "" "bits=16" "blocks=8" "frozen=fit,shelter,site"

FOLDER is a training run. Each TRIAL learns from the same lessons out of its games, and is then
tested on games that none has seen. A trial's settings are: init (a network file), blocks,
channels, bits (8 or 16), rate, batch, lessons, and frozen (tensors that do not learn).
Changes are against the first trial.
"""

import math
import time
from pathlib import Path

import click
import numpy as np

from blokus_fast import Board, _core, _networks
from blokus_fast._training.checkpoint import Checkpoint
from blokus_fast._training.rounds import step
from blokus_fast.board import position_of

HELD_OUT_GAMES = 600
GROUPS = 20
LESSONS_A_GROUP = 2000
# Where a ply says how many of its game came before it; see cpp/learn/record.h.
BEFORE = 177


def memories(start: _core.Position, games: bytes) -> list[_core.Memory]:
    """The games to learn from, then the groups of those held out."""
    firsts = np.flatnonzero(np.frombuffer(games, np.uint8)[BEFORE :: _core.PLY_BYTES] == 0)
    if len(firsts) < 2 * HELD_OUT_GAMES:
        raise click.UsageError(f"the run must remember {2 * HELD_OUT_GAMES} games")
    cuts = firsts[-HELD_OUT_GAMES :: HELD_OUT_GAMES // GROUPS] * _core.PLY_BYTES
    found = []
    for begin, end in zip([0, *cuts], [*cuts, len(games)], strict=True):
        found.append(_core.Memory(start))
        found[-1].add(games[begin:end], 0)
    return found


def train(
    variant: str, memory: _core.Memory, lessons: int, settings: dict[str, str]
) -> _core.Weights:
    """The playing network after one trial."""
    start = position_of(Board(variant))
    first = _networks.load(settings["init"]) if "init" in settings else _networks.shipped(variant)
    optimiser = _core.Optimiser(first.core, settings.get("bits") != "16", 1)
    optimiser.grow(int(settings.get("blocks", 0)), int(settings.get("channels", 0)))
    frozen = settings.get("frozen", "").split(",")
    free = np.concatenate(
        [np.full(math.prod(shape), name not in frozen) for name, shape in _core.TENSORS.items()]
    )
    batch = int(settings.get("batch", 1024))
    for done in range(0, lessons, batch):
        gradient, *_ = _core.study(start, optimiser.learning(), memory.draw(batch, done))
        optimiser.add((np.frombuffer(gradient, np.float32) * free).tobytes())
        step(optimiser, batch, float(settings.get("rate", 0.001)) * (1 - done / lessons))
    return optimiser.playing()


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.argument("trials", nargs=-1)
@click.option("--lessons", default=1_000_000, show_default=True, help="For each trial.")
def main(folder: Path, trials: tuple[str, ...], lessons: int) -> None:
    state = Checkpoint.load(folder / "checkpoint.zip")
    start = position_of(Board(state.recipe.variant))
    memory, *groups = memories(start, state.memory.to_bytes())
    baseline = None
    for trial in trials:
        settings = dict(word.split("=") for word in trial.split())
        began = time.process_time()
        network = train(
            state.recipe.variant, memory, int(settings.get("lessons", lessons)), settings
        )
        seconds = time.process_time() - began
        tests = (_core.study(start, network, group.draw(LESSONS_A_GROUP, 1)) for group in groups)
        losses = np.array([test[1:] for test in tests]) / LESSONS_A_GROUP
        baseline = losses if baseline is None else baseline
        changes = (losses - baseline) / baseline.mean(axis=0)
        spreads = 2.09 * changes.std(axis=0, ddof=1) / math.sqrt(GROUPS)  # Student's, at 95%.
        figures = zip(losses.mean(axis=0), changes.mean(axis=0), spreads, strict=True)
        margin, policy = ("{:.4f} ({:+.1%} +-{:.1%})".format(*row) for row in figures)
        click.echo(f"{trial:40} margin^2 {margin}  policy {policy}  {seconds:.0f} CPU s")


if __name__ == "__main__":
    main()
