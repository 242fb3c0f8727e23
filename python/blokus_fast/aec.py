"""A PettingZoo environment for every variant. It needs the extra `pettingzoo`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, ClassVar

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv  # type: ignore[import-untyped]
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # type: ignore[import-untyped]
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'blokus_fast.aec needs PettingZoo: in a clone, run pip install ".[pettingzoo]"',
        name=error.name,
    ) from error

from blokus_fast import _checks
from blokus_fast._agents import RENDER_MODES, AgentGame, Opponent
from blokus_fast.board import Board

__all__ = ["BlokusEnv", "env"]


def env(variant: str = "classic", **options: Any) -> AECEnv:
    """A `BlokusEnv`, which takes the same arguments, inside PettingZoo's check of call order.

    >>> game = env("duo")
    >>> game.reset(seed=1)
    >>> game.step(game.actions.from_move("e10,f10,f9"))
    >>> game.agent_selection, int(game.observe("player_1")["action_mask"].sum())
    ('player_1', 414)
    """
    return OrderEnforcingWrapper(BlokusEnv(variant, **options))


class BlokusEnv(AECEnv):  # type: ignore[misc]
    """Each player is an agent, `player_0` and so on, and earns the rewards of its side.

    `reward` is `win` or `score`, as for `VectorEnv`. With an `opponent`, only the players in
    `seats` (by default the first) are agents, and it moves for the others. It is a function from a
    Board to a move, or an Engine, which keeps to `time`, `nodes` and `level` (by default level 1).

    An observation has `observation` (the planes), `hands`, `action_mask` and `color`. It is seen
    from `color`, the next that the agent moves, and the mask is empty unless that move is now. At
    the end, `info["scores"]` has each colour's score. An illegal action raises IllegalMoveError.
    `render_mode` is "ansi" or "human".
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "blokus_fast_v0",
        "render_modes": RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        variant: str = "classic",
        *,
        scoring: str = "advanced",
        start: str = "own-corner",
        reward: str = "win",
        opponent: Opponent | None = None,
        seats: Iterable[int] | None = None,
        time: float | None = None,
        nodes: int | None = None,
        level: float | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        board = Board(variant, scoring=scoring, start=start)
        limits = {"time": time, "nodes": nodes, "level": level}
        self._game = game = AgentGame(board, reward, opponent, seats, limits, render_mode)
        self._seats = {f"player_{seat}": seat for seat in game.seats}
        self.render_mode = render_mode
        self.actions = game.actions
        self.possible_agents = list(self._seats)
        self.action_spaces = {agent: game.action_space() for agent in self._seats}
        self.observation_spaces = {agent: game.observation_space() for agent in self._seats}

    @property
    def board(self) -> Board:
        """A copy of the game."""
        return self._game.board.copy()

    def observation_space(self, agent: str) -> spaces.Dict:
        """The space of `observe`."""
        return self.observation_spaces[self._agent(agent)]

    def action_space(self, agent: str) -> spaces.Discrete[Any]:
        """The numbers of `actions`."""
        return self.action_spaces[self._agent(agent)]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a game. A `seed` makes the engine and the action spaces repeatable."""
        if seed is not None:
            seed = _checks.seed(seed)
            for agent, seat in self._seats.items():
                self.action_spaces[agent].seed(seed + seat)
        self._game.reset(seed)
        self.agents = list(self._seats)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._select()

    def step(self, action: int | None) -> None:
        """Move for `agent_selection`. An illegal action raises and changes nothing."""
        if not getattr(self, "agents", None):
            raise ValueError("no game is under way: call reset()")
        if self._game.board.is_game_over():
            self._was_dead_step(action)
            return
        earned, board = self._game.step(action), self._game.board  # type: ignore[arg-type]
        self._cumulative_rewards[self.agent_selection] = 0.0
        for agent, seat in self._seats.items():
            self.rewards[agent] = earned[seat]
            if board.is_game_over():
                self.terminations[agent] = True
                self.infos[agent] = {"scores": board.scores()}
        self._accumulate_rewards()
        self._select()

    def observe(self, agent: str) -> dict[str, Any]:
        """The board as seen by the next colour that this agent will move."""
        return self._game.observe(self._seats[self._agent(agent)])

    def render(self) -> str | None:
        """Print the board in the mode `human`; otherwise return it as text."""
        return self._game.render()

    def close(self) -> None:
        """Do nothing: there is no window or thread to close."""

    def _agent(self, agent: str) -> str:
        return _checks.choice("agent", agent, self._seats)

    def _select(self) -> None:
        board = self._game.board
        self.agent_selection = self.agents[0] if board.is_game_over() else f"player_{board.player}"
