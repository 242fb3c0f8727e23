"""What the players have agreed on beyond the rules: clocks, and whether help is allowed."""

import dataclasses
import time

from blokus_fast import _checks
from blokus_fast.records import Game

_PROPERTY = "BFTERMS"
_VERSION = "1"


@dataclasses.dataclass
class Terms:
    """Kept in the record; docs/records.md has the format."""

    help_allowed: bool = True
    """Whether hints, undo and study may be used before the game is over."""
    rated: str = ""
    """The seats, if it has been a fair game against our levels from the start, without help."""
    left: list[float] = dataclasses.field(default_factory=list)
    """Each player's seconds when the clock last changed hands; empty without clocks."""
    increment: float = 0.0
    running: int | None = None
    """The player whose clock runs."""
    _since: float = 0.0

    def seconds(self) -> list[float]:
        """Each player's seconds now."""
        used = time.monotonic() - self._since
        return [max(s - used, 0) if i == self.running else s for i, s in enumerate(self.left)]

    def run_clock(self, player: int | None, *, moved: bool = False) -> None:
        """Charge the running clock, with the increment if its player has moved, and start one."""
        self.left = self.seconds()
        if moved and self.running is not None:
            self.left[self.running] += self.increment
        self.running, self._since = player if self.left else None, time.monotonic()

    def write(self, game: Game) -> None:
        """Put the terms in a game, unless they are the usual ones."""
        entries = ["help=no"] * (not self.help_allowed) + [f"rated={self.rated}"] * bool(self.rated)
        if self.left:
            entries.append(f"left={','.join(f'{seconds:.1f}' for seconds in self.seconds())}")
            entries.append(f"increment={self.increment:g}")
        game.root.properties.pop(_PROPERTY, None)
        if entries:
            game.root.properties[_PROPERTY] = [_VERSION, *entries]

    @staticmethod
    def read(game: Game) -> "Terms":
        """A game's terms. Damaged clocks count as none, so that the moves still open."""
        version, *values = game.root.properties.get(_PROPERTY) or [""]
        entries = dict(value.partition("=")[::2] for value in values if version == _VERSION)
        terms = Terms(entries.get("help") != "no", entries.get("rated", ""))
        try:
            words = [entries.get("increment", ""), *entries.get("left", "").split(",")]
            increment, *left = (_checks.seconds("time", float(w), allow_zero=True) for w in words)
        except ValueError:
            return terms
        if len(left) == len(game.players):
            terms.left, terms.increment = left, increment
        return terms
