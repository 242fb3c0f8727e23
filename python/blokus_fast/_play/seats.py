"""Who plays, and how hard the engines think."""

import re
from typing import NamedTuple

from blokus_fast._safe_text import quote
from blokus_fast.levels import DEFAULT_LEVEL, Limits, read_level
from blokus_fast.variants import Variant

_SEAT = re.compile(r"(?P<human>h|human)|(?:e|engine)(?::(?P<level>.+))?")


class Seat(NamedTuple):
    """One player: a human, or an engine that may have a level of its own."""

    human: bool
    level: float | None = None

    def __str__(self) -> str:
        if self.human:
            return "human"
        return "engine" if self.level is None else f"engine:{self.level}"

    def limits(self, common: Limits) -> Limits:
        """The bounds on this seat's searches."""
        if self.level is not None:
            return Limits(level=self.level)
        return common or Limits(level=DEFAULT_LEVEL)


HUMAN = Seat(human=True)
ENGINE = Seat(human=False)
NAMELESS = "Human"
"""What a record calls a person who gave no name."""


def record_name(seat: Seat, limits: Limits) -> str:
    """What a record calls a seat's player, if nobody has said."""
    if seat.human:
        return NAMELESS
    level = seat.limits(limits).level
    return "blokus-fast" if level is None else f"blokus-fast level {level}"


def short_name(name: str) -> str:
    """A record's name for a player, as lists show it."""
    return name.replace("blokus-fast level", "level")


def parse_seats(text: str) -> tuple[Seat, ...]:
    """The seats in a list such as `human,engine:3`.

    >>> [str(seat) for seat in parse_seats("H, engine:3.5")]
    ['human', 'engine:3.5']
    """
    seats = []
    for word in text.lower().replace(",", " ").split() or [""]:
        if not (match := _SEAT.fullmatch(word)):
            raise ValueError(f"{quote(word)} is not human, engine or engine:LEVEL (0 to 9)")
        level = None if match["level"] is None else read_level(match["level"])
        seats.append(Seat(bool(match["human"]), level))
    return tuple(seats)


def fill_seats(seats: tuple[Seat, ...], variant: Variant) -> tuple[Seat, ...]:
    """A seat for every player of the variant; a lone seat stands for all of them."""
    if len(seats) == 1:
        return seats * variant.players
    if len(seats) != variant.players:
        players = "1 player" if variant.players == 1 else f"{variant.players} players"
        raise ValueError(f"{variant.name} has {players}, but --players names {len(seats)}")
    return seats


def default_seats(variant: Variant, human: int = 0) -> tuple[Seat, ...]:
    """One human against engines."""
    return tuple(HUMAN if player == human else ENGINE for player in range(variant.players))
