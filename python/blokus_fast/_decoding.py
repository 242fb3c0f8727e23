"""Reads users' text files, however their editor saved them."""

import codecs
import os
from pathlib import Path
from typing import BinaryIO

MAX_BYTES = 16 * 2**20

# UTF-32 comes first, since its mark starts with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_WESTERN = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(128, 256)
}


def read_stream(stream: BinaryIO) -> bytes:
    """At most one byte more than the limit, so that an endless stream is refused too."""
    return stream.read(MAX_BYTES + 1)


def read_file(path: str | os.PathLike[str]) -> bytes:
    """As `read_stream`, from a file."""
    with Path(path).open("rb") as file:
        return read_stream(file)


def check_size(data: bytes | str) -> None:
    """Refuse input past the limit."""
    if len(data) > MAX_BYTES:
        raise ValueError(f"the input is larger than the limit of {MAX_BYTES >> 20} MiB")


def evident_encoding(data: bytes) -> str | None:
    """The encoding that a byte-order mark or the zero bytes of UTF-16 give away."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
    if abs(even - odd) * 4 > min(len(data), 400):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def decode(data: bytes) -> str:
    """The text of a file. Bytes that are not UTF-8 are taken as Windows-1252."""
    encoding = evident_encoding(data) or "utf-8"
    if encoding != "utf-8":
        return data.decode(encoding, "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("utf-8-sig", "surrogateescape").translate(_WESTERN)


def plain_lines(text: str) -> str:
    """`text` with every line ended the Unix way."""
    return text.replace("\r\n", "\n").replace("\r", "\n")
