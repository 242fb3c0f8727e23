"""The result of a review."""

from dataclasses import dataclass
from typing import Any

from blokus_fast._words.summary import position_json
from blokus_fast.records import Game
from blokus_fast.reviews._annotations import annotate
from blokus_fast.reviews._page import page
from blokus_fast.reviews._table import table
from blokus_fast.reviews._verdict import ReviewedMove
from blokus_fast.reviews._wording import SIGNS

_KEY_MOVES = 5


@dataclass(frozen=True, repr=False)
class Review:
    """A verdict on every move of a game's main line."""

    game: Game
    """A copy of the game that was reviewed."""
    moves: tuple[ReviewedMove, ...]

    @property
    def key_moves(self) -> list[ReviewedMove]:
        """The moves that decided the game: up to five errors, the costliest first."""
        errors = [move for move in self.moves if move.verdict in SIGNS]
        return sorted(errors, key=lambda move: -move.cost)[:_KEY_MOVES]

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
        }

    def to_game(self) -> Game:
        """The game with a comment on every move, and marks and better lines on the errors."""
        return annotate(self)

    def to_html(self) -> str:
        """A web page that needs no other file, with the board, graphs and keys to step through."""
        return page(self)

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return (
            f"<Review of {len(self.moves)} moves, key moves {[m.number for m in self.key_moves]}>"
        )
