"""A Gymnasium environment: one agent against the engine. It needs the extra `gymnasium`.

>>> import gymnasium
>>> game = gymnasium.make("blokus_fast.gym:Blokus-v0", variant="duo", level=2)
>>> seen, info = game.reset(seed=1)
>>> int(seen["action_mask"].sum())
414
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'blokus_fast.gym needs Gymnasium: in a clone, run pip install ".[gymnasium]"',
        name=error.name,
    ) from error

from blokus_fast import _checks
from blokus_fast._agents import RENDER_MODES, AgentGame
from blokus_fast.board import Board
from blokus_fast.engine import Engine
from blokus_fast.errors import IllegalMoveError
from blokus_fast.levels import check_level

__all__ = ["BlokusEnv"]

_Seen = dict[str, Any]


class BlokusEnv(gymnasium.Env[_Seen, int]):
    """The agent is the player `seat`, counted from 0, and the engine plays the rest at `level`.

    With `seat=None`, each game draws a seat. `reward` is `win` or `score`, as for `VectorEnv`. An
    illegal action forfeits the game: its reward is -1, and `info["illegal"]` says why.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        variant: str = "classic",
        *,
        level: float = 1,
        seat: int | None = 0,
        reward: str = "win",
        scoring: str = "advanced",
        start: str = "own-corner",
        render_mode: str | None = None,
    ) -> None:
        board, limits = Board(variant, scoring=scoring, start=start), {"level": check_level(level)}
        self._game = AgentGame(board, reward, Engine(), [seat or 0], limits, render_mode)
        self._draws_seat, self._under_way = seat is None, False
        self.render_mode = render_mode
        self.actions = self._game.actions
        self.action_space = self._game.action_space()
        self.observation_space = self._game.observation_space()

    @property
    def board(self) -> Board:
        """A copy of the game."""
        return self._game.board.copy()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Seen, dict[str, Any]]:
        """Start a game; `info` has the agent's `seat`. A `seed` repeats it and those after it."""
        super().reset(seed=None if seed is None else _checks.seed(seed))
        if self._draws_seat:
            self._game.seats = [int(self.np_random.integers(self._game.board.info.players))]
        self._game.reset(int(self.np_random.integers(2**63)))
        self._under_way = True
        return self._seen(), {"seat": self._game.seats[0]}

    def step(self, action: int) -> tuple[_Seen, float, bool, bool, dict[str, Any]]:
        """Move, and let the engine reply. At the end, `info` has each colour's `scores`."""
        if not self._under_way:
            raise ValueError("no game is under way: call reset()")
        try:
            (reward,) = self._game.step(action).values()
        except IllegalMoveError as error:
            self._under_way = False
            return self._seen(), -1.0, True, False, {"illegal": str(error)}
        over = self._game.board.is_game_over()
        self._under_way = not over
        info = {"scores": self._game.board.scores()} if over else {}
        return self._seen(), reward, over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, under the name that masking libraries look for."""
        return np.asarray(self._seen()["action_mask"], np.bool_)

    def render(self) -> Any:
        """Print the board in the mode `human`; otherwise return it as text."""
        return self._game.render()

    def _seen(self) -> _Seen:
        return self._game.observe(self._game.seats[0])


gymnasium.register("Blokus-v0", f"{__name__}:BlokusEnv")
