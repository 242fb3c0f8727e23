"""Short hashes of users' files and code, which show whether they have changed since a run began."""

import ast
import contextlib
import functools
import hashlib
import json
import sys
from collections.abc import Callable, Iterator
from importlib.machinery import PathFinder
from pathlib import Path
from types import CodeType

_INSTALLED = ("site-packages", "dist-packages")
_PLAIN = (bool, int, float, str, type(None))


def digest(data: bytes) -> str:
    """The fingerprint of some bytes."""
    return hashlib.sha256(data).hexdigest()[:16]


def file_digest(path: str | Path) -> str | None:
    """The fingerprint of a file; None if that is no readable file."""
    with contextlib.suppress(OSError, ValueError):
        if Path(path).is_file():
            with Path(path).open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()[:16]
    return None


def plugin_digests(target: str) -> dict[str, str]:
    """Those of the files of `FILE.py:NAME` or `MODULE:NAME`, and of what it imports beside them."""
    place = target.rpartition(":")[0]
    if place.endswith(".py"):
        folder, pending = Path(place).parent, [Path(place)]
    else:
        top = place.partition(".")[0]
        spec = PathFinder.find_spec(top, [str(Path.cwd()), *sys.path]) if top else None
        home = spec and next(iter(spec.submodule_search_locations or ()), spec.origin)
        if not home:
            return {}
        folder = Path(home).parent
        pending = _sources(folder, top)
    found: dict[str, str] = {}
    for path in pending:
        name = path.relative_to(folder).as_posix()
        if name not in found and (own := file_digest(path)):
            found[name] = own
            for module in _imports(path) if folder.name not in _INSTALLED else ():
                pending += _sources(folder, module)
    return found


def code_digest(function: Callable[..., object]) -> str:
    """The fingerprint of a callable's own code, and of the plain arguments bound to it."""
    bound: list[object] = []
    while isinstance(function, functools.partial):
        bound += [*function.args, *(part for pair in function.keywords.items() for part in pair)]
        function = function.func
    code = getattr(function, "__code__", None) or getattr(type(function).__call__, "__code__", None)
    return digest(json.dumps([_facts(code), [a for a in bound if type(a) in _PLAIN]]).encode())


def _facts(value: object) -> object:
    if isinstance(value, CodeType):
        return value.co_code.hex(), value.co_names, list(map(_facts, value.co_consts))
    return sorted(map(ascii, value)) if isinstance(value, frozenset) else ascii(value)


def _sources(folder: Path, module: str) -> list[Path]:
    inside = (folder / module).rglob("*.py") if module != "blokus_fast" else ()
    return [folder / f"{module}.py", *sorted(inside)]


def _imports(path: Path) -> Iterator[str]:
    with contextlib.suppress(OSError, SyntaxError, ValueError):  # Loading it says what is wrong.
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                yield node.module.partition(".")[0]
