"""The result of a review."""

from dataclasses import dataclass
from typing import Any

from blokus_fast._words.summary import position_json
from blokus_fast.records import Game
from blokus_fast.reviews._annotations import annotate
from blokus_fast.reviews._page import page
from blokus_fast.reviews._players import PlayerSummary, label, summarise
from blokus_fast.reviews._table import table
from blokus_fast.reviews._verdict import ReviewedMove
from blokus_fast.reviews._wording import SIGNS

_KEY_MOVES = 5
_LEAST_TURNING_FALL = 0.03


def weight(move: ReviewedMove) -> tuple[float, float]:
    """Ranks errors: by the win chance lost, and in a decided game by the cost."""
    return move.fall if move.fall >= _LEAST_TURNING_FALL else 0.0, move.cost


@dataclass(frozen=True, repr=False)
class Review:
    """A verdict on every move of a game's main line."""

    game: Game
    """A copy of the game that was reviewed."""
    moves: tuple[ReviewedMove, ...]
    for_players: tuple[int, ...] | None = None
    """The players whose key moves it finds; None for all."""

    @property
    def key_moves(self) -> list[ReviewedMove]:
        """Up to five errors of those players: turning points first, and then losses of points."""
        errors = [m for m in self.moves if m.verdict in SIGNS and m.player in self._players()]
        return sorted(errors, key=weight, reverse=True)[:_KEY_MOVES]

    @property
    def setbacks(self) -> list[ReviewedMove]:
        """The moves of other players that cost those players much of their win chance."""
        sides = {move.side for move in self.moves if move.player in self._players()}
        return [m for m in self.moves if m.side not in sides and sides & set(m.harmed)]

    @property
    def summaries(self) -> list[PlayerSummary]:
        """One for every player of the game."""
        players = range(len(self.game.players))
        return [summarise(label(self.game, p), [(self.moves, p)]) for p in players]

    def to_text(self, *, ansi: bool = False) -> str:
        """A table of the moves, a graph of the win chances and the key moves, for a terminal."""
        return table(self, ansi)

    def to_json(self) -> dict[str, Any]:
        """The final position, the moves and the numbers of the key moves, as plain values."""
        return {
            "version": 1,
            **position_json(self.game.board()),
            "players": list(self.game.players),
            "moves": [move.to_json() for move in self.moves],
            "key_moves": [move.number for move in self.key_moves],
            "for_players": list(self._players()),
            "setbacks": [move.number for move in self.setbacks],
            "summaries": [summary.to_json() for summary in self.summaries],
        }

    def to_game(self) -> Game:
        """The game with a comment on every move, and marks and better lines on the errors."""
        return annotate(self)

    def to_html(self) -> str:
        """A web page that needs no other file, with the board, graphs and keys to step through."""
        return page(self)

    def _players(self) -> tuple[int, ...]:
        return self.for_players or tuple(range(len(self.game.players)))

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return (
            f"<Review of {len(self.moves)} moves, key moves {[m.number for m in self.key_moves]}>"
        )
