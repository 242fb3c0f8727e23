"""Reads users' text files, however their editor saved them."""

import codecs
import os
from pathlib import Path
from typing import BinaryIO

from blokus_fast._safe_text import plain_lines

MAX_BYTES = 16 * 2**20
_SMALL_BYTES = 1 << 16


def read_stream(stream: BinaryIO) -> bytes:
    """At most one byte more than the limit, so that an endless stream is refused too."""
    start = stream.read(_SMALL_BYTES)  # Reading sets aside as much memory as it is asked for.
    return start if len(start) < _SMALL_BYTES else start + stream.read(MAX_BYTES + 1 - len(start))


def read_file(path: str | os.PathLike[str]) -> bytes:
    """As `read_stream`, from a file."""
    with Path(path).open("rb") as file:
        return read_stream(file)


def decode(data: bytes | str, charset: str | None = None) -> str:
    """Input as text with Unix line ends.

    Where `charset` or a byte-order mark declares the encoding, a bad byte becomes U+FFFD.
    """
    if len(data) > MAX_BYTES:
        raise ValueError(f"the input is larger than the limit of {MAX_BYTES >> 20} MiB")
    if isinstance(data, str):
        return plain_lines(data)
    if b"\0" in data[:2] and not data.startswith(codecs.BOM_UTF32_BE):
        raise ValueError("it is not text, or is UTF-16 with no byte-order mark: save it as UTF-8")
    if charset or data.isascii():
        return plain_lines(data.decode(charset or "ascii", "replace"))
    from bs4 import dammit  # Importing it takes longer than all of this package.

    data, marked = dammit.EncodingDetector.strip_byte_order_mark(data)
    if marked:
        return plain_lines(data.decode(marked, "replace"))
    # Latin-1 takes the five bytes that Windows-1252 lacks, which would set the library guessing.
    read = dammit.UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", "latin-1"])
    return plain_lines(read.unicode_markup or "")
