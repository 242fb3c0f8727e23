"""Turns a record's bytes into text, following its CA property."""

import codecs
import contextlib
import re

from blokus_fast import _decoding
from blokus_fast._text import quote

_DECLARATION = re.compile(rb"(?<![A-Z0-9])CA\s{0,9}\[\s{0,9}([\w .:-]{1,40})\]")
# Python has codecs for these, but no record is written in them and some are not linear.
_NOT_CHARSETS = ("idna", "punycode", "raw-unicode-escape", "unicode-escape", "undefined", "utf-7")


def decode(data: bytes | str) -> str:
    """The text of a record, with Unix line ends."""
    _decoding.check_size(data)
    return _decoding.plain_lines(data if isinstance(data, str) else _decode(data))


def _decode(data: bytes) -> str:
    declared = _DECLARATION.search(data)
    if not declared or _decoding.evident_encoding(data):
        return _decoding.decode(data)
    name = declared[1].decode().strip()
    codec = ""
    with contextlib.suppress(LookupError):
        codec = codecs.lookup(name).name
    # Editors save in another encoding without touching CA, so these prove little.
    if codec in ("ascii", "iso8859-1", "cp1252") or codec.startswith(("utf-8", "utf-16", "utf-32")):
        return _decoding.decode(data)
    for encoding in ("" if codec in _NOT_CHARSETS else codec, "utf-8"):
        with contextlib.suppress(LookupError, UnicodeError):
            if encoding:
                return data.decode(encoding)
    cause = "is not valid in its" if codec else "has the unknown"
    raise ValueError(f"the text {cause} character set {quote(name)}: save it as UTF-8")
