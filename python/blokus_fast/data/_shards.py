"""The files of a folder of self-play games.

Each shard, such as games-0000001-0000025.npz, holds some whole games in order, with a row for each
position. Its arrays are the fields of `Samples`, of which `policy`, `value` and `result` are
float32, `played` and `game` int32, and `scores` int16. Beside them are `version`, which is 2, and
`settings`. That is JSON, with the rules, the options, the seed, the `judge`'s hash and its answers
to a `probe`. Version 1 has no `probe`.
"""

import io
import re
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from blokus_fast._safe_text import printable

VERSION = 2
POSITION_FIELDS = (
    "planes",
    "hands",
    "color",
    "side",
    "value",
    "result",
    "scores",
    "game",
    "played",
)
Shard = dict[str, NDArray[Any]]

_NAME = re.compile(r"games-([0-9]{1,9})-([0-9]{1,9})\.npz")
_DAMAGE = (
    ValueError,
    KeyError,
    TypeError,
    EOFError,
    zipfile.BadZipFile,
    zlib.error,
    NotImplementedError,
)


def name_of(games: range) -> str:
    """The name of the shard that holds these games."""
    return f"games-{games[0]:07}-{games[-1]:07}.npz"


def find(folder: Path) -> dict[Path, range]:
    """The shards in a folder, with their games."""
    names = ((path, _NAME.fullmatch(path.name)) for path in sorted(folder.iterdir()))
    return {path: range(int(m[1]), int(m[2]) + 1) for path, m in names if m}


def encode(shard: Shard) -> bytes:
    """A shard's bytes."""
    stream = io.BytesIO()
    np.savez_compressed(stream, version=VERSION, **shard)  # type: ignore[arg-type]
    return stream.getvalue()


def load(path: Path, *fields: str) -> Shard:
    """Some of a shard's arrays."""
    try:
        with path.open("rb") as file, np.load(file) as stored:
            if 1 <= (version := int(stored["version"])) <= VERSION:
                return {name: stored[name] for name in fields}
    except _DAMAGE:
        raise ValueError(
            printable(f"{path} is damaged: delete it to have its games played again")
        ) from None
    raise ValueError(printable(f"{path} has version {version}, and needs a newer blokus-fast"))
