"""Who sits where in a new game: a rated game, a rematch, or any game with another opener."""

import glob
import re
from typing import NamedTuple

from blokus_fast._play.controller import Controller
from blokus_fast._play.folders import games_folder
from blokus_fast._play.library import owning_profile, saved_games
from blokus_fast._play.opening import Terms
from blokus_fast._play.profiles import Profile, owner_of
from blokus_fast._play.rating import rating_in
from blokus_fast._play.record import Record
from blokus_fast._play.roles import Action, Role, holder
from blokus_fast._play.seats import HUMAN, Seat
from blokus_fast.levels import Limits, level_ratings
from blokus_fast.records import Game
from blokus_fast.variants import VARIANTS

_LATER_ROUND = re.compile(r"(?P<first>.+)\.round-(?P<number>[2-9]|[1-9][0-9]{1,5})", re.DOTALL)


class Plan(NamedTuple):
    """The arguments of `open_game` that describe a new game."""

    seats: tuple[Seat, ...]
    names: tuple[str, ...]
    terms: Terms
    profile: Profile
    limits: Limits | None = None

    def opened_by(self, first: int) -> "Plan":
        """The same players in the same order, with that one in the first seat."""
        count, terms = len(self.seats), self.terms
        return self._replace(
            seats=self.seats[first:] + self.seats[:first],
            names=self.names[first:] + self.names[:first],
            terms=terms._replace(
                invited=frozenset((seat - first) % count for seat in terms.invited),
                joined=frozenset((seat - first) % count for seat in terms.joined),
                tally=terms.tally[first:] + terms.tally[:first],
            ),
        )


def rated_plan(variant: str, profile: Profile) -> Plan:
    """A game without aids against the level that should be even. The seats take turns to open."""
    if not level_ratings(variant):
        raise ValueError(f"{variant} has no ratings")
    rating, count = rating_in(variant, saved_games(profile)), VARIANTS[variant].players
    seats = (HUMAN, *[Seat(False, rating.level)] * (count - 1))
    plan = Plan(seats, ("",) * count, Terms(help_allowed=False), profile)
    return plan.opened_by(len(rating.history) % count)


def rematch(finished: Controller, role: Role) -> tuple[Game, Plan]:
    """The next game on the same terms, which the second player opens."""
    finished.require(role, Action.REMATCH)
    record = Record(finished.record())
    if not (played := record.played):
        raise ValueError("only a game that was played here has a rematch")
    terms = Terms(
        played.help_allowed,
        played.allowance or None,
        played.increment,
        played.each_turn,
        frozenset(played.invited),
        frozenset(played.joined),
        tuple(played.tally()),
    )
    names, owner = tuple(record.game.players), owning_profile(owner_of(record.game))
    plan, rules = Plan(played.chosen_seats, names, terms, owner, played.limits), played.start
    game = Game(rules.variant, scoring=rules.scoring, start=rules.start)
    return game, plan.opened_by(1 % len(names))


class Round(NamedTuple):
    """One of a series of games joined by rematches. Its file's name says which.

    >>> Round.of("evening.round-3"), Round("evening", 1).name
    (Round(series='evening', number=3), 'evening')
    """

    series: str
    number: int

    @staticmethod
    def of(name: str) -> "Round":
        """The round of a file's name without its ending."""
        match = _LATER_ROUND.fullmatch(name)
        return Round(match["first"], int(match["number"])) if match else Round(name, 1)

    @property
    def name(self) -> str:
        """Its file's name without the ending."""
        return self.series if self.number == 1 else f"{self.series}.round-{self.number}"

    def latest(self) -> "Round":
        """The last of the series that the library has, or else this one."""
        files = games_folder().glob(f"{glob.escape(self.series)}.round-*.blksgf")
        return max([self, *(r for f in files if (r := Round.of(f.stem)).series == self.series)])

    def seated(self, role: Role, players: int) -> Role:
        """The role here of whoever had `role` in the first round."""
        if role.seat is None or role.seat >= players:
            return role
        return holder((role.seat - self.number + 1) % players)
