"""The result of a review, and the forms that it is written in."""

from dataclasses import dataclass

from blokus_fast import _shapes
from blokus_fast.board import position_json
from blokus_fast.records import Game
from blokus_fast.reviews._annotations import annotate
from blokus_fast.reviews._findings import Findings
from blokus_fast.reviews._page import page
from blokus_fast.reviews._table import table


@dataclass(frozen=True, repr=False)
class Review(Findings):
    """A verdict on every move of a game's main line."""

    def to_text(self, *, ansi: bool = False) -> str:
        """A table of the moves, a graph of the win chances and the key moves, for a terminal."""
        return table(self, ansi)

    def to_json(self) -> _shapes.Review:
        """The final position, the moves and the numbers of the key moves, as plain values."""
        return {
            "version": 1,
            **position_json(self.game.board()),
            "players": list(self.game.players),
            "moves": [move.to_json() for move in self.moves],
            "key_moves": [move.number for move in self.key_moves],
            "for_players": list(self.players),
            "setbacks": [move.number for move in self.setbacks],
            "summaries": [summary.to_json() for summary in self.summaries],
        }

    def to_game(self) -> Game:
        """The game with a comment on every move, and marks and better lines on the errors."""
        return annotate(self)

    def to_html(self) -> str:
        """A web page that needs no other file, with the board, graphs and keys to step through."""
        return page(self, self.to_json())

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return (
            f"<Review of {len(self.moves)} moves, key moves {[m.number for m in self.key_moves]}>"
        )
