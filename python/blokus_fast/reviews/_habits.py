"""What goes wrong again and again."""

from collections.abc import Iterable

from blokus_fast import _checks
from blokus_fast.reviews._players import PlayerSummary, label, summarise
from blokus_fast.reviews._review import Review
from blokus_fast.reviews._verdict import ReviewedMove


def habits(reviews: Iterable[Review]) -> list[PlayerSummary]:
    """A summary over all the games for each name that they were reviewed for, the busiest first."""
    games: dict[str, list[tuple[tuple[ReviewedMove, ...], int]]] = {}
    for review in reviews:
        game = _checks.instance("each review", review, Review).game
        for player in review.for_players or range(len(game.players)):
            games.setdefault(label(game, player), []).append((review.moves, player))
    return sorted((summarise(*entry) for entry in games.items()), key=lambda s: -s.moves)
