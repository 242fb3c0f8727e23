"""The syntax of the Smart Game Format, with no knowledge of Blokus. Nothing here recurses."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Collection, Sequence
from typing import Protocol, Self, TypeVar

from blokus_fast import _checks
from blokus_fast._safe_text import plain_lines, quote

MAX_NODES = 1_000_000
MAX_NESTING = 10_000

Properties = dict[str, list[str]]

# Possessive quantifiers keep every pattern linear.
_INSIDE = r"(?:[^\\\]]++|\\.?)*+"
_VALUE = re.compile(rf"\[{_INSIDE}\]?", re.DOTALL)
_HEAD = re.compile(rf"\(\s*+;(?:[\sA-Za-z0-9]++|\[{_INSIDE}\]?)*+", re.DOTALL)
_OPENING = re.compile(r"\(\s*+(?:;|\Z|GM\[)")
_TOKEN = re.compile(
    rf"\s*+(?:(?P<name>[A-Za-z0-9]++)|\[(?P<value>{_INSIDE})\]|(?P<mark>.)|(?P<end>))", re.DOTALL
)
_SPECIAL = re.compile(r"[\\\]\r]")
_ESCAPE = re.compile(r"\\\n|\\(.)", re.DOTALL)
_NAME = re.compile(r"[A-Z0-9]+")


class Node(Protocol):
    """What this module needs of a tree."""

    properties: Properties

    @property
    def variations(self) -> Sequence[Self]: ...


_N = TypeVar("_N")


class _Composed(str):
    """A value with an escaped colon, which matters to whoever splits it at the plain ones."""

    __slots__ = ("raw",)
    raw: str


def line_at(text: str, offset: int) -> int:
    """The number of the line that holds `offset`."""
    return text.count("\n", 0, offset) + 1


def check_nodes(text: str) -> None:
    """Refuse text with too many nodes, before any is built."""
    if text.count(";") > MAX_NODES and _VALUE.sub("", text).count(";") > MAX_NODES:
        raise ValueError(f"the record has more nodes than the limit of {MAX_NODES:,}")


def find_tree(text: str, offset: int) -> int | None:
    """Where the next tree starts, passing over other text.

    After the first tree, only one that names its game counts: the rest of a longer file that
    was overwritten holds variations, which look like trees too.
    """
    for head in _HEAD.finditer(text, offset):
        names = _VALUE.sub(" [ ", head[0][1:].replace(";", " ", 1)).upper().split()
        if "[" in names and (offset == 0 or "GM" in names):
            return head.start()
    # Parsing a first tree that has no properties says what is wrong with it.
    bare = None if offset else _OPENING.search(text)
    return bare.start() if bare else None


def parse_tree(
    text: str,
    offset: int,
    add_node: Callable[[_N | None, Properties, int], _N],
    single: Collection[str],
) -> int:
    """Call `add_node(parent, properties, offset)` for each node, and return where the tree ends.

    A property given twice in a node has its values joined, unless it is one of `single`.
    """
    branches: list[_N | None] = []
    node: _N | None = None
    properties: Properties = {}
    name = ""
    previous = ""  # One of "(", ")", ";", "name" and "value".
    for token in _TOKEN.finditer(text, offset):
        group = token.lastgroup or "end"
        word = token[group]
        kind = word if group == "mark" else group
        problem = None
        if kind == "value" and previous in ("name", "value"):
            properties[name].append(_unescape(word) if "\\" in word else word)
        elif kind == "[":
            problem = "the file is cut short: it ends inside a value"
        elif kind == "end":
            problem = "the file is cut short: it ends before the closing bracket"
        elif previous == "name":
            problem = f"the property {quote(name)} has no value in square brackets"
        elif kind == "name" and previous in (";", "value"):
            name = word if word.isupper() else _modern_name(word)
            if name in properties and name in single:
                problem = f"a node holds {name} twice: is a ';' missing?"
            properties.setdefault(name, [])
        elif kind == ";" and previous != ")":
            properties = {}
            node = add_node(node, properties, token.end())
        elif kind == "(" and previous != "(":
            branches.append(node)
            if len(branches) > MAX_NESTING:
                problem = f"variations are nested deeper than the limit of {MAX_NESTING:,}"
        elif kind == ")" and previous != "(":
            node = branches.pop()
            if not branches:
                return token.end()
        else:
            problem = f"unexpected {quote(token[0].lstrip())}"
        if problem:
            place = token.start() if kind == "end" else token.start(group)
            raise ValueError(f"line {line_at(text, place)}: {problem}")
        previous = kind
    raise AssertionError("the end of the text is a token")


def write_tree(root: Node) -> str:
    """A tree as text, one node a line. A played game is written after every move."""
    lines: list[str] = []
    pending: list[Node | str] = [")", root, "("]
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            lines.append(item)
            continue
        lines.append(";" + "".join(itertools.starmap(_write_property, item.properties.items())))
        if len(item.variations) == 1:
            pending += item.variations
        else:
            for child in reversed(item.variations):
                pending += [")", child, "("]
    return "\n".join(lines) + "\n"


def _write_property(name: str, values: list[str]) -> str:
    if not (isinstance(name, str) and _NAME.fullmatch(name)):
        name = _checks.instance("a property's name", name, str)
        raise ValueError(f"the property name {quote(name)} is not all capitals and digits")
    if not (isinstance(values, list) and values):
        _checks.instance(f"the property {name}", values, list)
        return ""
    plain = set(map(type, values)) == {str} and not _SPECIAL.search("".join(values))
    return f"{name}[{']['.join(values if plain else map(_escape, values))}]"


def _modern_name(word: str) -> str:
    # Before its fourth version, SGF allowed `Comment` for C.
    capitals = "".join(letter for letter in word if not letter.islower())
    return capitals if len(word) > 2 and capitals and capitals.isalpha() else word.upper()


def _unescape(raw: str) -> str:
    value = _ESCAPE.sub(r"\1", raw)
    if "\\:" not in raw:
        return value
    composed = _Composed(value)
    composed.raw = raw
    return composed


def _escape(value: str) -> str:
    if isinstance(value, _Composed):
        return value.raw
    text = plain_lines(_checks.instance("a property's value", value, str))
    return text.replace("\\", "\\\\").replace("]", "\\]")
