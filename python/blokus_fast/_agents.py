"""A game as learning agents meet it. The PettingZoo and Gymnasium environments share it."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from gymnasium import spaces

from blokus_fast import _checks, pictures
from blokus_fast._core import batch
from blokus_fast.board import Board, position_of
from blokus_fast.engine import Engine
from blokus_fast.move import Move
from blokus_fast.vector import REWARDS, Actions, observe

Opponent = Engine | Callable[[Board], Move | str]
RENDER_MODES = ["ansi", "human"]


class AgentGame:
    """Agents hold `seats`, and the opponent moves for the other players."""

    def __init__(
        self,
        board: Board,
        reward: str,
        opponent: Opponent | None,
        seats: Iterable[int] | None,
        limits: dict[str, Any],
        render_mode: str | None,
    ) -> None:
        self.board = board
        self.actions = Actions(board.variant)
        self._by_score = _checks.choice("reward", reward, REWARDS) == "score"
        if render_mode is not None:
            _checks.choice("render_mode", render_mode, RENDER_MODES)
        self._prints = render_mode == "human"
        self._opponent = opponent
        self._reply = _policy(opponent, limits)
        self.seats = _seats(seats, board.info.players, opponent)

    def reset(self, seed: int | None) -> None:
        """Start a game, and play on until an agent is to move."""
        if seed is not None and isinstance(self._opponent, Engine):
            self._opponent.reset(seed)
        self._advance(self.board.root())

    def step(self, action: int) -> dict[int, float]:
        """Play an action and the replies, and return each seat's reward. If it raises, nothing
        has changed."""
        before, board = self.board, self.board.copy()
        board.push(self.actions.to_move(action))
        self._advance(board)
        earned = batch.rewards(position_of(before), position_of(board), self._by_score)
        # Player n starts with colour n, which always has a side.
        return {seat: earned[board.info.side_of[seat] or 0] for seat in self.seats}

    def observe(self, seat: int) -> dict[str, Any]:
        """The board as seen by the next colour that this seat will move."""
        board = self.board
        upcoming = board.colors[board.turn :] + board.colors[: board.turn]
        color = next(color for color in upcoming if position_of(board).player(color) == seat)
        planes, hands, mask = observe(board, color)
        return {
            "observation": planes,
            "hands": hands,
            "color": np.int64(color),
            "action_mask": mask.view(np.int8),
        }

    def action_space(self) -> spaces.Discrete[Any]:
        """A new space of `actions`."""
        return spaces.Discrete(self.actions.count)

    def observation_space(self) -> spaces.Dict:
        """A new space of what `observe` returns."""
        planes, hands, mask = observe(self.board)
        return spaces.Dict(
            {
                "observation": spaces.Box(0, 1, planes.shape, np.bool_),
                "hands": spaces.Box(0, int(hands.max()), hands.shape, np.uint8),
                "color": spaces.Discrete(len(self.board.colors)),
                "action_mask": spaces.Box(0, 1, mask.shape, np.int8),
            }
        )

    def render(self) -> str | None:
        """Print the board in the mode `human`; otherwise return it as text."""
        text = pictures.text(self.board)
        if not self._prints:
            return text
        print(text)
        return None

    def _advance(self, board: Board) -> None:
        while not board.is_game_over() and board.player not in self.seats:
            assert self._reply is not None
            board.push(self._reply(board.copy()))
        self.board = board
        if self._prints:
            self.render()


def _policy(
    opponent: Opponent | None, limits: dict[str, Any]
) -> Callable[[Board], Move | str] | None:
    given = {name: limit for name, limit in limits.items() if limit is not None}
    if opponent is None or callable(opponent):
        if given:
            raise ValueError("time, nodes and level need an Engine as the opponent")
        return opponent
    engine = _checks.instance("opponent", opponent, Engine)
    return functools.partial(engine.play, **(given or {"level": 1}))


def _seats(seats: Iterable[int] | None, players: int, opponent: object) -> list[int]:
    if seats is None:
        seats = range(players if opponent is None else 1)
    chosen = sorted({_checks.integer("seat", seat, 0, players - 1) for seat in seats})
    if not chosen:
        raise ValueError("seats must name at least one player")
    if opponent is None and len(chosen) < players:
        raise ValueError("the other seats need an opponent")
    return chosen
