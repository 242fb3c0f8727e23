"""Argument checks for the public API, so that bad values never reach C++."""

import math
import numbers
import operator
import os
from collections.abc import Collection
from typing import Any, TypeVar

from blokus_fast._safe_text import quote

_T = TypeVar("_T")


def integer(name: str, value: Any, low: int, high: int) -> int:
    """`value` as an int from `low` to `high` inclusive."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None
    if not low <= number <= high:
        shown = f", not {number}" if number.bit_length() < 100 else ""
        raise ValueError(f"{name} must be from {low} to {high}{shown}")
    return int(number)


def seconds(name: str, value: Any, *, allow_zero: bool = False) -> float:
    """`value` as a finite duration."""
    if not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number of seconds, not {type(value).__name__}")
    try:
        number = float(value)
    except OverflowError:
        number = math.inf
    if not math.isfinite(number) or number < 0 or (number == 0 and not allow_zero):
        raise ValueError(f"{name} must be a positive, finite number of seconds, not {number}")
    return number


def number(name: str, value: Any, low: float, high: float) -> float:
    """`value` as a float from `low` to `high` inclusive."""
    if not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    if value < low or not value <= high:
        raise ValueError(f"{name} must be from {low:g} to {high:g}")
    return float(value)


def seed(value: Any) -> int:
    """A 64-bit seed from any integer; None draws a fresh one."""
    if value is None:
        return int.from_bytes(os.urandom(8))
    try:
        return int(operator.index(value)) % 2**64
    except TypeError:
        raise TypeError(f"seed must be an integer or None, not {type(value).__name__}") from None


def instance(name: str, value: object, kind: type[_T]) -> _T:
    """`value`, which must be a `kind`."""
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be a {kind.__name__}, not {type(value).__name__}")
    return value


def choice(name: str, value: object, choices: Collection[str]) -> str:
    """`value`, which must be one of `choices`."""
    text = instance(name, value, str)
    if text not in choices:
        raise ValueError(f"unknown {name} {quote(text)}: choose from {', '.join(choices)}")
    return text
