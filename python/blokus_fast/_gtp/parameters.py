"""The `param` and `param_base` commands."""

from collections.abc import Callable, Mapping
from typing import Any

from blokus_fast import _checks
from blokus_fast._gtp import protocol
from blokus_fast._gtp.chooser import Settings
from blokus_fast._safe_text import quote
from blokus_fast.levels import read_level

_Reader = Callable[[str, str], object]
_MAX_NODES = 10**12
_ANALYSIS_COUNTS = {"nodes": _MAX_NODES, "top": 10_000}


def _flag(name: str, word: str) -> bool:
    return bool(protocol.integer(name, word, 0, 1))


def _up_to(high: int) -> _Reader:
    return lambda name, word: protocol.integer(name, word, 0, high)


def _shown(name: str, value: float | None) -> str:
    """A plain 0 stands for a limit that is unset, so the lowest level is 0.0."""
    return "0.0" if name == "level" and value == 0 else f"{value or 0:.13g}"


SEARCH: Mapping[str, _Reader] = {
    "avoid_symmetric_draw": _flag,
    "fixed_simulations": _up_to(_MAX_NODES),
    "level": lambda name, word: None if word == "0" else read_level(word),
    "time": protocol.seconds,
    "use_book": _flag,
}
BASE: Mapping[str, _Reader] = {"accept_illegal": _flag, "resign": _flag}


def run(settings: Settings, readers: Mapping[str, _Reader], arguments: list[str]) -> str | None:
    """List the parameters, or set one."""
    if not arguments:
        return "\n".join(f"{name} {_shown(name, getattr(settings, name))}" for name in readers)
    if len(arguments) != 2:
        raise ValueError("command needs 2 arguments")
    name, word = arguments
    if name not in readers:
        raise ValueError(f"unknown parameter {quote(name)}")
    setattr(settings, name, readers[name](name, word))
    return None


def analysis_options(words: list[str]) -> dict[str, Any]:
    """The keywords for `Engine.analyse` in a list of alternating names and values."""
    options: dict[str, Any] = {}
    for name, word in zip(words[::2], words[1::2], strict=True):
        if _checks.choice("option", name, ["time", "level", *_ANALYSIS_COUNTS]) == "time":
            options[name] = _checks.seconds(name, protocol.seconds(name, word))
        elif name == "level":
            options[name] = read_level(word)
        else:
            options[name] = protocol.integer(name, word, 1, _ANALYSIS_COUNTS[name])
    return options
