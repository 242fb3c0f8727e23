"""The words and signs that every form of a review uses."""

from collections.abc import Sequence
from typing import NamedTuple

from blokus_fast._phrases import short_move
from blokus_fast._safe_text import printable
from blokus_fast.analysis import Candidate
from blokus_fast.records import Game
from blokus_fast.reviews._reasons import MOST, Reason
from blokus_fast.reviews._verdict import ReviewedMove
from blokus_fast.variants import Variant, side_names

SIGNS = {"blunder": "??", "mistake": "?", "inaccuracy": "?!"}
"""The verdicts that count as errors."""


class Fault(NamedTuple):
    """A kind of reason as a habit, and the theme of the puzzles that train against it."""

    habit: str
    theme: str


FAULTS = {
    "leak": Fault("leaving gaps in your walls", "cut-off"),
    "block": Fault("getting sealed out", "leak"),
    "hole": Fault("letting a rival spoil a piece's last place", "hole"),
    "cut-off": Fault("letting your corners be cut off", "advance"),
    "detour": Fault("letting a rival get in your way", "advance"),
    "centre": Fault("losing the race for the centre", "advance"),
    "advance": Fault("leaving a rival's corners open", "cut-off"),
    "spot": Fault("coming second to a contested spot", "advance"),
    "missed-leak": Fault("missing a way through a wall", "leak"),
    "missed-block": Fault("missing a block", "block"),
    "missed-hole": Fault("missing a way to shut out a rival's piece", "hole"),
    "missed-cut-off": Fault("missing a corner to cut off", "cut-off"),
    "missed-detour": Fault("staying out of a rival's way", "block"),
    "missed-centre": Fault("missing a way into the centre", "advance"),
    "missed-advance": Fault("missing a way into open ground", "advance"),
    "missed-place": Fault("keeping a piece that has few places", "hole"),
    "saved-hole": Fault("spoiling the last place for your own piece", "hole"),
    "saved-piece": Fault("spending a piece that had a hole waiting", "hole"),
    "reserved-area": Fault("filling your own areas first", "block"),
    "small-piece": Fault("playing small pieces early", "advance"),
    "single-square": Fault("spending the single square early", "finish"),
    "unfinished": Fault("missing a way to place every piece", "finish"),
    "rival-finishes": Fault("letting a rival place everything", "finish"),
    "less-room": Fault("playing into too little room", "advance"),
    "fewer-corners": Fault("keeping too few corners", "advance"),
}
_NOTABLE_FALL = 0.03


def change(move: ReviewedMove) -> str:
    """What a move did to its side's prospects."""
    before, after = move.best, move.played
    if before.move == after.move:
        return f"win chance {after.win_chance:.0%}, expected score {after.score:z.1f}"
    return (
        f"win chance {before.win_chance:.0%} to {after.win_chance:.0%}, "
        f"expected score {before.score:z.1f} to {after.score:z.1f}, "
        f"margin {before.margin:+z.1f} to {after.margin:+z.1f}"
    )


def why(reasons: Sequence[Reason], played: Candidate) -> str:
    """An error's reasons as sentences; without any, the answer that the engine expects."""
    if not reasons:
        answer = [f"The engine would answer with the {short_move(m)}." for m in played.line[1:2]]
        return " ".join(["No single cause stands out.", *answer])
    first, *others = reasons
    partly = first.share is not None and first.share < MOST
    sentences = [f"It {first.text}.", *["That is only part of the loss."] * partly]
    return " ".join(sentences + [f"It also {reason.text}." for reason in others])


def advice(move: ReviewedMove, variant: Variant) -> list[str]:
    """What a coach says about a move, in a few sentences."""
    heading = f"Move {move.number}, {move.color} {short_move(move.move)}: {move.verdict}."
    return [heading, *lesson(move), *harms(move, variant)]


def lesson(move: ReviewedMove) -> list[str]:
    """What an error cost and why, and what was better."""
    before, after = move.best, move.played
    if move.standard:
        return ["It heads straight for the centre. So early, a search cannot rank such moves."]
    if move.verdict not in SIGNS:
        return []
    lost, costs = before.margin - after.margin, []
    if move.fall >= _NOTABLE_FALL:
        costs.append(f"win chance {before.win_chance:.0%} to {after.win_chance:.0%}")
    if lost >= 0.05:
        costs.append(f"{lost:.1f} points lost")
    remedy = move.reasons[0].remedy if move.reasons else ""
    return [
        *filter(None, [throw(move) or f"{'; '.join(costs).capitalize()}." * bool(costs)]),
        why(move.reasons, after),
        f"Better: the {short_move(before.move)}{f', which {remedy}' * bool(remedy)}.",
    ]


def throw(move: ReviewedMove) -> str:
    """A sentence if the move provably threw the game away."""
    if not (move.results and move.thrown):
        return ""
    return "This throws the game away: a proven {} becomes a proven {}.".format(*move.results)


def harms(move: ReviewedMove, variant: Variant) -> list[str]:
    """A sentence for each other side that a move has hurt."""
    return [
        f"The move played also lowers {side_names(variant)[side]}'s win chance from "
        f"{move.best.win_chances[side]:.0%} to {move.played.win_chances[side]:.0%}."
        for side in move.harmed
    ]


def side_labels(game: Game, variant: Variant) -> list[str]:
    """Each side by its colours and the names of its players, safe to print."""
    labels = []
    for side, colors in enumerate(side_names(variant)):
        names = [printable(name) for name in game.players[side :: variant.sides] if name]
        labels.append(f"{colors} ({' and '.join(names)})" if names else colors)
    return labels
