"""What a review found, before it is written in any form."""

from dataclasses import dataclass

from blokus_fast.records import Game
from blokus_fast.reviews._players import PlayerSummary, label, summarise
from blokus_fast.reviews._verdict import ReviewedMove
from blokus_fast.reviews._wording import SIGNS

_KEY_MOVES = 5
_LEAST_TURNING_FALL = 0.03


def weight(move: ReviewedMove) -> tuple[float, float]:
    """Ranks errors: by the win chance lost, and in a decided game by the cost."""
    return move.fall if move.fall >= _LEAST_TURNING_FALL else 0.0, move.cost


@dataclass(frozen=True, repr=False)
class Findings:
    """The verdicts, and what follows from them."""

    game: Game
    """A copy of the game that was reviewed."""
    moves: tuple[ReviewedMove, ...]
    for_players: tuple[int, ...] | None = None
    """The players whose key moves it finds; None for all."""

    @property
    def key_moves(self) -> list[ReviewedMove]:
        """Up to five errors of those players: turning points first, and then losses of points."""
        errors = [m for m in self.moves if m.verdict in SIGNS and m.player in self.players]
        return sorted(errors, key=weight, reverse=True)[:_KEY_MOVES]

    @property
    def setbacks(self) -> list[ReviewedMove]:
        """The moves of other players that cost those players much of their win chance."""
        sides = {move.side for move in self.moves if move.player in self.players}
        return [m for m in self.moves if m.side not in sides and sides & set(m.harmed)]

    @property
    def summaries(self) -> list[PlayerSummary]:
        """One for every player of the game."""
        players = range(len(self.game.players))
        return [summarise(label(self.game, p), [(self.moves, p)]) for p in players]

    @property
    def players(self) -> tuple[int, ...]:
        """The same as `for_players`, but never None."""
        return self.for_players or tuple(range(len(self.game.players)))
