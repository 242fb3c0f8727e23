"""What can happen in a game, and its text in a record. docs/records.md has the format."""

import enum
import time
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import quote, unquote

from blokus_fast.records import Step, step_of


class Kind(enum.StrEnum):
    """What happened."""

    BEGIN = enum.auto()
    MOVE = enum.auto()
    SKIP = enum.auto()
    SETUP = enum.auto()
    BACK = enum.auto()
    RESIGN = enum.auto()
    FLAG = enum.auto()
    RESULT = enum.auto()
    SEATS = enum.auto()
    INVITE = enum.auto()
    JOIN = enum.auto()
    UNSEAT = enum.auto()
    HELP = enum.auto()
    AID = enum.auto()
    TIME = enum.auto()
    PAUSE = enum.auto()
    RESUME = enum.auto()
    SPLIT = enum.auto()


class By(enum.StrEnum):
    """Who or what made it happen."""

    HOST = enum.auto()
    GUEST = enum.auto()
    ENGINE = enum.auto()
    CLOCK = enum.auto()
    RECORD = enum.auto()
    """It was in the record already, or another program has put it there."""


class Event(NamedTuple):
    """One thing that happened. Its text is kept as it was read, with fields that we do not know.

    >>> event = Event.make(Kind.AID, By.GUEST, timed=False, seat=1, what="a ] hint")
    >>> event.text, Event.parse(event.text).fields["what"]
    ('aid by=guest seat=1 what=a%20%5D%20hint', 'a ] hint')
    """

    text: str
    kind: Kind
    fields: Mapping[str, str]

    @staticmethod
    def parse(text: str) -> "Event":
        """Raises ValueError if it is of no known kind."""
        kind, *words = text.split()
        pairs = (word.partition("=") for word in words)
        return Event(text, Kind(kind), {name: unquote(value) for name, _, value in pairs})

    @staticmethod
    def make(
        kind: Kind, by: By, step: Step = (), *, timed: bool = True, **given: object
    ) -> "Event":
        """An event of now; without `timed`, of no known time. Fields of None are left out."""
        fields = {name: "/".join(values) for name, values in step} | {"by": by.value}
        fields |= {name: str(value) for name, value in given.items() if value is not None}
        fields |= {"at": f"{time.time():.3f}"} if timed else {}
        words = (f"{name}={quote(value, safe=',:/+')}" for name, value in fields.items())
        return Event(" ".join([kind, *words]), kind, fields)

    @property
    def by(self) -> By:
        """Who or what made it happen."""
        return By(self.fields["by"])

    @property
    def step(self) -> Step:
        """What it does to the board."""
        return step_of({name: text.split("/") for name, text in self.fields.items()})
