"""Finds the cause of an error, and tests it: without it, most of the loss should go.

A reply is taken away by keeping that rival off the gate for one move, after either move. A missed
chance is taken away by playing over the gate with any move but the better one, or else by banning
the gate. A fault of the move itself is taken away by comparing it only with moves that share it.
"""

import functools
import itertools
from collections.abc import Callable, Iterator
from typing import NamedTuple

from blokus_fast._core import MONOMINO_LAST_BONUS
from blokus_fast._phrases import count, piece_name
from blokus_fast.analysis import Analysis, Candidate
from blokus_fast.board import Board, Placement
from blokus_fast.engine import Engine
from blokus_fast.levels import Limits
from blokus_fast.move import Move
from blokus_fast.pieces import PIECES, Cell
from blokus_fast.reviews._comparisons import counts, endings
from blokus_fast.reviews._patterns import (
    HORIZONS,
    Pattern,
    feat,
    heart,
    listed,
    main_part,
    patterns,
)
from blokus_fast.reviews._prospects import Facts, diagonals, rivals_of
from blokus_fast.reviews._reasons import MOST, Reason
from blokus_fast.reviews._verdict import seen_by, worth
from blokus_fast.reviews._weighing import estimate
from blokus_fast.variants import Color

# Short searches are noisy, so the hunt goes on until a cause has more than its half.
_CONVINCING = 0.65
_WORTH_NAMING = 0.3
_RIVALS_CHOICES = 3  # With several sides, a rival takes one of its good moves by chance.
_GATES_A_MOVE = 3
_VAGUE = ("saved-piece", "small-piece")  # Their tests ban so many moves that they prove little.
_HINDERED = 0.7  # What is left of an area that the better move has done something about.

Allowed = Callable[[Move], bool]


def find_reasons(
    engine: Engine, board: Board, played: Candidate, better: Candidate, loss: float, effort: Limits
) -> tuple[Reason, ...]:
    """The cause and perhaps one more fact, with `effort` for each test. Counts are a last resort.

    There are none if the colour to move scores for nobody.
    """
    if board.info.side_of[board.turn] is None:
        return ()
    inquiry = _Inquiry(engine, board, played.move, better.move, loss, effort)
    faults = list(_faults(board, played.move, better))
    early = (inquiry.among(*fault) for fault in faults if fault[0].kind not in _VAGUE)
    late = (inquiry.among(*fault) for fault in faults if fault[0].kind in _VAGUE)
    causes = itertools.chain(inquiry.replies(), early, inquiry.chances(), late)
    tested = _until_convincing(causes)
    facts = [*endings(board, played, better), *(fault for fault, _ in faults)]
    if not tested:
        tested, facts = (facts or list(counts(board, played, better)))[:1], facts[1:]
    if not tested:
        return ()
    cause, *others = tested
    if not cause.remedy and not cause.kind.startswith("missed-"):
        cause = cause._replace(remedy=feat(board, better.move))
    facts[:0] = [other for other in others if other.reply and not cause.reply]
    return cause, *[fact for fact in facts if fact.kind != cause.kind][:1]


def refutation(
    engine: Engine, board: Board, move: Move, better: Move, loss: float, effort: Limits
) -> Reason | None:
    """The reply that punishes a move, told so that the better move stays a secret."""
    replies = _Inquiry(engine, board, move, better, loss, effort).replies()
    found = _until_convincing(reason for reason in replies if reason.kind != "spot")
    return found[0]._replace(remedy="") if found else None


def _until_convincing(causes: Iterator[Reason]) -> list[Reason]:
    """Those that are worth naming, the weightiest first."""
    tested = []
    for cause in causes:
        if (cause.share or 0) >= _WORTH_NAMING:
            tested.append(cause)
        if (cause.share or 0) >= _CONVINCING:
            break
    return sorted(tested, key=lambda cause: -(cause.share or 0))


class _Turn(NamedTuple):
    """Another colour's turn in the round after a move."""

    board: Board
    found: Analysis


