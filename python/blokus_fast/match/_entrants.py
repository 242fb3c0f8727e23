"""Reads the descriptions of the engines in a match."""

from __future__ import annotations

import dataclasses
import functools
import json
import math
import os
import re
import shlex
from collections.abc import Callable, Iterable, Mapping
from pathlib import PurePath
from typing import Any

from blokus_fast import _checks, _core
from blokus_fast._safe_text import quote
from blokus_fast.levels import Limits, check_level

BASELINES = ("random", "largest", "beginner")
SEARCHER = "searcher"
LIMITS = (*Limits._fields, "cpu")
TUNE = "tune."
_BOT = re.compile(r"(.+\.py|[^\W\d]\w*(\.\w+)*):[^\W\d]\w*")
_LARGEST = {"nodes": 2**62, "threads": 256, "memory": 2**30}
_OPTIONS = (*LIMITS, "threads", "memory", "network", "name")


@dataclasses.dataclass(frozen=True)
class Entrant:
    """One engine of a match. Make it with `parse`, `engine` or `bot`.

    >>> Entrant.parse("engine nodes=500").options
    {'nodes': 500}
    >>> Entrant.parse("name=rival pentobi-gtp --level 3 --nobook").command
    ('pentobi-gtp', '--level', '3', '--nobook')
    """

    name: str
    kind: str
    """`engine`, `random`, `largest`, `beginner`, `searcher`, `bot`, `function` or `gtp`."""
    command: tuple[str, ...] = ()
    """The words of a GTP command line, or a bot's `module:function`."""
    options: Mapping[str, Any] = dataclasses.field(default_factory=dict)
    """The options of our engine, or a bot's keyword arguments."""
    function: Callable[..., object] | None = dataclasses.field(
        default=None, compare=False, repr=False
    )

    @staticmethod
    def parse(text: str) -> Entrant:
        """The entrant that a command-line argument of `blokus-fast match` describes."""
        try:
            return _from_words(_split(_checks.instance("engine", text, str)))
        except ValueError as error:
            raise ValueError(f"cannot enter {quote(text, 80)}: {error}") from None

    @staticmethod
    def engine(**options: object) -> Entrant:
        """Our engine, with the options that may follow the word `engine`. None is left out."""
        words = [f"{key}={value}" for key, value in options.items() if value is not None]
        return _from_words(["engine", *words])

    @staticmethod
    def bot(
        function: Callable[..., object], name: str | None = None, **arguments: object
    ) -> Entrant:
        """A callable that gets a Board and these arguments, in the referee's own process."""
        if not callable(function):
            raise TypeError(f"a bot must be callable, not {type(function).__name__}")
        name = name or getattr(function, "__name__", type(function).__name__).strip("<>")
        if arguments:
            function = functools.partial(function, **arguments)
        return Entrant(_checks.instance("name", name, str), "function", function=function)

    def __str__(self) -> str:
        options = [f"{key}={value}" for key, value in self.options.items()]
        return shlex.join([*(self.command or [self.kind]), *options])

    def to_json(self) -> dict[str, Any]:
        """The fields as plain values."""
        return {
            "name": self.name,
            "kind": self.kind,
            "command": list(self.command),
            "options": dict(self.options),
        }


Competitor = Entrant | str | Callable[..., object]
"""An entrant, its text, or a bot."""


def entrant_from_json(fields: Mapping[str, Any]) -> Entrant:
    """The inverse of `Entrant.to_json`, checked as typed text would be."""
    if fields["kind"] == "function":
        return Entrant(str(fields["name"]), "function")
    write = json.dumps if fields["kind"] == "bot" else str
    options = [f"{key}={write(value)}" for key, value in fields["options"].items()]
    kind = [] if fields["kind"] == "bot" else [fields["kind"]]
    return _from_words([f"name={fields['name']}", *kind, *map(str, fields["command"]), *options])


def read_entrants(engines: Iterable[Competitor], *, many: bool = False) -> tuple[Entrant, ...]:
    """Entrants with different names: two to four, unless there may be `many`."""
    if isinstance(engines, str):
        raise TypeError("engines must be a list of engines, not one string")
    entrants: dict[str, Entrant] = {}
    for engine in engines:
        given = Entrant.bot(engine) if callable(engine) else engine
        entrant = given if isinstance(given, Entrant) else Entrant.parse(given)
        name, copy = entrant.name, 1
        while name in entrants:
            copy += 1
            name = f"{entrant.name}-{copy}"
        entrants[name] = dataclasses.replace(entrant, name=name)
    if not many and not 2 <= len(entrants) <= 4:
        advice = "; a tournament takes more" * (len(entrants) > 4)
        raise ValueError(f"a match needs two to four engines, not {len(entrants)}{advice}")
    return tuple(entrants.values())


def _split(text: str) -> list[str]:
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split = True
    lexer.commenters = ""
    if os.name == "nt":
        lexer.escape = ""  # Backslashes separate folders there.
    return list(lexer)


def _from_words(words: list[str]) -> Entrant:
    name = ""
    if words and words[0].startswith("name="):
        name, words = words[0].removeprefix("name="), words[1:]
    if not words or words == ["gtp"]:
        raise ValueError("it names no engine")
    first, *rest = words
    if first == "engine":
        options = dict(map(_option, rest))
        return Entrant(options.pop("name", name) or first, first, options=options)
    if first == SEARCHER:
        options = dict(map(_argument, rest))
        for key, playouts in options.items():
            _checks.choice("option", key, ["playouts"])
            if not isinstance(playouts, int):
                raise ValueError(f"playouts must be a whole number, not {quote(str(playouts))}")
            _checks.integer(key, playouts, 1, _core.MOST_PLAYOUTS)
        return Entrant(name or first, first, options=options)
    if first in BASELINES:
        if rest:
            raise ValueError(f"{first} takes no options")
        return Entrant(name or first, first)
    if _BOT.fullmatch(first):
        return Entrant(name or PurePath(first).name, "bot", (first,), dict(map(_argument, rest)))
    command = rest if first == "gtp" else words
    return Entrant(name or PurePath(command[0]).name or "gtp", "gtp", tuple(command))


def _argument(word: str) -> tuple[str, Any]:
    key, equals, text = word.partition("=")
    if not (equals and key.isidentifier()):
        raise ValueError(f"write a bot's argument as NAME=VALUE, not {quote(word)}")
    try:
        return key, json.loads(
            {"True": "true", "False": "false", "None": "null"}.get(text, text), parse_constant=str
        )
    except (ValueError, RecursionError):
        return key, text


def _option(word: str) -> tuple[str, Any]:
    key, _, text = word.partition("=")
    if not key.startswith(TUNE):
        _checks.choice("option", key, _OPTIONS)
    if not text:
        raise ValueError(f"write the option {key} as {key}=VALUE")
    if key in ("network", "name"):
        return key, text
    try:
        number = int(text) if key in _LARGEST else float(text)
    except ValueError:
        kind = "a whole number" if key in _LARGEST else "a number"
        raise ValueError(f"{key} must be {kind}, not {quote(text)}") from None
    if key in _LARGEST:
        return key, _checks.integer(key, number, 1, _LARGEST[key])
    if key == "level":
        return key, check_level(number)
    if not math.isfinite(number):
        raise ValueError(f"{key} must be finite")
    return key, _checks.seconds(key, number) if key in LIMITS else number
