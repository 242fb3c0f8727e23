"""Reading users' files as text, and writing so that nothing is lost."""

from blokus_fast._files.decoding import MAX_BYTES, decode, read_file, read_stream
from blokus_fast._files.writing import (
    RECORD_SUFFIXES,
    check_kind,
    claim,
    contents,
    rewrite,
    set_aside,
    write_atomic,
    write_secret,
)

__all__ = [
    "MAX_BYTES",
    "RECORD_SUFFIXES",
    "check_kind",
    "claim",
    "contents",
    "decode",
    "read_file",
    "read_stream",
    "rewrite",
    "set_aside",
    "write_atomic",
    "write_secret",
]