class _Inquiry:
    def __init__(
        self, engine: Engine, board: Board, played: Move, better: Move, loss: float, effort: Limits
    ) -> None:
        self._engine, self._effort, self._loss = engine, effort, max(loss, 1e-9)
        self._board, self._own, self._rivals = board, board.turn, rivals_of(board)
        self._played, self._better = played, better
        self._now, self._bad, self._good = (Facts(board, m) for m in ((), [played], [better]))

    def replies(self) -> Iterator[Reason]:
        """What each rival does to the move, in the order of play."""
        line: list[Placement] = []
        for color, turn in self._round(self._bad.board):
            line.append(Placement(color, turn.found[0].move))
            # A first piece has no other way in.
            if color not in self._rivals or not self._bad.cells(color):
                continue
            for pattern in _by_gate(self._punishments(*line[-1])):
                gain = self._relief(turn, pattern.gate)
                if gain > _WORTH_NAMING * self._loss and color in self._round_after_better:
                    gain -= self._relief(self._round_after_better[color], pattern.gate)
                text = f"lets {color} {pattern.phrase(to_rival=True)}"
                yield _reason(pattern.kind, text, pattern)._replace(
                    reply=tuple(line), share=self._share(gain), remedy=self._remedy(color, pattern)
                )

    def chances(self) -> Iterator[Reason]:
        """What the better move does, and this one does not."""
        for pattern in _by_gate(self._missed()):
            text = f"misses the chance to {pattern.phrase()}"
            reason, off = _reason(f"missed-{pattern.kind}", text, pattern), _off(pattern.gate)
            over = [m for m in self._board.legal_moves if not off(m) and m != self._better]
            mended = self._share(self._loss - self._shortfall(over)) if over else 0.0
            yield reason._replace(share=mended)
            if mended < _CONVINCING:
                yield self.among(reason, off)

    def among(self, reason: Reason, shares_it: Allowed) -> Reason:
        """A reason, with how much of the loss even the best move with the same fault has."""
        moves = list(filter(shares_it, self._board.legal_moves))
        return reason._replace(share=self._share(self._shortfall(moves)))

    def _shortfall(self, moves: list[Move]) -> float:
        return self._at_best - worth(estimate(self._engine, self._board, self._effort, 1, moves)[0])

    def _punishments(self, color: Color, reply: Move) -> list[Pattern]:
        cells, bad = frozenset(reply.cells), self._bad
        found = [p for p in patterns(bad, color, reply, [self._own]) if p.kind != "place"]
        if shared := cells & frozenset(self._better.cells):
            found.append(Pattern("spot", reply, self._own, self._own, shared))
            return sorted(found, key=lambda pattern: pattern.kind == "advance")
        # A move that has nothing to do with ours may differ between two lines, but by accident.
        still = self._good.after(color, reply).reach(color, 1)
        return [
            p for p in found if p.kind != "advance" or len(p.area & still) < _HINDERED * len(p.area)
        ]

    def _missed(self) -> Iterator[Pattern]:
        own, played, better = self._own, frozenset(self._played.cells), self._better
        done = patterns(self._now, own, self._played, self._rivals)
        fresh = self._good.reach(own, 1) - self._bad.reach(own, 1) - played
        ahead = self._good.reach(own, 1) - self._now.reach(own, 1)
        for pattern in patterns(self._now, own, better, self._rivals):
            if pattern.kind == "cut-off" and pattern.gate - played:
                yield pattern._replace(gate=pattern.gate - played)
            elif not pattern.gate & played and not any(_alike(pattern, other) for other in done):
                yield pattern
            elif pattern.kind == "advance" and (area := main_part(ahead & fresh)):
                # From the same corner, or in the same direction, what counts is where a piece ends.
                corners = fresh & self._good.corners(own)
                ends = sorted(frozenset(better.cells) - played)
                ends.sort(key=lambda cell: -len(diagonals([cell]) & corners))
                yield from (pattern._replace(gate=frozenset([end]), area=area) for end in ends[:2])

    def _remedy(self, color: Color, pattern: Pattern) -> str:
        own, reply, better = self._own, pattern.move, self._better
        if pattern.kind == "spot":
            return "gets there first, and so stops that reply"
        if shared := frozenset(reply.cells) & frozenset(better.cells):
            return f"takes {listed(pattern.gate & shared or shared)} first, and so stops that reply"
        after = self._good.after(color, reply)
        if pattern.kind == "hole" and pattern.piece not in after.dead(own):
            how = "places" if pattern.piece == better.piece else "keeps a place for"
            return f"{how} your {piece_name(pattern.piece)} in spite of that reply"
        if pattern.kind in HORIZONS:
            kept = after.reach(own, HORIZONS[pattern.kind])
            if len(pattern.area & (kept | after.cells(own))) > MOST * len(pattern.area):
                return "leaves you a way into that area in spite of that reply"
        if pattern.kind == "advance":
            return f"stands in {color}'s way there"
        return feat(self._board, better)

    def _round(self, board: Board) -> Iterator[tuple[Color, _Turn]]:
        gone = 0
        while not board.is_game_over():
            if (step := (board.turn - self._own) % len(board.colors)) <= gone:
                return
            turn, gone = _Turn(board, self._choices(board)), step
            yield board.turn, turn
            board = Facts(board, [turn.found[0].move]).board

    @functools.cached_property
    def _round_after_better(self) -> dict[Color, _Turn]:
        return dict(self._round(self._good.board))

    @functools.cached_property
    def _at_best(self) -> float:
        return worth(estimate(self._engine, self._board, self._effort, 1, [self._better])[0])

    def _choices(self, board: Board, moves: list[Move] | None = None) -> Analysis:
        top = _RIVALS_CHOICES if board.info.sides > 2 else 1
        return estimate(self._engine, board, self._effort, top, moves)

    def _relief(self, turn: _Turn, gate: frozenset[Cell]) -> float:
        """What we gain if the rival must keep off the gate."""
        allowed = _off(gate)
        moves = list(filter(allowed, turn.board.legal_moves))
        if not moves or all(allowed(found.move) for found in turn.found):
            return 0.0
        return self._expected(self._choices(turn.board, moves)) - self._expected(turn.found)

    def _expected(self, choices: Analysis) -> float:
        board = self._board
        values = [(worth(seen_by(c, board.side, board.info)), c.visits + 1) for c in choices]
        return sum(value * visits for value, visits in values) / sum(v for _, v in values)

    def _share(self, points: float) -> float:
        return min(max(points / self._loss, 0.0), 1.0)


