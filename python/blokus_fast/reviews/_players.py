"""Whom a review is for, and how each player did."""

import collections
import math
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from blokus_fast import _checks, _shapes
from blokus_fast._phrases import player_name, player_of
from blokus_fast._safe_text import printable, quote
from blokus_fast.records import Game, human_players
from blokus_fast.reviews._verdict import ReviewedMove
from blokus_fast.reviews._wording import SIGNS
from blokus_fast.variants import VARIANTS, Color

PlayerChoice = Color | str | Iterable[Color | str] | None
PHASES = ("opening", "middle", "ending")
_PIECES_BEFORE_PHASE = (0, 5, 12)
_HALVING_COST = 5.0  # A move that costs this much has an accuracy of 50%.


def choose_players(game: Game, choice: PlayerChoice) -> tuple[int, ...]:
    """The players with these colours or names. By default the humans, or else everyone."""
    info = VARIANTS[game.variant]
    everyone = tuple(range(info.players))
    if choice is None:
        return tuple(p for p in human_players(game.root.properties) if p in everyone) or everyone
    colors = {str(c): player_of(info, c) for c in info.colors if info.side_of[c] is not None}
    names = [name.strip().casefold() for name in game.players]
    found: set[int] = set()
    for given in [choice] if isinstance(choice, int | str) else choice:
        word = (
            given if isinstance(given, str) else str(Color(_checks.integer("player", given, 0, 3)))
        )
        key = word.strip().casefold()
        named = [colors[key]] if key in colors else [p for p in everyone if key and names[p] == key]
        if not named and key != "all":
            known = printable(
                ", ".join(dict.fromkeys([*colors, *filter(None, game.players), "all"]))
            )
            raise ValueError(f"no player is {quote(word)}: choose from {known[:300]}")
        found.update(named or everyone)
    return tuple(sorted(found)) or everyone


class PlayerSummary(NamedTuple):
    """How well one player played, in one game or several."""

    name: str
    moves: int
    accuracy: float
    """From 0 to 100: the mean over the moves that were not forced."""
    points_lost: dict[str, float]
    """The margin lost in each of the opening, the middle and the ending."""
    errors: dict[str, int]
    """How many moves had each verdict that is an error."""
    faults: dict[str, int]
    """How many errors had each kind of reason, the commonest first."""

    def to_json(self) -> _shapes.PlayerSummary:
        """The fields as plain values."""
        lost = {phase: round(points, 2) for phase, points in self.points_lost.items()}
        return {
            "name": self.name,
            "moves": self.moves,
            "accuracy": round(self.accuracy, 1),
            "points_lost": lost,
            "errors": self.errors,
            "faults": self.faults,
        }


def label(game: Game, player: int) -> str:
    """A player's name in the record, or else the colours."""
    return game.players[player] or player_name(VARIANTS[game.variant], player)


def summarise(name: str, games: Iterable[tuple[Sequence[ReviewedMove], int]]) -> PlayerSummary:
    """The summary of one player, given all the moves of each game and the player's number in it."""
    own, lost = [], dict.fromkeys(PHASES, 0.0)
    for moves, player in games:
        placed: collections.Counter[Color] = collections.Counter()
        for move in moves:
            phase = PHASES[sum(placed[move.color] >= n for n in _PIECES_BEFORE_PHASE) - 1]
            placed[move.color] += 1
            if move.player == player:
                own.append(move)
                lost[phase] += max(move.best.margin - move.played.margin, 0) if move.cost else 0
    free = [100 * math.exp2(-move.cost / _HALVING_COST) for move in own if move.alternative]
    kinds = collections.Counter(reason.kind for move in own for reason in move.reasons)
    errors = {verdict: sum(move.verdict == verdict for move in own) for verdict in SIGNS}
    return PlayerSummary(
        name, len(own), fmean(free or [100]), lost, errors, dict(kinds.most_common())
    )
