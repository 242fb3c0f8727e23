"""Loads the functions that users name on the command line."""

import functools
import importlib.util
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any


@functools.cache
def load_plugin(target: str) -> Callable[..., Any]:
    """The function `FILE.py:NAME` or `MODULE:NAME`."""
    place, _, name = target.rpartition(":")
    if not place:
        raise LookupError("write it as FILE.py:NAME or MODULE:NAME")
    if place.endswith(".py"):
        sys.path.insert(0, str(Path(place).resolve().parent))
        spec = importlib.util.spec_from_file_location("__bot__", place)
        assert spec and spec.loader
        module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
    else:
        module = importlib.import_module(place)
    function: Callable[..., Any] | None = getattr(module, name, None)
    if not callable(function):
        raise LookupError(f"{place} has no function {name}")
    return function


def describe_fault(error: Exception) -> str:
    """An error that a user's code raised, with its place unless that is in ours."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    ours = frame.filename == __file__ or frame.filename.startswith("<")
    place = "" if ours else f" ({Path(frame.filename).name}, line {frame.lineno})"
    return f"{type(error).__name__}: {error}{place}"


class Plugin:
    """A user's function that each process loads for itself. Its errors become ValueError."""

    def __init__(self, target: str) -> None:
        self.target = target

    def __call__(self, *arguments: Any) -> Any:
        try:
            return load_plugin(self.target)(*arguments)
        except Exception as error:
            raise ValueError(f"{self.target}: {describe_fault(error)}") from None
