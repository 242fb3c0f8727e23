"""The state of a training run, and its file.

That is a zip file of version 3. state.json holds the settings and the progress. optimiser.bin holds
the weights, their average, their momentum and their energy as 32-bit floats. games.bin holds the
remembered positions, as in cpp/learn/record.h. kept.blknet holds the weights that do not learn.
"""

import dataclasses
import io
import json
import math
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from blokus_fast import _core
from blokus_fast._files import write_atomic
from blokus_fast._networks import SHAPES_1, OldTensors
from blokus_fast._training.recipe import Recipe

_VERSION = 3
_COPIES = 4  # The optimiser holds weights, their average, momentum and energy.
_SHAPES_1 = {**SHAPES_1, "owner": (8, 32), "owner_bias": (16,)}
_OLD_PLY_BYTES = 184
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
    kept: _core.Network
    """The first network's league weights, or its own in a run that trains those for the league."""

    def playing(self) -> _core.Network:
        """The whole network as it is now."""
        learned = self.optimiser.playing()
        if self.recipe.league:
            return self.kept.with_league(learned)
        return learned.with_league(self.kept)

    def save(self, path: Path) -> None:
        state = {
            "version": _VERSION,
            "recipe": dataclasses.asdict(self.recipe),
            "ancestry": self.ancestry,
            "sharpening": self.sharpening,
            "progress": dataclasses.asdict(self.progress),
            "steps": self.optimiser.steps(),
            "extent": self.optimiser.learning().extent.fields(),
        }
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            archive.writestr("state.json", json.dumps(state))
            archive.writestr("optimiser.bin", self.optimiser.state())
            archive.writestr("games.bin", self.memory.to_bytes())
            archive.writestr("kept.blknet", self.kept.to_bytes())
        write_atomic(path, buffer.getvalue())

    @staticmethod
    def load(path: Path) -> "Checkpoint":
        data = path.read_bytes()
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                state = json.loads(archive.read("state.json"))
                if state["version"] == 1:
                    parts = _from_version_1(state, archive.read("learner.bin"))
                elif state["version"] in (2, _VERSION):
                    parts = state, archive.read("optimiser.bin"), archive.read("games.bin")
                else:
                    raise ValueError("it needs a newer blokus-fast")
                if state["version"] < _VERSION:
                    return _restore(*_from_version_2(*parts), b"")
                return _restore(*parts, archive.read("kept.blknet"))
        except _DAMAGE as error:
            raise ValueError(f"{path}: cannot resume from this checkpoint: {error}") from None


def _from_version_1(state: dict[str, Any], learner: bytes) -> tuple[dict[str, Any], bytes, bytes]:
    """One member holds the optimiser, its steps in eight bytes, and the games."""
    end = _COPIES * np.float32().nbytes * sum(map(math.prod, _SHAPES_1.values()))
    added = {
        "recipe": state["recipe"] | {"bytewise": False},
        "sharpening": None,
        "steps": int.from_bytes(learner[end : end + 8], "little"),
        "tensors": _SHAPES_1,
    }
    return state | added, learner[:end], learner[end + 8 :]


def _from_version_2(
    state: dict[str, Any], floats: bytes, games: bytes
) -> tuple[dict[str, Any], bytes, bytes]:
    """The tensors are those of old networks, and plies do not say who sat at the table."""
    recipe, size = dict(state["recipe"]), len(floats) // _COPIES
    copies = [
        OldTensors(dict(state["tensors"]), floats[i * size : (i + 1) * size], "<f4")
        for i in range(_COPIES)
    ]
    fields = copies[0].extent(bytewise=recipe.pop("bytewise")).fields() | {"packing": True}
    shapes = _core.Extent(**fields).shapes(recipe["variant"])
    plies = np.frombuffer(games, np.uint8).reshape(-1, _OLD_PLY_BYTES)
    return (
        state | {"recipe": recipe, "extent": fields},
        b"".join(copy.rearranged(shapes) for copy in copies),
        np.pad(plies, [(0, 0), (0, _core.PLY_BYTES - _OLD_PLY_BYTES)]).tobytes(),
    )


def _restore(state: dict[str, Any], floats: bytes, games: bytes, kept: bytes) -> Checkpoint:
    recipe, progress = Recipe(**state["recipe"]), Progress(**state["progress"])
    optimiser = _core.Optimiser(recipe.variant, _core.Network(), _core.Extent(**state["extent"]), 0)
    optimiser.restore(floats, state["steps"])
    memory = _core.Memory(recipe.variant)
    memory.add(games, len(games))
    ancestry = list(state["ancestry"])
    network = _core.Network(kept) if kept else _core.Network()
    return Checkpoint(recipe, ancestry, state["sharpening"], progress, optimiser, memory, network)
