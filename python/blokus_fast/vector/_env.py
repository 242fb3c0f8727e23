"""The vector environment."""

from typing import Any, NamedTuple, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from blokus_fast import _checks
from blokus_fast._core import batch
from blokus_fast.board import Board, position_of
from blokus_fast.errors import IllegalMoveError
from blokus_fast.move import from_code
from blokus_fast.variants import Variant
from blokus_fast.vector import _arrays
from blokus_fast.vector._actions import Actions
from blokus_fast.vector._observation import MASKS, REWARDS


class Batch(NamedTuple):
    """The arrays of one step, each with a row for every game.

    `rewards`, `done` and `scores` tell of the move just made. The rest describe the position now
    waiting for a move, which after `done` belongs to the next game.
    """

    planes: NDArray[np.bool_]
    """(games, 3 * colours, y, x): each colour's cells, then free squares, then anchors. Within
    each kind, the colours are in order of play from the one to move."""
    hands: NDArray[np.uint8]
    """(games, colours, 21): copies in hand of each of `PIECES`, the colour to move first."""
    masks: NDArray[Any]
    """The legal actions: (games, actions) of bool, or packed into uint8."""
    color: NDArray[np.int8]
    """The colour to move."""
    player: NDArray[np.int8]
    """The player who chooses its move."""
    side: NDArray[np.int8]
    """That player's side: its column of `rewards`."""
    rewards: NDArray[np.float32]
    """(games, sides)."""
    done: NDArray[np.bool_]
    scores: NDArray[np.int32]
    """(games, colours), blue first."""


class VectorEnv:
    """Steps many games in C++, without the GIL. No result depends on the number of `threads`.

    >>> env = VectorEnv("duo", 100, seed=1)
    >>> batch = env.reset()
    >>> batch = env.step(env.random_actions(), out=batch)
    >>> batch.planes.shape, batch.masks.shape
    ((100, 6, 14, 14), (100, 17836))

    Every game starts from `board`: a variant's name, or a Board for other rules or positions.
    `masks` is `dense` or `packed`. `reward` is `win` (at the end, 1 for the winners and -1 for the
    rest, or 0 if all tie) or `score` (the change in each side's score). Without `autoreset`, a
    finished game stays finished and its actions are ignored.

    `games` may be up to 100,000. `seed` is for `random_actions`. The arrays of `out` may be your
    own, if they are C-contiguous and of the same types and shapes. Calls from two threads at once
    raise RuntimeError.
    """

    def __init__(
        self,
        board: str | Board = "classic",
        games: int = 1024,
        *,
        masks: str = "dense",
        reward: str = "win",
        autoreset: bool = True,
        threads: int = 1,
        seed: int | None = None,
    ) -> None:
        self._start = board.copy() if isinstance(board, Board) else Board(board)
        self._count = _checks.integer("games", games, 1, batch.MAX_GAMES)
        self._actions = Actions(self._start.variant)
        self._games = batch.Games(
            position_of(self._start),
            self._count,
            _checks.integer("threads", threads, 1, 256),
            _checks.choice("masks", masks, MASKS) == "packed",
            _checks.instance("autoreset", autoreset, bool),
            _checks.choice("reward", reward, REWARDS) == "score",
        )
        self._games.seed(_checks.seed(seed))
        self._set: dict[int, Board] = {}

    @property
    def info(self) -> Variant:
        """The variant's size, colours, players and sides."""
        return self._start.info

    @property
    def actions(self) -> Actions:
        """The numbering of moves."""
        return self._actions

    def reset(self, *, seed: int | None = None, out: Batch | None = None) -> Batch:
        """Start every game again. A `seed` restarts `random_actions` too."""
        number = None if seed is None else _checks.seed(seed)
        arrays = self._games.observe(_checked(out), True)
        if number is not None:
            self._games.seed(number)
        return Batch(*arrays)

    def step(self, actions: ArrayLike, *, out: Batch | None = None) -> Batch:
        """Make one move in every game. If any is illegal, this raises and no game changes.

        The arrays returned are new, or those of `out`, an earlier Batch to overwrite.
        """
        numbers = _arrays.integers("actions", actions)
        if numbers.shape != (self._count,):
            raise ValueError(f"actions must have the shape ({self._count},), not {numbers.shape}")
        arrays, refused = self._games.step(np.ascontiguousarray(numbers, np.int64), _checked(out))
        if refused is not None:
            self._explain(refused, int(numbers[refused]))
        return Batch(*arrays)

    def random_actions(self) -> NDArray[np.int64]:
        """A uniformly random legal action for each game, or -1 for one that is finished."""
        return self._games.sample()

    def board(self, game: int) -> Board:
        """A copy of one game, with its history."""
        game = _checks.integer("game", game, 0, self._count - 1)
        was_set, codes = self._games.moves(game)
        board = (self._set[game] if was_set else self._start).copy()
        for code in codes:
            board.push(from_code(code))
        return board

    def set_board(self, game: int, board: Board) -> None:
        """Let one game go on from a board with the same rules. `observe` then shows it."""
        game = _checks.integer("game", game, 0, self._count - 1)
        self._games.set(game, position_of(_checks.instance("board", board, Board)))
        self._set[game] = board.copy()

    def copy_game(self, source: int, target: int) -> None:
        """Make the game `target` a copy of the game `source`, which must not be over."""
        self.set_board(target, self.board(source))

    def observe(self, *, out: Batch | None = None) -> Batch:
        """The games as they stand, with no rewards."""
        return Batch(*self._games.observe(_checked(out), False))

    def __len__(self) -> int:
        return self._count

    def __repr__(self) -> str:
        return f"<VectorEnv of {self._count} {self._start.variant} games>"

    def _explain(self, game: int, action: int) -> NoReturn:
        try:
            move = self._actions.to_move(action)
            reason = f"action {action} ({move}): {self.board(game).why_illegal(move)}"
        except ValueError as error:
            reason = str(error)
        raise IllegalMoveError(f"game {game}: {reason}")


def _checked(out: Batch | None) -> Batch | None:
    return None if out is None else _checks.instance("out", out, Batch)
