"""Positions to practise on: a player's own mistakes, and puzzles."""

import itertools
import random
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from blokus_fast import _checks
from blokus_fast._phrases import mover_name, short_move
from blokus_fast.analysis import Candidate
from blokus_fast.board import Board
from blokus_fast.engine import Engine
from blokus_fast.levels import Limits
from blokus_fast.move import Move, MoveLike, as_move
from blokus_fast.records import Game, positions
from blokus_fast.reviews._players import choose_players
from blokus_fast.reviews._reasons import Reason, find_reasons, merit
from blokus_fast.reviews._review import Review
from blokus_fast.reviews._verdict import shortfall, verdict_on
from blokus_fast.reviews._weighing import estimate, played_on, weigh
from blokus_fast.reviews._wording import why
from blokus_fast.variants import find_variant

ATTEMPT_NODES = 20_000
PUZZLE_NODES = 6000
_AS_GOOD = 1.5  # The cost that a search of this size cannot tell from nothing.
_SCOUTING_NODES = 200
# The cost of the second best move, first by a glance and then by a search.
_PROMISING_GAP = 3.0
_CLEAR_GAP = 5.0
_FEWEST_MOVES = 8
_MOST_OBVIOUS_PRIOR = 0.6
_MOST_A_GAME = 2
_SPARRING_LEVEL = 5
_MOST_GAMES_A_PUZZLE = 50


class Attempt(NamedTuple):
    """The judgement of an answer."""

    accepted: bool
    """Whether it is as good as the solution."""
    cost: float
    text: str
    reasons: tuple[Reason, ...]

    def to_json(self) -> dict[str, Any]:
        """The fields as plain values."""
        reasons = [reason.to_json() for reason in self.reasons]
        return self._asdict() | {"cost": round(self.cost, 2), "reasons": reasons}


class Puzzle(NamedTuple):
    """A position with a good move to find."""

    board: Board
    solution: Candidate
    missed: Move | None = None
    """The worse move that was played in the game."""

    @property
    def question(self) -> str:
        """What the player is asked."""
        mover = mover_name(self.board)
        if self.missed is None:
            return f"{mover} to move. Find the best move."
        return f"{mover} played the {short_move(self.missed)} here. Find a better move."

    @property
    def explanation(self) -> str:
        """The solution in words."""
        move, proof = self.solution.move, ", as the solver proves" * self.solution.proven
        return f"Best is the {short_move(move)}{proof}. It {merit(self.board, move)}."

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
            "question": self.question,
            "missed": self.missed and str(self.missed),
            "solution": str(self.solution.move),
            "proven": self.solution.proven,
            "explanation": self.explanation,
            "line": line,
        }


def judge_answer(
    board: Board, solution: Move, move: Move, engine: Engine, missed: Move | None
) -> Attempt:
    """As `Puzzle.attempt`."""
    board.copy().push(move)
    if move == solution:
        return Attempt(True, 0.0, "That is the best move.", ())
    played, best, _ = weigh(engine, board, move, Limits(nodes=ATTEMPT_NODES), solution)
    assert best
    cost = shortfall(played, best)
    if move != missed and cost <= _AS_GOOD and verdict_on(played, best) == "good":
        return Attempt(True, cost, "That is just as good.", ())
    played, best = (played_on(engine, board, found) for found in (played, best))
    reasons = find_reasons(board, played, best)
    lead = "That is the move from the game." if move == missed else f"That costs {cost:.1f} points."
    # The two lines would give the solution away.
    return Attempt(
        False, cost, f"{lead} {why(reasons, played, best)}" if reasons else lead, reasons
    )


def mistakes(review: Review) -> list[Puzzle]:
    """The key moves of a review as positions to try again, the most decisive first."""
    moves = _checks.instance("review", review, Review).key_moves
    return [Puzzle(review.game.board(move.number), move.best, move.move) for move in moves]


def puzzles(
    games: Iterable[Game] = (),
    variant: str = "classic",
    *,
    count: int = 5,
    seed: int | None = None,
    stop: Callable[[], bool] = bool,
) -> Iterator[Puzzle]:
    """Positions of `variant` with one clearly best move, up to `count` or until `stop()`.

    They come from the turns of people in `games`, and then from new games between engines.
    """
    info, count = find_variant(variant), _checks.integer("count", count, 1, 10**6)
    if info.sides == 1:
        raise ValueError("solo is a puzzle already: use `solve`")
    generator = random.Random(_checks.seed(seed))
    own = (game for game in games if _checks.instance("each game", game, Game).variant == info.name)
    new = (_engine_game(info.name, generator) for _ in range(_MOST_GAMES_A_PUZZLE * count))
    sources = itertools.takewhile(lambda _: not stop(), itertools.chain(own, new))
    engine = Engine(memory=32)
    found = (itertools.islice(_puzzles_in(g, engine, generator), _MOST_A_GAME) for g in sources)
    return itertools.islice(itertools.chain.from_iterable(found), count)


def _engine_game(variant: str, generator: random.Random) -> Game:
    board, engine = Board(variant), Engine(seed=generator.getrandbits(63), memory=4)
    while not board.is_game_over():
        board.push(engine.play(board, level=_SPARRING_LEVEL))
    return Game.from_board(board)


def _puzzles_in(game: Game, engine: Engine, generator: random.Random) -> Iterator[Puzzle]:
    players = choose_players(game, None)
    turns = [(node.move, board) for node, board, _ in positions(game) if board.player in players]
    generator.shuffle(turns)
    for played, board in turns:
        if len(board.legal_moves) < _FEWEST_MOVES:
            continue
        best, *others = estimate(engine, board, Limits(nodes=_SCOUTING_NODES), 2)
        obvious = best.move == played and best.prior > _MOST_OBVIOUS_PRIOR
        if obvious or not others or shortfall(others[0], best) < _PROMISING_GAP:
            continue
        best, *others = estimate(engine, board, Limits(nodes=PUZZLE_NODES), 4)
        if min(shortfall(other, best) for other in others) >= _CLEAR_GAP:
            yield Puzzle(board, played_on(engine, board, best))
