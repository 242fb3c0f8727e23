"""What can happen in a game, and its text in a record.

The root property BFPLAY holds its version, 3, and then one value for each event. Events are only
appended. The main line, RE, the clocks and the rating follow from them.

    BFPLAY[3][begin by=host id=856c661c4c4601b6 seats=human,engine:2 ratings=0,1050 at=1798752093.8]
    [move B=e10,f10 by=host seat=0 at=1798752098.425]

Values are percent-encoded. `at` is Unix time, and `used` the seconds charged to the running clock.
Seats count from 0.

    begin                 `id`, which all copies share; the fields of `seats`; `help=no`; `clock`,
                          `increment`, `each=turn`; a series' `tally`; `ratings`, if it may be rated
    move, skip, setup     the node's own properties, with / between values
    back                  `to`, how many of those three still stand
    resign, flag          `seat`
    result                any other `result`
    seats                 `seats`, as for --players; `level`, `time`, `nodes`; `network=other`
    invite, join, unseat  the `seat` that a guest is offered, takes or loses
    help, aid             whether it is `allowed`; `what` was used
    time, pause, resume   none: the clock stops, or play leaves the page and returns
    split                 the `id` of a game that is now its own

If another program changes the main line, an unfinished game takes its moves `by=record`, and in a
finished one they become a variation. BFRETRY holds a retry in the same form. A BFPLAY that cannot
be read is kept as BFUNREAD. The rematches of NAME.blksgf are NAME.round-2.blksgf and so on.
"""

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
