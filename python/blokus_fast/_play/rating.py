"""The user's rating in each variant, worked out from the saved games."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from blokus_fast import _shapes
from blokus_fast._elo import Belief, Pairing, likeliest
from blokus_fast._phrases import count
from blokus_fast._play.library import SavedGame, find_copy, owning_profile, saved_games
from blokus_fast.levels import level_ratings

_NEWCOMERS_LEVEL = 2
# About that level. They are fixed, so that measuring the levels again changes nobody's rating.
_FIRST_RATINGS = {
    "classic": 980,
    "duo": 1050,
    "junior": 940,
    "two-player": 1040,
    "teams": 1070,
    "three-player": 1010,
}
_FIRST_DEVIATION = 600.0
_DRIFT = 12.0  # How much a player may change from one game to the next.


class Rating(NamedTuple):
    """A rating on the scale of the levels."""

    variant: str
    value: float
    deviation: float
    history: list[float]
    """The value after each rated game."""

    @property
    def level(self) -> float:
        """The level that gives the most even game."""
        ratings = level_ratings(self.variant)
        return min(ratings, key=lambda n: abs(ratings[n] - self.value), default=_NEWCOMERS_LEVEL)

    def __str__(self) -> str:
        if not self.history:
            return f"No rated games yet; level {self.level} is a good start."
        figures = (
            f"{self.value:.0f} ±{2 * self.deviation:.0f} after {count(len(self.history), 'game')}"
        )
        return f"Rated {figures}; level {self.level} gives an even game."

    def to_json(self) -> _shapes.Rating:
        """The fields as plain values."""
        return {
            "variant": self.variant,
            "rating": round(self.value),
            "deviation": round(self.deviation),
            "history": list(map(round, self.history)),
            "level": self.level,
            "text": str(self),
        }


def rating_in(variant: str, games: Iterable[SavedGame]) -> Rating:
    """The rating from the rated ones of these games, in the order in which they ended."""
    own = sorted((g for g in games if g.variant == variant and g.rated), key=SavedGame.order)
    return rate(variant, [game.rated for game in own])


class RatingChange(NamedTuple):
    """What one game did to its player's rating."""

    before: Rating
    after: Rating

    def __str__(self) -> str:
        old, new = round(self.before.value), round(self.after.value)
        return f"Your {self.after.variant} rating goes from {old} to {new} ({new - old:+d})."


def rating_change(identity: str) -> RatingChange | None:
    """That of a played game in the library; None unless it is over, and rated."""
    game = find_copy(identity) if identity else None
    if not (game and game.rated):
        return None
    earlier = [g for g in saved_games(owning_profile(game.owner)) if g.order() < game.order()]
    return RatingChange(*(rating_in(game.variant, games) for games in (earlier, [*earlier, game])))


def usual_level(variant: str, games: Sequence[SavedGame]) -> float:
    """The level that the user last chose in a variant, or else the one suggested."""
    own = (game for game in games if game.variant == variant and game.humans)
    last = next((level for game in own for level in game.levels if level is not None), None)
    return rating_in(variant, games).level if last is None else last


def rate(variant: str, games: Iterable[Sequence[tuple[int, float]]]) -> Rating:
    """The rating after some games, each with every opponent's rating and the score against it."""
    own, history = Belief(_FIRST_RATINGS.get(variant, 0), _FIRST_DEVIATION**2), []
    for game in games:
        beliefs = [Belief(own.rating, own.variance + _DRIFT**2), *(Belief(r, 0) for r, _ in game)]
        # The results of one game rise and fall together, so three are worth less than three games.
        pairings = [Pairing(0, n, score, len(game) ** -0.5) for n, (_, score) in enumerate(game, 1)]
        ratings, covariance = likeliest(beliefs, pairings)
        own = Belief(ratings[0], covariance[0][0])
        history.append(own.rating)
    return Rating(variant, own.rating, math.sqrt(own.variance), history)
