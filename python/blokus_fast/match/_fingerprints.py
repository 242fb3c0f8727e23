"""What an entrant is made of, beyond its description."""

import contextlib
import shutil
from collections.abc import Iterator

from blokus_fast import _networks
from blokus_fast._processes import code_digest, digest, file_digest, plugin_digests
from blokus_fast.match._entrants import Entrant


def fingerprints(entrant: Entrant, variant: str) -> dict[str, str]:
    """A hash of each part that can be found, by a name that suits a message."""
    return {name: found for name, found in _parts(entrant, variant) if found}


def _parts(entrant: Entrant, variant: str) -> Iterator[tuple[str, str | None]]:
    words = list(map(str, entrant.options.values()))
    if entrant.kind == "engine":
        if "network" not in entrant.options:
            with contextlib.suppress(ValueError, OSError):
                yield "the shipped network", digest(_networks.shipped(variant).to_bytes())
        words = [entrant.options.get("network", "")]
    elif entrant.kind == "bot":
        yield from plugin_digests(entrant.command[0]).items()
    elif entrant.kind == "gtp":
        program, *words = entrant.command
        yield program, file_digest(shutil.which(program) or program)
    elif entrant.function:
        yield "the code", code_digest(entrant.function)
    for word in words:
        for name in (word, word.partition("=")[2]):
            if not name.endswith(".log"):  # That is written, and not read.
                yield name, file_digest(name)
