"""Turns a record's bytes into text, following its CA property."""

import codecs
import re

from blokus_fast import _files
from blokus_fast._safe_text import quote

_DECLARATION = re.compile(rb"(?<![A-Z0-9])CA\s{0,9}\[\s{0,9}([\w .:-]{1,40})\]")
# Editors save in another encoding without touching CA, so these names prove little.
_UNINFORMATIVE = ("ascii", "iso8859-1", "utf")


def decode(data: bytes | str) -> str:
    """The text of a record, with Unix line ends."""
    if not isinstance(data, str | bytes):
        raise TypeError(f"a record must be str or bytes, not {type(data).__name__}")
    declared = isinstance(data, bytes) and not data.isascii() and _DECLARATION.search(data)
    if not declared:
        return _files.decode(data)
    name = declared[1].decode().strip()
    try:
        charset = codecs.lookup(name).name
    except LookupError:
        raise ValueError(f"the text has the unknown character set {quote(name)}") from None
    if charset.partition("-")[0] in _UNINFORMATIVE or charset in _UNINFORMATIVE:
        return _files.decode(data)
    return _files.decode(data, charset.replace("-", "_"))
