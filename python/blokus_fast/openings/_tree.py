"""What was played in a position, how it went, and what the engine thinks of it."""

import collections
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from blokus_fast import _checks, _shapes
from blokus_fast._phrases import count
from blokus_fast.analysis import Candidate
from blokus_fast.board import Board, Placement
from blokus_fast.engine import Engine
from blokus_fast.levels import Limits
from blokus_fast.move import Move, code_of
from blokus_fast.openings._rows import DECIDED, Rows, image_hashes, keys_of
from blokus_fast.records import Game, add_node, color_id
from blokus_fast.reviews import SIGNS, rank

_VERDICT_NODES = 600
_BOOK_NODES = 300
BOOK_ROUNDS = 4
_BOOK_LINES = 300  # By default a book has at most so many moves at any one depth.


@dataclass(frozen=True, slots=True)
class Branch:
    """A move that was played. The results are those of the side that made it."""

    move: Move
    twins: tuple[Move, ...]
    """Its mirror images, whose games it includes."""
    games: int
    wins: int
    ties: int
    """Wins that were shared."""
    losses: int
    prospects: Candidate | None = None
    verdict: str | None = None
    cost: float | None = None

    @property
    def score(self) -> float | None:
        """From 0 to 1, with a tie as a half. None if none of its games has a result."""
        decided = self.wins + self.ties + self.losses
        return (self.wins + self.ties / 2) / decided if decided else None

    def to_json(self) -> _shapes.Opening:
        """The fields as plain values, with moves as text."""
        found = self.prospects
        return {
            "move": str(self.move),
            "piece": self.move.piece,
            "twins": [str(move) for move in self.twins],
            "games": self.games,
            "wins": self.wins,
            "ties": self.ties,
            "losses": self.losses,
            "score": None if self.score is None else round(self.score, 4),
            "verdict": self.verdict,
            "cost": None if self.cost is None else round(self.cost, 2),
            "win_chance": round(found.win_chance, 4) if found else None,
            "margin": round(found.margin, 2) if found else None,
        }


@dataclass(frozen=True)
class Fork:
    """A position in the tree."""

    board: Board
    games: int
    """How many reached it or an image of it, in any order of moves."""
    moves: tuple[Branch, ...]
    """The commonest first."""

    def judged(
        self,
        engine: Engine | None = None,
        *,
        time: float | None = None,
        nodes: int | None = None,
        level: float | None = None,
    ) -> "Fork":
        """The same with the engine's verdicts. The limits are for one move."""
        effort = Limits(time, nodes, level).checked().without_level()
        engine = Engine() if engine is None else _checks.instance("engine", engine, Engine)
        moves = [branch.move for branch in self.moves]
        verdicts = rank(engine, self.board, moves, effort or Limits(nodes=_VERDICT_NODES))
        branches = (
            replace(branch, prospects=found, verdict=verdict, cost=cost)
            for branch, (found, verdict, cost) in zip(self.moves, verdicts, strict=True)
        )
        return replace(self, moves=tuple(branches))

    def first(self, top: int) -> "Fork":
        """The same with only the commonest moves."""
        return replace(self, moves=self.moves[:top])

    def to_json(self) -> _shapes.Fork:
        """The position text, the games and the moves as plain values."""
        return {
            "position": self.board.to_text(),
            "variant": self.board.variant,
            "games": self.games,
            "moves": [branch.to_json() for branch in self.moves],
        }


