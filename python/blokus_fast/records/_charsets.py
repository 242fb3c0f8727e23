"""Turns a record's bytes into text, in the character set that they declare."""

import codecs
import re

from blokus_fast import _files
from blokus_fast._safe_text import quote

_DECLARATION = re.compile(rb"(?<![A-Z0-9])CA\s{0,9}\[\s{0,9}([\w .:-]{1,40})\]")


def decode(data: bytes | str) -> str:
    """The text of a record, with Unix line ends."""
    if not isinstance(data, str | bytes):
        raise TypeError(f"a record must be str or bytes, not {type(data).__name__}")
    if isinstance(data, str):
        # The ISO-2022 sets are escape sequences in ASCII, which pasting leaves undecoded.
        if "\x1b" not in data or not (rest := data.removeprefix("\ufeff")).isascii():
            return _files.decode(data)
        data = rest.encode()
    # An editor that saves UTF-8 with a byte-order mark leaves CA as it was.
    unmarked = data.removeprefix(codecs.BOM_UTF8)
    is_marked = len(unmarked) < len(data) and not unmarked.isascii()
    return _files.decode(unmarked, "utf-8" if is_marked else _declared(unmarked))


def _declared(data: bytes) -> str | None:
    if not (declaration := _DECLARATION.search(data)):
        return None
    name = declaration[1].decode().strip()
    try:
        # CA[UTF-16], written in ASCII, refutes itself.
        return name if declaration[0].decode(name, "replace") == declaration[0].decode() else None
    except (LookupError, UnicodeError):
        if data.isascii() and b"\x1b" not in data:
            return None
        raise ValueError(f"the text has the unknown character set {quote(name)}") from None
