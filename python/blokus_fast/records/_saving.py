"""The one way in which a game gets into a file. It replaces only what it has read."""

import errno
import os
from collections.abc import Callable
from typing import NamedTuple

from blokus_fast._files import MAX_BYTES, contents, rewrite
from blokus_fast.records import _charsets, _sgf
from blokus_fast.records._reader import MAX_SETUPS, Place, Reader


class Origin(NamedTuple):
    """A game's own file as it was last read or written. With only a path, it is a new file."""

    path: str
    data: bytes = b""
    place: Place | None = None
    """Where the game is in it; None if it is all of a file that is no record."""

    def is_at(self, path: str | os.PathLike[str]) -> bool:
        """Whether that is the same file."""
        return path == self.path or os.path.realpath(path) == os.path.realpath(self.path)


class ChangedError(FileExistsError):
    """The file holds something that the writer has not read."""


def write_game(origin: Origin, text: str, unread: Callable[[bytes], None] | None = None) -> Origin:
    """Put a game's text in its place, and keep the notes and other games there as they are now.

    If the game's place holds something else, this raises ChangedError; or it passes the file's
    bytes to `unread`, which must keep them safe, and then writes.
    """

    def splice(data: bytes) -> bytes:
        nonlocal origin
        if not (found := _find(origin, data)):
            if unread is None:
                cause = "was changed by another program" if origin.data else "already exists"
                raise ChangedError(errno.EEXIST, cause)
            unread(data)
        place = (found or origin).place
        before, after = place.around() if place else ("", "")
        whole, end = before + text + after, len(before) + len(text.rstrip())
        place = Place(whole, len(before), end, end, bool(place and place.has_company))
        origin = Origin(origin.path, _encode(whole), place)
        return origin.data

    rewrite(origin.path, splice)
    return origin


def look_again(origin: Origin) -> Origin | None:
    """Where the game is in its file now; None if another program has changed it."""
    return _find(origin, contents(origin.path))


def _find(origin: Origin, data: bytes) -> Origin | None:
    if data in (origin.data, b""):
        return origin
    if not (place := origin.place):
        return None
    try:
        text = _charsets.decode(data)
    except ValueError:
        return None
    # Of several equal games in a collection, it is the one with as many equals before it.
    start, own = -1, place.own
    for _ in range(place.text.count(own, 0, place.start) + 1):
        if (start := text.find(own, start + 1)) < 0:
            return None
    end = start + len(own)
    return Origin(origin.path, data, Place(text, start, end, end, place.has_company))


def _encode(text: str) -> bytes:
    """The bytes to save, unless they are past a limit and so could never be opened again."""
    data = text.encode("utf-8", "replace")
    if len(data) > MAX_BYTES or data.count(b";") > min(_sgf.MAX_NESTING, MAX_SETUPS):
        try:
            Reader(_charsets.decode(data), None, None, None).read()
        except ValueError as error:
            raise OSError(errno.EFBIG, f"not saved, as it would not open again: {error}") from None
    return data