class OpeningTree:
    """The games of one variant, with transpositions and mirror images joined. See `explore`."""

    def __init__(
        self, variant: str, rows: Rows, others: dict[str, int], skipped: list[str]
    ) -> None:
        self.variant = variant
        self.games = _checks.instance("rows", rows, Rows).games
        self.others = others
        """How many games of each other variant were left out."""
        self.skipped = skipped
        """For each file or game that could not be read, its name and the cause."""
        self._rows = rows
        self._keys = np.frombuffer(rows.keys, np.uint64)
        self._moves = np.frombuffer(rows.moves, np.uint16)
        self._outcomes = np.frombuffer(rows.outcomes, np.uint8)
        self._order = np.argsort(self._keys)

    def at(self, board: Board | None = None) -> Fork:
        """What was played on a board; by default, on the empty one."""
        board = Board(self.variant) if board is None else _checks.instance("board", board, Board)
        if board.variant != self.variant:
            raise ValueError(f"the games are of {self.variant}, and the board of {board.variant}")
        state = image_hashes(self.variant, board.setup + board.history)
        key = keys_of([state])[0]
        low, high = (self._keys.searchsorted(key, end, self._order) for end in ("left", "right"))
        rows = self._order[low:high]
        going_on = rows[self._moves[rows] != 0]
        # How often each move led to each position, and with each outcome.
        tallies: dict[int, collections.Counter[tuple[int, int]]] = {}
        columns = (self._keys[going_on + 1], self._moves[going_on], self._outcomes[going_on])
        for child, code, outcome in zip(*(column.tolist() for column in columns), strict=True):
            tallies.setdefault(child, collections.Counter())[code, outcome] += 1

        legal, ways = list(board.legal_moves) if tallies else [], collections.defaultdict(list)
        after = [image_hashes(self.variant, [Placement(board.turn, m)], state) for m in legal]
        for move, child in zip(legal, keys_of(after).tolist(), strict=True):
            ways[child].append(move)
        branches = [_branch(ways[key], tallies[key], board.side) for key in tallies if key in ways]
        branches.sort(key=lambda branch: (-branch.games, -(branch.score or 0), branch.move))
        return Fork(board.copy(), len(rows), tuple(branches))

    def book(
        self,
        engine: Engine | None = None,
        *,
        rounds: int = BOOK_ROUNDS,
        min_games: int | None = None,
        time: float | None = None,
        nodes: int | None = None,
        level: float | None = None,
        progress: Callable[[int, int], object] | None = None,
    ) -> Game:
        """An opening book for Pentobi: the moves of the first `rounds` with `min_games` or more.

        Those that the engine finds no error are marked as good, and only they will be played.
        """
        usual = max(math.ceil(self.games / _BOOK_LINES), min(self.games, 2), 1)
        least = _checks.integer("min_games", usual if min_games is None else min_games, 1, 2**62)
        depth = _checks.integer("rounds", rounds, 1, 24) * len(Board(self.variant).colors)
        effort = Limits(time, nodes, level).checked() or Limits(nodes=_BOOK_NODES)
        engine, forks = engine or Engine(), dict[int, Fork]()
        pending = [Board(self.variant)]
        for board in pending:
            if board.key() not in forks and len(board.history) < depth:
                fork = self.at(board)
                forks[board.key()] = fork.first(sum(b.games >= least for b in fork.moves))
                pending += (after for _, after in _children(board, forks))
        for done, (key, fork) in enumerate(forks.items(), 1):
            forks[key] = fork.judged(engine, **effort._asdict())
            if progress:
                progress(done, len(forks))

        # Pentobi follows the order of the moves, so a transposition is written out in each place.
        game = Game(self.variant)
        lines = [(game.root, Board(self.variant))]
        for node, board in lines:
            for branch, after in _children(board, forks):
                results = f"{branch.wins} won, {branch.ties} tied, {branch.losses} lost"
                properties = {
                    color_id(board, board.turn): [str(branch.move)],
                    **({} if branch.verdict in SIGNS else {"TE": ["1"]}),
                    "C": [f"{count(branch.games, 'game')}: {results}; {branch.verdict}"],
                }
                lines.append((add_node(node, properties), after))
        return game

    def __repr__(self) -> str:
        return f"<OpeningTree of {count(self.games, f'{self.variant} game')}>"


def rows_of(tree: OpeningTree) -> Rows:
    """Its games, which must not be changed."""
    return tree._rows


def _children(board: Board, forks: dict[int, Fork]) -> Iterator[tuple[Branch, Board]]:
    for branch in forks[board.key()].moves if board.key() in forks else ():
        after = board.copy()
        after.push(branch.move)
        yield branch, after


def _branch(moves: list[Move], tally: collections.Counter[tuple[int, int]], side: int) -> Branch:
    """It is shown in the image that was played most."""
    codes, results = collections.Counter[int](), collections.Counter[str]()
    for (code, outcome), games in tally.items():
        codes[code] += games
        if outcome:
            sole = outcome == DECIDED | 1 << side
            results["wins" if sole else "ties" if outcome >> side & 1 else "losses"] += games
    move, *twins = sorted(moves, key=lambda move: -codes[code_of(move)])
    figures = (results[name] for name in ("wins", "ties", "losses"))
    return Branch(move, tuple(twins), tally.total(), *figures)  # type: ignore[arg-type]
