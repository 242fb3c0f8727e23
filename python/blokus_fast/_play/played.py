"""A played game: its events, and all that follows from them."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from blokus_fast import _checks
from blokus_fast._phrases import concession, verdict
from blokus_fast._play.events import By, Event, Kind
from blokus_fast._play.seats import ENGINE, Seat, fill_seats, parse_seats
from blokus_fast.board import Board
from blokus_fast.levels import Limits
from blokus_fast.records import Step, after_step, final_score, is_move

# Any other event, and any move that is not made by its seat, ends a game's claim to be rated.
_FAIR = {Kind.BEGIN, Kind.MOVE, Kind.RESIGN, Kind.FLAG, Kind.JOIN, Kind.UNSEAT, Kind.HELP}
_FAIR |= {Kind.TIME, Kind.PAUSE, Kind.RESUME}
_MOST_RATING = 10**5
_MOST_WINS = 10**6
_LATEST = 1e12


class Turn(NamedTuple):
    """A step of the game, the seat whose turn it was, who took it, and the board after it."""

    step: Step
    seat: int
    by: By
    board: Board


class PlayedGame:
    """Events are only appended, and none after the end. No attribute is set in any other way."""

    def __init__(self, start: Board, events: Iterable[Event]) -> None:
        """Raises ValueError if the events cannot have happened."""
        self.start = start
        self.events: list[Event] = []
        self.identity = ""
        """The same in every copy."""
        self.turns: list[Turn] = []
        self.undone: list[Turn] = []
        """What was taken back and may be redone, the next one last."""
        self.seats: tuple[Seat, ...] = ()
        self.limits = Limits()
        self.chosen_seats: tuple[Seat, ...] = ()
        """The same, before engines took over from any who gave up."""
        self.invited: set[int] = set()
        """The people's seats that the host keeps for guests."""
        self.joined: set[int] = set()
        """Those whose links have been used."""
        self.help_allowed = True
        self.seconds: list[float] = []
        """Each player's time at the last event; empty without clocks."""
        self.paused = False
        """Whether play has gone to a place that shows no clocks."""
        self.latest = 0.0
        """When the last event with a known time happened."""
        self.allowance = 0.0
        """The time on a clock at the start."""
        self.increment = 0.0
        self.each_turn = False
        """Whether every turn has the whole allowance."""
        self._tally: list[float] = []
        self._ratings: list[int] = []
        self._stated = ""  # A result that the board does not show.
        for event in events:
            self.append(event)
        if not self.events:
            raise ValueError("the game has no beginning")

    @property
    def board(self) -> Board:
        """Where the game stands. It must not be changed."""
        return self.turns[-1].board if self.turns else self.start

    @property
    def steps(self) -> list[Step]:
        """The way there."""
        return [turn.step for turn in self.turns]

    @property
    def over(self) -> bool:
        """Whether it has ended."""
        return bool(self._stated) or self.board.is_game_over()

    @property
    def result(self) -> str:
        """As a record states it; empty before the end."""
        return self._stated or (final_score(self.board) if self.over else "")

    @property
    def verdict(self) -> str:
        """How it ended; empty before the end."""
        if self._stated:
            return concession(self.board, self._stated)
        return verdict(self.board) if self.over else ""

    @property
    def people(self) -> list[int]:
        """The seats that no engine has."""
        return [player for player, seat in enumerate(self.seats) if seat.human]

    @property
    def guests(self) -> set[int]:
        """The people's seats that guests hold. The host holds the others."""
        return {seat for seat in self.invited | self.joined if self.seats[seat].human}

    @property
    def rated(self) -> bool:
        """Whether it counts for its one person's rating, as far as it has gone."""
        return bool(self._ratings)

    def scores(self) -> dict[int, float]:
        """In a finished game of one person, the score against each opponent, with a tie as half."""
        board, sides = self.board, self.board.info.sides
        totals = [self._stated[:1] == c for c in "BW"] if self._stated else board.side_scores()
        if not self.over or len(self.people) != 1 or len(totals) != sides:
            return {}
        (own,) = self.people
        rivals = (player for player in range(len(self.seats)) if (player - own) % sides)
        leads = {player: totals[own % sides] - totals[player % sides] for player in rivals}
        return {player: (lead > 0) + (lead == 0) / 2 for player, lead in leads.items()}

    def tally(self) -> list[float]:
        """Each seat's wins in the series so far. Sides that tie share the win."""
        won, sides = winners(self.board, self.result), self.start.info.sides
        share = 1 / (len({player % sides for player in won}) or 1)
        before = self._tally or [0.0] * len(self.seats)
        return [wins + share * (player in won) for player, wins in enumerate(before)]

    def rated_scores(self) -> list[tuple[int, float]]:
        """If it is rated, the same with the rating that each opponent had at the time."""
        return [(self._ratings[p], score) for p, score in self.scores().items() if self.rated]

    def extends(self, other: "PlayedGame") -> bool:
        """Whether it is the other game, as it is or at a later time."""
        return self.events[: len(other.events)] == other.events

    def append(self, event: Event) -> None:
        """Let something happen. Raises ValueError if it cannot."""
        if (event.kind is Kind.BEGIN) == bool(self.events):
            raise ValueError("a game begins once")
        if self.events and self.over and event.kind is not Kind.SPLIT:
            raise ValueError("the game is over")
        mover, fields = self.board.player, event.fields
        try:
            used = _checks.seconds("used", float(fields.get("used", 0)), allow_zero=True)
            latest = _checks.number("at", float(fields.get("at", self.latest)), 0, _LATEST)
            self._apply(event)
        except KeyError as error:
            raise ValueError(f"the event lacks {error}") from None
        if self.seconds and "used" in fields:
            gain = self.increment if event.kind is Kind.MOVE else 0
            self.seconds[mover] = max(self.seconds[mover] - used, 0) + gain
        if self.each_turn and event.kind in (Kind.MOVE, Kind.SKIP, Kind.BACK, Kind.FLAG):
            self.seconds = [self.allowance] * len(self.seconds)
        if self.seconds and event.kind is Kind.FLAG:
            self.seconds[self._seat(event)] = 0
        if event.kind not in _FAIR:
            self._ratings = []
        if event.kind is not Kind.SPLIT:
            self.latest = latest
        self.events.append(event)

    def adopt(self, steps: Sequence[Step]) -> None:
        """Come to a line that was made elsewhere, by taking back and moving."""
        pairs = zip(self.steps, steps, strict=False)
        shared = next((i for i, (a, b) in enumerate(pairs) if a != b), len(self.turns))
        if (shared := min(shared, len(steps))) < len(self.turns):
            self.append(Event.make(Kind.BACK, By.RECORD, timed=False, to=shared))
        for step in steps[shared:]:
            if not self.over:
                self.append(Event.make(kind_of(step), By.RECORD, step, timed=False))

    def _apply(self, event: Event) -> None:
        fields, by = event.fields, event.by
        match event.kind:
            case Kind.BEGIN:
                self._begin(event)
            case Kind.MOVE | Kind.SKIP | Kind.SETUP:
                self._take(event.step, by)
            case Kind.BACK:
                kept = _checks.integer("to", int(fields["to"]), 0, len(self.turns))
                self.undone += reversed(self.turns[kept:])
                del self.turns[kept:]
            case Kind.RESIGN | Kind.FLAG:
                self._concede(self._seat(event), "R" if event.kind is Kind.RESIGN else "T")
            case Kind.RESULT:
                self._stated = fields["result"]
            case Kind.SEATS:
                self._seat_players(event)
            case Kind.INVITE:
                self.invited.add(self._seat(event))
            case Kind.JOIN:
                self.joined.add(self._seat(event))
            case Kind.UNSEAT:
                self.invited.discard(self._seat(event))
                self.joined.discard(self._seat(event))
            case Kind.HELP:
                self.help_allowed = fields["allowed"] != "no"
            case Kind.PAUSE | Kind.RESUME:
                self.paused = event.kind is Kind.PAUSE
            case Kind.SPLIT:
                self.identity = fields["id"]

    def _begin(self, event: Event) -> None:
        fields = event.fields
        self.identity, self.help_allowed = fields["id"], fields.get("help") != "no"
        self._seat_players(event)
        if "clock" in fields:
            words = [fields.get("increment", "0"), *fields["clock"].split(",")]
            times = [_checks.seconds("clock", float(word), allow_zero=True) for word in words]
            self.increment, *self.seconds = times
            self.allowance, self.each_turn = max(self.seconds), fields.get("each") == "turn"
        if "tally" in fields:
            words = fields["tally"].split(",")
            self._tally = [_checks.number("tally", float(w), 0, _MOST_WINS) for w in words]
        if "ratings" in fields:
            words = fields["ratings"].split(",")
            self._ratings = [_checks.integer("rating", int(w), 0, _MOST_RATING) for w in words]
        if {len(self.seconds), len(self._ratings), len(self._tally)} - {0, len(self.seats)}:
            raise ValueError("each seat needs a clock, a rating and a tally, if any has one")

    def _seat_players(self, event: Event) -> None:
        fields = event.fields
        seats = fill_seats(parse_seats(fields["seats"]), self.start.info)
        self.seats, self.limits = seats, read_limits(fields)
        self.chosen_seats = seats
        self.invited &= set(self.people)
        self.joined &= set(self.people)

    def _seat(self, event: Event) -> int:
        return _checks.integer("seat", int(event.fields["seat"]), 0, len(self.seats) - 1)

    def _take(self, step: Step, by: By) -> None:
        if not step:
            raise ValueError("the event does nothing on the board")
        seat = self.board.player
        self.turns.append(Turn(step, seat, by, after_step(self.board, step)))
        if self.undone and self.undone.pop().step != step:
            self.undone.clear()
        if by not in ((By.HOST, By.GUEST) if self.seats[seat].human else (By.ENGINE,)):
            self._ratings = []

    def _concede(self, seat: int, how: str) -> None:
        """With two sides that ends the game. With any other number, an engine plays on."""
        if self.start.info.sides == 2:
            self._stated = f"{'WB'[seat % 2]}+{how}"
        else:
            self.seats = (*self.seats[:seat], ENGINE, *self.seats[seat + 1 :])
            self._ratings = []


def winners(board: Board, result: str) -> list[int]:
    """The players who have won or tied for the win, on the board or else by a stated result."""
    info, sides = board.info, board.winners() if board.is_game_over() else []
    if not board.is_game_over() and info.sides == 2 and result[:2].upper() in ("B+", "W+"):
        sides = ["BW".index(result[0].upper())]
    return [player for player in range(info.players) if player % info.sides in sides]


def kind_of(step: Step) -> Kind:
    """The kind of event that takes a step."""
    return Kind.MOVE if is_move(step) else Kind.SKIP if step[0][0] == "PL" else Kind.SETUP


def new_identity() -> str:
    """A name that no other game has."""
    return os.urandom(8).hex()


def seating(seats: Sequence[Seat], limits: Limits) -> dict[str, Any]:
    """The fields that say who plays, and how hard the engines think."""
    return {"seats": ",".join(map(str, seats)), **limits._asdict()}


def read_limits(fields: Mapping[str, str]) -> Limits:
    """The limits among those fields."""
    time = float(fields["time"]) if "time" in fields else None
    nodes = int(fields["nodes"]) if "nodes" in fields else None
    level = float(fields["level"]) if "level" in fields else None
    return Limits(time, nodes, level).checked()
