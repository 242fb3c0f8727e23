"""Reads users' text files, however their editor saved them."""

import os
from pathlib import Path
from typing import BinaryIO

from blokus_fast._safe_text import plain_lines

MAX_BYTES = 16 * 2**20
_SMALL_BYTES = 1 << 16

_UTFS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
# Squares and brackets look like noise to a test meant for prose, so that test rules nothing out.
_ANY_MESS = 100


def read_stream(stream: BinaryIO) -> bytes:
    """At most one byte more than the limit, so that an endless stream is refused too."""
    start = stream.read(_SMALL_BYTES)  # Reading sets aside as much memory as it is asked for.
    return start if len(start) < _SMALL_BYTES else start + stream.read(MAX_BYTES + 1 - len(start))


def read_file(path: str | os.PathLike[str]) -> bytes:
    """As `read_stream`, from a file."""
    with Path(path).open("rb") as file:
        return read_stream(file)


def decode(data: bytes | str, charset: str = "cp1252") -> str:
    """Input as text with Unix line ends. Bytes may be in any UTF, or in `charset`."""
    if len(data) > MAX_BYTES:
        raise ValueError(f"the input is larger than the limit of {MAX_BYTES >> 20} MiB")
    if isinstance(data, str):
        return plain_lines(data)
    from charset_normalizer import CharsetMatch, from_bytes

    def rank(reading: CharsetMatch) -> tuple[bool, ...]:
        """The library's own order would take some of the UTF-8 that we save for Windows-1252."""
        names = reading.could_be_from_charset
        return "\0" in str(reading)[:4], not reading.bom, "utf_8" not in names, charset not in names

    readings = from_bytes(
        data, threshold=_ANY_MESS, cp_isolation=[charset, *_UTFS], preemptive_behaviour=False
    )
    if not readings:
        raise ValueError(f"the text is in neither a UTF nor {charset}: save it as UTF-8")
    return plain_lines(str(min(readings, key=rank)))
