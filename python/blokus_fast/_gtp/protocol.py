"""The framing of commands and replies, with no knowledge of Blokus."""

import re
from collections.abc import Callable, Iterator
from typing import BinaryIO, NamedTuple

from blokus_fast import _checks
from blokus_fast._safe_text import describe_error, quote

MAX_LINE = 65_536

_WORD = re.compile(r'"([^"]*+)"?|(#)|([^\s"#]++)')
_ID = re.compile(r"-?[0-9]{1,20}")
_IGNORED = dict.fromkeys([*range(9), *range(10, 32), 127, 0xFEFF])


class Request(NamedTuple):
    """One command."""

    id: str
    name: str
    arguments: list[str]
    too_long: bool


def read_lines(stream: BinaryIO) -> Iterator[str]:
    """The lines of a stream, each kept only as far as is needed to see that it is too long."""
    while line := stream.readline(4 * MAX_LINE + 4):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(MAX_LINE)
        # Escaping keeps file names intact that are not UTF-8.
        yield line.decode("utf-8", "surrogateescape")


def parse(line: str) -> Request | None:
    """The command on a line, or None if there is only space or a comment."""
    words = []
    for match in _WORD.finditer(line[:MAX_LINE].translate(_IGNORED)):
        if match[2]:
            break
        words.append(match[3] or match[1])
    if not words:
        return None
    identifier = words.pop(0) if len(words) > 1 and _ID.fullmatch(words[0]) else ""
    return Request(identifier, words[0], words[1:], len(line) > MAX_LINE)


def reply(request: Request, run: Callable[[str, list[str]], str | None]) -> str:
    """The reply to a request. `run` reports a bad command with ValueError or OSError."""
    try:
        if request.too_long:
            raise ValueError(f"the line is longer than the limit of {MAX_LINE:,} characters")
        text = run(request.name, request.arguments) or ""
    except (OSError, ValueError) as error:
        return f"?{request.id} {describe_error(error)}\n\n"
    return f"={request.id} {text}\n\n"


def count(arguments: list[str], least: int, most: int | None = None) -> list[str]:
    """The arguments, of which there must be `least`, or from `least` to `most`."""
    most = least if most is None else most
    if len(arguments) < least:
        raise ValueError(f"missing argument {len(arguments) + 1}")
    if len(arguments) > most:
        limit = f"command needs at most {most} argument{'s' * (most > 1)}"
        raise ValueError(limit if most else "no arguments allowed")
    return arguments


def integer(name: str, word: str, low: int, high: int) -> int:
    """An argument as a whole number from `low` to `high`."""
    if not re.fullmatch(r"[-+]?[0-9]{1,30}", word):
        raise ValueError(f"{name} must be a whole number, not {quote(word)}")
    return _checks.integer(name, int(word), low, high)


def seconds(name: str, word: str) -> float:
    """An argument as a duration, which may be zero."""
    if not re.fullmatch(r"[0-9]{1,10}(?:\.[0-9]*+)?(?:[eE]-[0-9]{1,3})?|\.[0-9]++", word):
        raise ValueError(f"{name} must be a number of seconds, not {quote(word)}")
    return float(word)
