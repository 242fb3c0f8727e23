"""The state of a training run, and its file."""

import dataclasses
import io
import json
import zipfile
import zlib
from pathlib import Path
from typing import Any

from blokus_fast import _core
from blokus_fast._files import write_atomic
from blokus_fast.board import Board
from blokus_fast.training.recipe import Recipe

_VERSION = 1


@dataclasses.dataclass
class Progress:
    """How far a run has come."""

    seconds: float = 0.0
    cpu_seconds: float = 0.0
    games: int = 0
    plies: int = 0
    tasks: int = 0
    curves: list[dict[str, float]] = dataclasses.field(default_factory=list)
    gates: list[dict[str, Any]] = dataclasses.field(default_factory=list)


@dataclasses.dataclass
class Checkpoint:
    """Everything needed to go on."""

    recipe: Recipe
    ancestry: list[dict[str, Any]]
    """The recipe of the network that the run started from."""
    progress: Progress
    learner: _core.Learner

    def save(self, path: Path) -> None:
        state = {
            "version": _VERSION,
            "recipe": dataclasses.asdict(self.recipe),
            "ancestry": self.ancestry,
            "progress": dataclasses.asdict(self.progress),
        }
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            archive.writestr("state.json", json.dumps(state))
            archive.writestr("learner.bin", self.learner.save())
        write_atomic(path, buffer.getvalue())

    @staticmethod
    def load(path: Path) -> "Checkpoint":
        data = path.read_bytes()
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                state = json.loads(archive.read("state.json"))
                if state["version"] != _VERSION:
                    raise ValueError("it needs a newer blokus-fast")
                recipe, progress = Recipe(**state["recipe"]), Progress(**state["progress"])
                seed = (recipe.seed + progress.tasks) % 2**64
                learner = _core.Learner(Board(recipe.variant)._position, _core.Network(), seed)
                learner.restore(archive.read("learner.bin"))
                return Checkpoint(recipe, list(state["ancestry"]), progress, learner)
        except (
            zipfile.BadZipFile,
            zlib.error,
            EOFError,
            KeyError,
            RuntimeError,
            TypeError,
            ValueError,
        ) as error:
            raise ValueError(f"{path}: cannot resume from this checkpoint: {error}") from None
