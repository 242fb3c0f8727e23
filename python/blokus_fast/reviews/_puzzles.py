"""Finds positions with one clearly best move, and says what they are about and how hard."""

import itertools
import math
import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from blokus_fast import _checks
from blokus_fast.analysis import Candidate
from blokus_fast.board import Board
from blokus_fast.engine import Engine
from blokus_fast.levels import Limits
from blokus_fast.move import Move
from blokus_fast.records import Game, positions
from blokus_fast.reviews._patterns import aims
from blokus_fast.reviews._players import choose_players
from blokus_fast.reviews._practice import THEMES, Puzzle
from blokus_fast.reviews._prospects import Facts, first_round
from blokus_fast.reviews._verdict import shortfall
from blokus_fast.reviews._weighing import estimate, played_on
from blokus_fast.variants import find_variant

PUZZLE_NODES = 4000
# Ever longer searches, each with its nodes, its moves, and what the second best move must cost.
_SIEVES = ((24, 2, 2.0), (300, 3, 4.0), (PUZZLE_NODES, 4, 5.0))
_FEWEST_MOVES = 8
_FIRST_ROUND = 3  # Before it, searches are no judge.
_LONGEST = 3
_LAST_PIECES = 3
_MOST_A_GAME = 2
_SPARRING_LEVELS = (3, 4, 5)
_MOST_GAMES_A_PUZZLE = 50
# The policy, taken as a player who draws one move from it, is given this puzzle rating.
_POLICY_RATING = 1500
_SUREST = 0.998
_THEME_OF = {"place": "hole", "detour": "block", "centre": "advance"}


def puzzles(
    games: Iterable[Game] = (),
    variant: str = "classic",
    *,
    count: int = 5,
    seed: int | None = None,
    stop: Callable[[], bool] = bool,
    theme: str | None = None,
    hardest: float = math.inf,
) -> Iterator[Puzzle]:
    """Puzzles of `variant`, and of one `theme` if given, up to `count` or until `stop()`.

    None is more difficult than `hardest`.
    They come from the turns of people in `games`, and then from new games between engines.
    """
    info, count = find_variant(variant), _checks.integer("count", count, 1, 10**6)
    if info.sides == 1:
        raise ValueError("solo is a puzzle already: use `solve`")
    if theme is not None:
        _checks.choice("theme", theme, THEMES)
    finder = _Finder(
        random.Random(_checks.seed(seed)), theme, _checks.number("hardest", hardest, 0, math.inf)
    )
    own = (game for game in games if _checks.instance("each game", game, Game).variant == info.name)
    new = (finder.engine_game(info.name) for _ in range(_MOST_GAMES_A_PUZZLE * count))
    sources = itertools.takewhile(lambda _: not stop(), itertools.chain(own, new))
    found = (itertools.islice(finder.puzzles_in(game), _MOST_A_GAME) for game in sources)
    return itertools.islice(itertools.chain.from_iterable(found), count)


class _Finder:
    def __init__(self, generator: random.Random, theme: str | None, hardest: float) -> None:
        self._generator, self._theme, self._hardest = generator, theme, hardest
        self._engine = Engine(memory=16)

    def engine_game(self, variant: str) -> Game:
        board, engine = Board(variant), Engine(seed=self._generator.getrandbits(63), memory=4)
        level = self._generator.choice(_SPARRING_LEVELS)
        while not board.is_game_over():
            board.push(engine.play(board, level=level))
        return Game.from_board(board)

    def puzzles_in(self, game: Game) -> Iterator[Puzzle]:
        players = choose_players(game, None)
        boards = [board for _, board, _ in positions(game) if board.player in players]
        self._generator.shuffle(boards)
        for board in boards:
            placed = len(board.setup) + len(board.history)
            shared = board.info.side_of[board.turn] is None
            if shared or placed < (_FIRST_ROUND - 1) * len(board.colors):
                continue
            if best := self._only_move(board, []):
                yield self._extended(board, best)

    def _only_move(self, board: Board, earlier: list[Candidate]) -> Candidate | None:
        if len(board.legal_moves) < _FEWEST_MOVES:
            return None
        for nodes, top, gap in _SIEVES:
            best, *others = estimate(self._engine, board, Limits(nodes=nodes), top)
            if min((shortfall(other, best) for other in others), default=0) < gap:
                return None
            if _difficulty([*earlier, best]) > self._hardest:
                return None
            if self._theme and not earlier and theme_of(board, best.move) != self._theme:
                return None
        return played_on(self._engine, board, best)

    def _extended(self, board: Board, first: Candidate) -> Puzzle:
        """The puzzle goes on for as long as the same colour has one clearly best move."""
        steps, done = [first], list[Move]()
        while len(steps) < _LONGEST:
            line = [*done, *first_round(Facts(board, done).board, steps[-1].line)]
            later = Facts(board, line).board
            if later.turn != board.turn or not (best := self._only_move(later, steps)):
                break
            steps, done = [*steps, best], line
        solution, theme = replace(first, line=(*done, *steps[-1].line)), theme_of(board, first.move)
        return Puzzle(board, solution, None, theme, _difficulty(steps), len(steps))


def _difficulty(steps: list[Candidate]) -> int:
    chance = min(max(math.prod(step.prior for step in steps), 1 - _SUREST), _SUREST)
    return 10 * round(_POLICY_RATING / 10 + 40 * math.log10(1 / chance - 1))


def theme_of(board: Board, move: Move) -> str:
    """The most telling thing that a solution does."""
    alive = set(board.pieces_left()) - Facts(board).dead(board.turn)
    if len(alive) <= _LAST_PIECES or not (found := aims(board, move)):
        return "finish"
    return _THEME_OF.get(found[0].kind, found[0].kind)
