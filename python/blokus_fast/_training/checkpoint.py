"""The state of a training run, and its file. docs/training.md has the format."""

import dataclasses
import io
import json
import zipfile
import zlib
from pathlib import Path
from typing import Any

from blokus_fast import _core
from blokus_fast._files import write_atomic
from blokus_fast._networks import TENSORS_1, count_weights, to_core
from blokus_fast._training.recipe import Recipe
from blokus_fast.board import Board, position_of

_VERSION = 2
_FLOAT_BYTES = 4
_COPIES = 4  # The optimiser holds weights, their average, momentum and energy.
_TENSORS_1 = {**TENSORS_1, "owner": (8, 32), "owner_bias": (16,)}
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, TypeError, ValueError)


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
    sharpening: float | None
    """That network's calibration, if it was for this variant."""
    progress: Progress
    optimiser: _core.Optimiser
    memory: _core.Memory

    def save(self, path: Path) -> None:
        state = {
            "version": _VERSION,
            "recipe": dataclasses.asdict(self.recipe),
            "ancestry": self.ancestry,
            "sharpening": self.sharpening,
            "progress": dataclasses.asdict(self.progress),
            "steps": self.optimiser.steps(),
            "tensors": _core.TENSORS,
        }
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            archive.writestr("state.json", json.dumps(state))
            archive.writestr("optimiser.bin", self.optimiser.state())
            archive.writestr("games.bin", self.memory.to_bytes())
        write_atomic(path, buffer.getvalue())

    @staticmethod
    def load(path: Path) -> "Checkpoint":
        data = path.read_bytes()
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                state = json.loads(archive.read("state.json"))
                if state["version"] == 1:
                    return _restore(*_from_version_1(state, archive.read("learner.bin")))
                if state["version"] != _VERSION:
                    raise ValueError("it needs a newer blokus-fast")
                return _restore(state, archive.read("optimiser.bin"), archive.read("games.bin"))
        except _DAMAGE as error:
            raise ValueError(f"{path}: cannot resume from this checkpoint: {error}") from None


def _from_version_1(state: dict[str, Any], learner: bytes) -> tuple[dict[str, Any], bytes, bytes]:
    """One member holds the optimiser, its steps in eight bytes, and the games."""
    end = _COPIES * _FLOAT_BYTES * count_weights(_TENSORS_1)
    added = {
        "recipe": state["recipe"] | {"bytewise": False},
        "sharpening": None,
        "steps": int.from_bytes(learner[end : end + 8], "little"),
        "tensors": _TENSORS_1,
    }
    return state | added, learner[:end], learner[end + 8 :]


def _restore(state: dict[str, Any], floats: bytes, games: bytes) -> Checkpoint:
    recipe, progress = Recipe(**state["recipe"]), Progress(**state["progress"])
    size = len(floats) // _COPIES
    copies = (floats[i * size : (i + 1) * size] for i in range(_COPIES))
    optimiser = _core.Optimiser(_core.Weights(), recipe.bytewise, 0)
    optimiser.restore(
        b"".join(to_core(dict(state["tensors"]), copy, _FLOAT_BYTES) for copy in copies),
        state["steps"],
    )
    memory = _core.Memory(position_of(Board(recipe.variant)))
    memory.add(games, 0)
    ancestry = list(state["ancestry"])
    return Checkpoint(recipe, ancestry, state["sharpening"], progress, optimiser, memory)