def _faults(board: Board, played: Move, best: Candidate) -> Iterator[tuple[Reason, Allowed]]:
    """What is wrong with the move itself, and which moves have the same fault."""
    own, now, better = board.turn, Facts(board), best.move
    cells, instead = frozenset(played.cells), frozenset(better.cells)

    def kills(move: Move) -> set[str]:
        return Facts(board, [move]).dead(own)

    bonus = board.scoring == "advanced" and board.variant != "junior"
    if len(played) == 1 and bonus and len(board.pieces_left()) > 1 and not kills(better):
        text = f"spends the single square, worth {MONOMINO_LAST_BONUS} more points if placed last"
        yield Reason("single-square", text, own, gate=cells), lambda move: len(move) == 1
    if lost := kills(played) - kills(better) - now.dead(own):
        piece = max(sorted(lost), key=lambda name: PIECES[name].size)
        hole = frozenset(cell for move in board.moves(piece=piece) for cell in move.cells)
        text = f"spoils the last place for your own {piece_name(piece)}"
        yield Reason("saved-hole", text, own, hole), lambda move: piece in kills(move)
    shared = frozenset[Cell]().union(*(now.reach(c) for c in board.colors if c != own))
    if not cells & shared and any(instead & now.reach(rival, 1) for rival in rivals_of(board)):
        text = "fills an area that only you can reach, while another was contested"
        yield Reason("reserved-area", text, own, instead), _off(shared)
    later = Facts(board, best.line).board.history[len(board.history) + 1 :]
    kept = (move for color, move in later if color == own and move.piece == played.piece)
    if (place := next(kept, None)) and better.piece != played.piece and _off(cells)(place):
        hole, name = frozenset(place.cells), piece_name(played.piece)
        text = f"spends the {name}, which the engine would save for a place at {heart(hole)}"
        yield Reason("saved-piece", text, own, hole), lambda move: move.piece == played.piece
    if len(played) < len(better):
        text = f"places {count(len(played), 'square')} where {len(better)} would fit"
        yield Reason("small-piece", text, own, instead), lambda move: len(move) <= len(played)


def _off(gate: frozenset[Cell]) -> Allowed:
    return lambda move: gate.isdisjoint(move.cells)


def _reason(kind: str, text: str, pattern: Pattern) -> Reason:
    return Reason(kind, text, pattern.color, pattern.area, pattern.gate)


def _by_gate(found: Iterator[Pattern] | list[Pattern]) -> list[Pattern]:
    """The first few, and of those that one ban would take away only the most telling."""
    first: dict[frozenset[Cell], Pattern] = {}
    for pattern in found:
        first.setdefault(pattern.gate, pattern)
    return list(first.values())[:_GATES_A_MOVE]


def _alike(pattern: Pattern, other: Pattern) -> bool:
    """Whether another move does much the same, by other squares."""
    if (pattern.kind, pattern.rival) != (other.kind, other.rival):
        return False
    if pattern.kind == "place":
        return pattern.move.piece == other.move.piece
    if pattern.kind == "hole":
        return pattern.piece == other.piece
    return len(pattern.area & other.area) > MOST * len(pattern.area)
