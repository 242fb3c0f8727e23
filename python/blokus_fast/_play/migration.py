"""Turns versions 1 and 2 of BFPLAY, with BFTERMS, into events.

They had `seats`, the limits, and where play stood, as a `depth` or a `path` of child numbers.
BFTERMS had `help`, `rated`, `left` and `increment`.
"""

import contextlib
import hashlib
import sys
from pathlib import Path

from blokus_fast import _checks
from blokus_fast._play.events import By, Event, Kind
from blokus_fast._play.played import PlayedGame, kind_of, read_limits, seating
from blokus_fast._play.seats import Seat, fill_seats, parse_seats
from blokus_fast.records import PLAY_PROPERTY, Game, GameNode, origin_of, steps_to

VERSIONS = ("1", "2")
TERMS_PROPERTY = "BFTERMS"

# What levels 1 to 7 were rated while those versions were written.
_RATINGS = {
    "classic": (800, 980, 1220, 1450, 1630, 1750, 1900),
    "duo": (800, 1050, 1320, 1650, 1970, 2260, 2620),
    "junior": (800, 940, 1130, 1390, 1760, 2160, 2680),
    "two-player": (800, 1040, 1360, 1800, 2290, 2720, 3150),
    "teams": (800, 1070, 1400, 1850, 2350, 2720, 3120),
    "three-player": (800, 1010, 1240, 1470, 1640, 1860, 2120),
}
_TELLING_STEPS = 8  # Two shorter games may be alike by chance.


def migrate(game: Game) -> tuple[PlayedGame, PlayedGame | None]:
    """The played game, and any retry. The same record always gives the same events.

    Raises ValueError if the record does not say where play stood.
    """
    start, steps = game.root.board(), steps_to(game.end())
    entries, terms = _entries(game, PLAY_PROPERTY), _entries(game, TERMS_PROPERTY)
    seats, limits = _seats(game, entries.get("seats", "")), read_limits(entries)
    standing, identity = steps_to(_standing(game, entries)), _identity(game)
    begin = {"id": identity, **seating(seats, limits), "help": terms.get("help"), **_clock(game)}
    with contextlib.suppress(ValueError, LookupError):  # A later retry may have had other seats.
        rated = _seats(game, terms["rated"])
        ratings = (0 if s.human else _RATINGS[game.variant][int(s.level or 99) - 1] for s in rated)
        alike = [(s.human, s.limits(limits).level) for s in rated] == [
            (s.human, s.limits(limits).level) for s in seats
        ]
        begin |= {"ratings": ",".join(map(str, ratings))} | (
            {} if alike else seating(rated, limits)
        )
    played = PlayedGame(start, [Event.make(Kind.BEGIN, By.HOST, timed=False, **begin)])
    for step in steps:
        by = By.HOST if played.seats[played.board.player].human else By.ENGINE
        if not played.over:
            by = by if played.rated else By.RECORD
            played.append(Event.make(kind_of(step), by, step, timed=False))
    if game.result and not played.over:
        played.append(_ending(played, game.result))
    if not played.over:
        played.adopt(standing)
    elif standing != steps:
        fields = {"id": f"{identity}-retry", **seating(seats, limits)}
        retry = PlayedGame(start, [Event.make(Kind.BEGIN, By.HOST, timed=False, **fields)])
        retry.adopt(standing)
        return played, retry
    return played, None


def _entries(game: Game, name: str) -> dict[str, str]:
    return dict(value.partition("=")[::2] for value in game.root.properties.get(name, [])[1:])


def _seats(game: Game, text: str) -> tuple[Seat, ...]:
    return fill_seats(parse_seats(text), game.root.board().info)


def _standing(game: Game, entries: dict[str, str]) -> GameNode:
    if "path" in entries:
        node = game.root
        for index in entries["path"].split(","):
            last = len(node.variations) - 1
            node = node.variations[_checks.integer("path", int(index), 0, last)]
        return node
    line = [game.root, *game.mainline()]
    depth = _checks.integer("depth", int(entries.get("depth", len(line))), 0, sys.maxsize)
    return line[min(depth, len(line) - 1)]


def _identity(game: Game) -> str:
    """Those versions had none, so a game is known by what happened in it."""
    root, steps, origin = game.root.properties, steps_to(game.end()), origin_of(game)
    name = Path(origin.path).name if origin and len(steps) < _TELLING_STEPS else ""
    facts = (game.variant, root.get("DT"), root[PLAY_PROPERTY][1:2], steps, game.result, name)
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:16]


def _clock(game: Game) -> dict[str, str]:
    """Damaged clocks count as none, so that the game still opens."""
    terms = _entries(game, TERMS_PROPERTY)
    with contextlib.suppress(ValueError, LookupError):
        words = [terms["increment"], *terms["left"].split(",")]
        times = [_checks.seconds("time", float(word), allow_zero=True) for word in words]
        if len(times) == len(game.players) + 1:
            return {"clock": terms["left"], "increment": terms["increment"]}
    return {}


def _ending(played: PlayedGame, result: str) -> Event:
    if played.start.info.sides == 2 and result in ("B+R", "W+R", "B+T", "W+T"):
        losers = (seat for seat in played.people if seat % 2 == (result[0] == "B"))
        if (seat := next(losers, None)) is not None:
            kind, by = (Kind.RESIGN, By.HOST) if result[2] == "R" else (Kind.FLAG, By.CLOCK)
            return Event.make(kind, by, timed=False, seat=seat)
    return Event.make(Kind.RESULT, By.RECORD, timed=False, result=result)
