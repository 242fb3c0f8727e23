"""Compares ways to train on one fixed set of searched positions, in minutes and without matches.

    python bench/held_out.py my-run "" "bits=16" "blocks=8" "frozen=room,need,shelter,site"
    python bench/held_out.py my-run "blocks=4 inputs=32 save=small.blknet" --teacher big.blknet

FOLDER is a training run. Each TRIAL learns from the same lessons out of its games, and is then
tested on games that none has seen. A trial's settings are: init (a network file), blocks, channels,
inputs (the first layer's channels), lean (0 or 1), bits (8 or 16), rate, batch, lessons, frozen
(tensors that do not learn) and save (a file for the result). Changes are against the first trial.

With teachers, the trials learn the mean of what those say, which distils them.
"""

import math
import time
from pathlib import Path

import click
import numpy as np

from blokus_fast import _core, _networks
from blokus_fast._networks import Network
from blokus_fast._training.checkpoint import Checkpoint
from blokus_fast._training.rounds import step

HELD_OUT_GAMES = 600
GROUPS = 20
LESSONS_A_GROUP = 2000
# Where a ply says how many of its game came before it; see cpp/learn/record.h.
BEFORE = 177
LOSSES = ("margin^2", "policy", "imitation")


def memories(variant: str, games: bytes) -> list[_core.Memory]:
    """The games to learn from, then the groups of those held out."""
    firsts = np.flatnonzero(np.frombuffer(games, np.uint8)[BEFORE :: _core.PLY_BYTES] == 0)
    if len(firsts) < 2 * HELD_OUT_GAMES:
        raise click.UsageError(f"the run must remember {2 * HELD_OUT_GAMES} games")
    cuts = firsts[-HELD_OUT_GAMES :: HELD_OUT_GAMES // GROUPS] * _core.PLY_BYTES
    found = []
    for begin, end in zip([0, *cuts], [*cuts, len(games)], strict=True):
        found.append(_core.Memory(variant))
        found[-1].add(games[begin:end], len(games))
    return found


def train(
    variant: str, memory: _core.Memory, teachers: list[Network], settings: dict[str, str]
) -> Network:
    """The playing network after one trial."""
    began = time.process_time()
    first = _networks.load(settings["init"]) if "init" in settings else _networks.shipped(variant)
    sizes = {
        key: int(settings[key])
        for key in settings.keys() & {"blocks", "channels", "inputs", "lean"}
    }
    sizes |= {"packing": True, "bytewise": settings.get("bits") != "16"}
    extent = _core.Extent(**first.extent.fields() | sizes)
    optimiser = _core.Optimiser(variant, first, extent, 1)
    frozen, shapes = settings.get("frozen", "").split(","), extent.shapes(variant)
    free = np.concatenate([np.full(math.prod(shapes[name]), name not in frozen) for name in shapes])
    lessons, batch = int(settings["lessons"]), int(settings.get("batch", 1024))
    for done in range(0, lessons, batch):
        gradient, _ = _core.study(optimiser.learning(), memory.draw(batch, done), teachers)
        optimiser.add((np.frombuffer(gradient, np.float32) * free).tobytes())
        step(optimiser, batch, float(settings.get("rate", 0.001)) * (1 - done / lessons))
    run = {"variant": variant, "teachers": len(teachers), "lessons": lessons, **sizes}
    run["cpu_hours"] = round((time.process_time() - began) / 3600, 3)
    recipe = [*_networks.recipe_of(first), run]
    return _networks.described(optimiser.playing(), recipe, first.sharpening)


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.argument("trials", nargs=-1)
@click.option("--lessons", default=1_000_000, show_default=True, help="For each trial.")
@click.option("--teacher", "paths", multiple=True, help="A network file; may be repeated.")
def main(folder: Path, trials: tuple[str, ...], lessons: int, paths: tuple[str, ...]) -> None:
    state, teachers = Checkpoint.load(folder / "checkpoint.zip"), list(map(_networks.load, paths))
    if state.recipe.league:
        raise click.UsageError("the run must be one without --league")
    memory, *groups = memories(state.recipe.variant, state.memory.to_bytes())
    baseline = None
    for trial in trials:
        settings = {"lessons": str(lessons)} | dict(word.split("=") for word in trial.split())
        began = time.process_time()
        network = train(state.recipe.variant, memory, teachers, settings)
        seconds = time.process_time() - began
        if "save" in settings:
            _networks.save(Path(settings["save"]), network)
        tests = (_core.study(network, group.draw(LESSONS_A_GROUP, 1), teachers) for group in groups)
        sums, counts = np.array([losses for _, losses in tests]).transpose(2, 0, 1)
        taught = counts.all(axis=0)
        losses = sums[:, taught] / counts[:, taught]
        baseline = losses if baseline is None else baseline
        changes = (losses - baseline) / baseline.mean(axis=0)
        spreads = 2.09 * changes.std(axis=0, ddof=1) / math.sqrt(GROUPS)  # Student's, at 95%.
        rows = zip(np.array(LOSSES)[taught], losses.mean(0), changes.mean(0), spreads, strict=True)
        figures = "  ".join("{} {:.4f} ({:+.1%} +-{:.1%})".format(*row) for row in rows)
        click.echo(f"{trial:40} {figures}  {seconds:.0f} CPU s")


if __name__ == "__main__":
    main()
