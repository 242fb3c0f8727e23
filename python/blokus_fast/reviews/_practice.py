"""Positions to practise on, and the judging of answers."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from blokus_fast import _checks, _shapes
from blokus_fast._phrases import mover_name, short_move
from blokus_fast.analysis import Candidate
from blokus_fast.board import Board
from blokus_fast.engine import Engine
from blokus_fast.levels import Limits
from blokus_fast.move import Move, MoveLike, as_move
from blokus_fast.reviews._causes import refutation
from blokus_fast.reviews._patterns import merit
from blokus_fast.reviews._prospects import Facts, first_round, heads_for_centre
from blokus_fast.reviews._reasons import Reason
from blokus_fast.reviews._review import Review
from blokus_fast.reviews._verdict import shortfall, verdict_on
from blokus_fast.reviews._weighing import weigh
from blokus_fast.reviews._wording import why

THEMES = {
    "block": "keep a rival out of an area",
    "leak": "slip through a wall",
    "cut-off": "cut off a corner",
    "hole": "mind the last place for a piece",
    "advance": "get to the centre, or to open ground, first",
    "finish": "get the most from the last pieces",
}
"""What a puzzle may be about."""

ATTEMPT_NODES = 20_000
_REFUTATION_NODES = 600
_AS_GOOD = 1.5  # The cost that a search of this size cannot tell from nothing.


class Attempt(NamedTuple):
    """The judgement of an answer."""

    accepted: bool
    """Whether it is as good as the solution."""
    cost: float
    text: str
    reasons: tuple[Reason, ...]

    def to_json(self) -> _shapes.Attempt:
        """The fields as plain values."""
        reasons = [reason.to_json() for reason in self.reasons]
        return {
            "accepted": self.accepted,
            "cost": round(self.cost, 2),
            "text": self.text,
            "reasons": reasons,
        }


class Puzzle(NamedTuple):
    """A position with a good move to find, or several in a row."""

    board: Board
    solution: Candidate
    missed: Move | None = None
    """The worse move that was played in the game."""
    theme: str | None = None
    """A key of THEMES. A mistake to retry has none, and no difficulty."""
    difficulty: int | None = None
    """The puzzle rating of someone who would solve it half the time."""
    length: int = 1
    """How many moves there are to find."""

    @property
    def key(self) -> str:
        """The same for all puzzles in one position."""
        return hashlib.sha256(self.board.to_text().encode()).hexdigest()[:12]

    @property
    def question(self) -> str:
        """What the player is asked."""
        mover = mover_name(self.board)
        if self.missed is not None:
            return f"{mover} played the {short_move(self.missed)} here. Find a better move."
        moves = "move" if self.length == 1 else f"{self.length} moves in a row"
        aim = f": {THEMES[self.theme]}" if self.theme else ""
        return f"{mover} to move. Find the best {moves}{aim}."

    @property
    def explanation(self) -> str:
        """The solution in words."""
        move, proof = self.solution.move, ", as the solver proves" * self.solution.proven
        sentences = [f"Best is the {short_move(move)}{proof}. It {merit(self.board, move)}."]
        later = self.sequel
        while later:
            move = later.solution.move
            sentences.append(f"Next, the {short_move(move)} {merit(later.board, move)}.")
            later = later.sequel
        return " ".join(sentences)

    @property
    def sequel(self) -> "Puzzle | None":
        """What is left to find after the solution's first move and the engine's replies."""
        if self.length == 1:
            return None
        done = first_round(self.board, self.solution.line)
        rest = self.solution.line[len(done) :]
        solution = replace(self.solution, move=rest[0], line=rest)
        return Puzzle(Facts(self.board, done).board, solution, length=self.length - 1)

    def attempt(self, move: MoveLike, engine: Engine | None = None) -> Attempt:
        """Judge an answer by search. An illegal one raises IllegalMoveError."""
        return judge_answer(
            self.board, self.solution.move, as_move(move), engine or Engine(), self.missed
        )

    def to_json(self) -> dict[str, Any]:
        """The position text, the words and the solution as plain values."""
        after, line = self.board.copy(), []
        for move in self.solution.line:
            line.append({"color": str(after.turn), "piece": move.piece, "move": str(move)})
            after.push(move)
        return {
            "position": self.board.to_text(),
            "pieces_left": [self.board.pieces_left(color) for color in self.board.colors],
            "question": self.question,
            "theme": self.theme,
            "difficulty": self.difficulty,
            "length": self.length,
            "missed": self.missed and str(self.missed),
            "solution": str(self.solution.move),
            "proven": self.solution.proven,
            "explanation": self.explanation,
            "line": line,
        }


def pack(puzzle: Puzzle) -> dict[str, Any]:
    """The least that a puzzle can be set again from."""
    return {
        "position": puzzle.board.to_text(),
        "line": list(map(str, puzzle.solution.line)),
        "proven": puzzle.solution.proven,
        "theme": puzzle.theme,
        "difficulty": puzzle.difficulty,
        "length": puzzle.length,
    }


def unpack(fields: Mapping[str, Any]) -> Puzzle:
    """The puzzle, whose solution has a line but no figures."""
    board, line = Board.from_text(fields["position"]), tuple(map(Move, fields["line"]))
    Facts(board, line)
    solution = Candidate(line[0], 0, 0, 0, (), (), line, 0, bool(fields["proven"]))
    return Puzzle(board, solution, None, fields["theme"], fields["difficulty"], fields["length"])


def judge_answer(
    board: Board, solution: Move, move: Move, engine: Engine, missed: Move | None
) -> Attempt:
    """As `Puzzle.attempt`."""
    board.copy().push(move)
    if move == solution:
        return Attempt(True, 0.0, "That is the best move.", ())
    played, best, _ = weigh(engine, board, move, Limits(nodes=ATTEMPT_NODES), solution)
    assert best
    cost = 0.0 if heads_for_centre(board, move) else shortfall(played, best)
    if move != missed and (not cost or (cost <= _AS_GOOD and verdict_on(played, best) == "good")):
        return Attempt(True, cost, "That is just as good.", ())
    lead = "That is the move from the game." if move == missed else f"That costs {cost:.1f} points."
    reason = refutation(engine, board, move, solution, cost, Limits(nodes=_REFUTATION_NODES))
    if not reason:
        return Attempt(False, cost, lead, ())
    return Attempt(False, cost, f"{lead} {why([reason], played)}", (reason,))


def mistakes(review: Review) -> list[Puzzle]:
    """The key moves of a review as positions to try again, the most decisive first."""
    moves = _checks.instance("review", review, Review).key_moves
    return [Puzzle(review.game.board(move.number), move.best, move.move) for move in moves]
