"""What each rival would do if it moved now."""

from typing import NamedTuple

from blokus_fast import _checks, _shapes
from blokus_fast._phrases import count, short_move
from blokus_fast.analysis import Candidate
from blokus_fast.board import Board
from blokus_fast.engine import Engine
from blokus_fast.levels import Limits
from blokus_fast.move import Move, square_names
from blokus_fast.pieces import Cell
from blokus_fast.reviews._patterns import patterns
from blokus_fast.reviews._prospects import Facts, rivals_of
from blokus_fast.reviews._verdict import seen_by
from blokus_fast.reviews._weighing import estimate, scaled
from blokus_fast.variants import Color

THREAT_NODES = 8000
_LEAST_COST = 0.5


class Threat(NamedTuple):
    """A rival's best move, if it could move before you do."""

    color: Color
    move: Move
    cost: float
    """The margin that you would lose by it."""
    fall: float
    """The win chance that you would lose, from 0 to 1."""
    kind: str | None
    """The pattern that it plays against you, if any."""
    text: str
    squares: frozenset[Cell] = frozenset()
    """The area that it is about."""

    @property
    def brief(self) -> str:
        """The text in one sentence."""
        return f"{self.text.partition('. ')[0]} (costs you {self.cost:.0f})."

    def to_json(self) -> _shapes.Threat:
        """The fields as plain values."""
        return {
            "color": _shapes.COLORS[self.color],
            "move": str(self.move),
            "cost": round(self.cost, 2),
            "fall": round(self.fall, 4),
            "kind": self.kind,
            "text": self.text,
            "squares": square_names(self.squares),
        }


def threats(
    board: Board,
    *,
    engine: Engine | None = None,
    time: float | None = None,
    nodes: int | None = None,
    level: float | None = None,
) -> list[Threat]:
    """A threat to the side to move from each rival that can move, the costliest first.

    The limits are for all of them together; without any, they take a fraction of a second.

    >>> board = Board("duo")
    >>> board.push("e10,f10,f9,f8,g8")
    >>> [str(threat.color) for threat in threats(board, nodes=300)]
    ['blue']
    """
    _checks.instance("board", board, Board)
    effort = Limits(time, nodes, level).checked().without_level() or Limits(nodes=THREAT_NODES)
    engine = Engine() if engine is None else _checks.instance("engine", engine, Engine)
    rivals = [rival for rival in rivals_of(board) if board.count_moves(rival)]
    if not rivals:
        return []
    effort = scaled(effort, 1 / (1 + 2 * len(rivals)))
    now = estimate(engine, board, effort, 1)[0]
    found = [_threat(engine, board, rival, now, effort) for rival in rivals]
    return sorted(found, key=lambda threat: -threat.cost)


def _threat(engine: Engine, board: Board, rival: Color, now: Candidate, effort: Limits) -> Threat:
    own, early = board.turn, board.copy()
    early.turn = rival
    theirs = estimate(engine, early, effort, 1)[0]
    move = theirs.move
    early.push(move)
    early.turn = own
    then = theirs if early.is_game_over() else estimate(engine, early, effort, 1)[0]
    then = seen_by(then, board.side, board.info)
    cost, fall = max(now.margin - then.margin, 0.0), max(now.win_chance - then.win_chance, 0.0)

    name = str(rival).title()
    price = "That would cost you next to nothing."
    if cost >= _LEAST_COST:
        points = count(max(round(cost), 1), "point")
        chances = f", and take your win chance from {now.win_chance:.0%} to {then.win_chance:.0%}"
        price = f"That would cost you about {points}{chances * (fall >= 0.01)}."
    if cost >= _LEAST_COST and (found := patterns(Facts(board), rival, move, [own])):
        text = f"{name} threatens to {found[0].phrase(to_rival=True)}. {price}"
        return Threat(rival, move, cost, fall, found[0].kind, text, found[0].area)
    text = f"{name} would play the {short_move(move)}. {price}"
    return Threat(rival, move, cost, fall, None, text)
