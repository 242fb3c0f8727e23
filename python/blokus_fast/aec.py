"""A PettingZoo environment for every variant. It needs the extra `pettingzoo`."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from blokus_fast import _checks, pictures
from blokus_fast._core import batch
from blokus_fast.board import Board, position_of
from blokus_fast.move import Move
from blokus_fast.vector import REWARDS, Actions, observe

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv  # type: ignore[import-untyped]
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # type: ignore[import-untyped]
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        'blokus_fast.aec needs PettingZoo: in a clone, run pip install ".[pettingzoo]"',
        name=error.name,
    ) from error

if TYPE_CHECKING:
    from blokus_fast.engine import Engine

__all__ = ["BlokusEnv", "env"]

_Policy = Callable[[Board], Move | str]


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
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "blokus_fast_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        variant: str = "classic",
        *,
        scoring: str = "advanced",
        start: str = "own-corner",
        reward: str = "win",
        opponent: Engine | _Policy | None = None,
        seats: Iterable[int] | None = None,
        time: float | None = None,
        nodes: int | None = None,
        level: float | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        self._board = Board(variant, scoring=scoring, start=start)
        self._by_score = _checks.choice("reward", reward, REWARDS) == "score"
        if render_mode is not None:
            _checks.choice("render_mode", render_mode, self.metadata["render_modes"])
        self.render_mode = render_mode
        self._engine, self._opponent = _opponent(opponent, time, nodes, level)
        players = self._board.info.players
        self._seats = {f"player_{seat}": seat for seat in _seats(seats, players, opponent)}
        self.actions = Actions(variant)
        self.possible_agents = list(self._seats)
        self.action_spaces = {agent: spaces.Discrete(self.actions.count) for agent in self._seats}
        self.observation_spaces = {agent: self._observation_space() for agent in self._seats}

    @property
    def board(self) -> Board:
        """A copy of the game."""
        return self._board.copy()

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
            if self._engine is not None:
                self._engine.reset(seed)
        self._board = self._with_replies(self._board.root())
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
        if self._board.is_game_over():
            self._was_dead_step(action)
            return
        board = self._board.copy()
        board.push(self.actions.to_move(action))  # type: ignore[arg-type]
        before, self._board = self._board, self._with_replies(board)
        earned = batch.rewards(position_of(before), position_of(board), self._by_score)
        self._cumulative_rewards[self.agent_selection] = 0.0
        for agent, seat in self._seats.items():
            # Player n starts with colour n, which always has a side.
            self.rewards[agent] = earned[board.info.side_of[seat] or 0]
            if board.is_game_over():
                self.terminations[agent] = True
                self.infos[agent] = {"scores": board.scores()}
        self._accumulate_rewards()
        self._select()

    def observe(self, agent: str) -> dict[str, Any]:
        """The board as seen by the next colour that this agent will move."""
        seat = self._seats[self._agent(agent)]
        board = self._board
        upcoming = board.colors[board.turn :] + board.colors[: board.turn]
        color = next(color for color in upcoming if position_of(board).player(color) == seat)
        planes, hands, mask = observe(board, color)
        return {
            "observation": planes,
            "hands": hands,
            "color": np.int64(color),
            "action_mask": mask.view(np.int8),
        }

    def render(self) -> str | None:
        """Print the board in the mode `human`; otherwise return it as text."""
        text = pictures.text(self._board)
        if self.render_mode != "human":
            return text
        print(text)
        return None

    def close(self) -> None:
        """Do nothing: there is no window or thread to close."""

    def _agent(self, agent: str) -> str:
        return _checks.choice("agent", agent, self._seats)

    def _observation_space(self) -> spaces.Dict:
        planes, hands, mask = observe(self._board)
        return spaces.Dict(
            {
                "observation": spaces.Box(0, 1, planes.shape, np.bool_),
                "hands": spaces.Box(0, int(hands.max()), hands.shape, np.uint8),
                "color": spaces.Discrete(len(self._board.colors)),
                "action_mask": spaces.Box(0, 1, mask.shape, np.int8),
            }
        )

    def _with_replies(self, board: Board) -> Board:
        while not board.is_game_over() and board.player not in self._seats.values():
            assert self._opponent is not None
            board.push(self._opponent(board.copy()))
        return board

    def _select(self) -> None:
        over = self._board.is_game_over()
        self.agent_selection = self.agents[0] if over else f"player_{self._board.player}"
        if self.render_mode == "human":
            self.render()


def _opponent(
    opponent: Engine | _Policy | None, time: float | None, nodes: int | None, level: float | None
) -> tuple[Engine | None, _Policy | None]:
    limited = any(limit is not None for limit in (time, nodes, level))
    if opponent is None or callable(opponent):
        if limited:
            raise ValueError("time, nodes and level need an Engine as the opponent")
        return None, opponent
    from blokus_fast.engine import Engine

    engine = _checks.instance("opponent", opponent, Engine)
    return engine, functools.partial(
        engine.play, time=time, nodes=nodes, level=level if limited else 1
    )


def _seats(seats: Iterable[int] | None, players: int, opponent: object) -> list[int]:
    if seats is None:
        seats = range(players if opponent is None else 1)
    chosen = sorted({_checks.integer("seat", seat, 0, players - 1) for seat in seats})
    if not chosen:
        raise ValueError("seats must name at least one player")
    if opponent is None and len(chosen) < players:
        raise ValueError("the other seats need an opponent")
    return chosen
