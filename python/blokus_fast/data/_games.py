"""Plays the games of one shard, all at once. This is the task that workers run."""

import dataclasses
import json
import random
from typing import NamedTuple

import numpy as np

from blokus_fast import _core, _networks
from blokus_fast.analysis import Analysis
from blokus_fast.board import Board, position_of
from blokus_fast.data import _shards
from blokus_fast.engine import Evaluator, ask, opinions, read_answer
from blokus_fast.levels import Limits
from blokus_fast.move import Move

# Two arenas, each with room for the children of a search's leaves and of those that it inherits.
_TREE_BYTES_A_NODE = 8 << 10
_MOST_TREE_BYTES = 4 << 30


@dataclasses.dataclass(frozen=True)
class Settings:
    """All that must stay the same for games to belong to one folder."""

    variant: str
    scoring: str
    start: str
    nodes: int
    temperature: float
    rounds: int
    noise: float
    seed: int
    judge: str
    """A hash of the network, or of the evaluator's code."""
    probe: tuple[float, ...]
    """What an evaluator says of a fixed position; empty if that is not the same each time."""


class _Step(NamedTuple):
    board: Board
    analysis: Analysis
    move: Move


def play_shard(
    settings: Settings, judge: Evaluator | _networks.Network, batch: int, games: range
) -> bytes:
    """The shard of these games."""
    boards = [
        Board(settings.variant, scoring=settings.scoring, start=settings.start) for _ in games
    ]
    generators = [random.Random(f"{settings.seed} {game}") for game in games]
    steps: list[list[_Step]] = [[] for _ in games]
    tree_bytes = min(settings.nodes * _TREE_BYTES_A_NODE, _MOST_TREE_BYTES // len(games))
    searches, signal = _core.GuidedSearches(len(games), tree_bytes, 0), _core.Signal()

    def begin(index: int) -> None:
        query = ask("analyse", boards[index], Limits(nodes=settings.nodes))
        seed = generators[index].getrandbits(64)
        searches.start(index, _core.Question(query.core, {"noise": settings.noise}, seed))

    for index in range(playing := len(games)):
        begin(index)
    while playing:
        # Our own networks gain nothing from a large batch, and a search loses a little by one.
        frontier = searches.gather(playing if isinstance(judge, _networks.Network) else batch)
        for index in searches.absorb(*opinions(judge, frontier, boards[0].info), signal):
            board = boards[index]
            analysis, _ = read_answer(board, searches.report(index))
            move = _choose(settings, board, analysis, generators[index])
            steps[index].append(_Step(board.copy(), analysis, move))
            board.push(move)
            if board.is_game_over():
                playing -= 1
            else:
                begin(index)
    return _shards.encode(_arrays(settings, games, boards, steps))


def _choose(settings: Settings, board: Board, analysis: Analysis, generator: random.Random) -> Move:
    if settings.temperature == 0 or len(board.history) >= settings.rounds * len(board.colors):
        return analysis[0].move
    most = max(analysis.policy.values())
    weights = [(share / most) ** (1 / settings.temperature) for share in analysis.policy.values()]
    return generator.choices(list(analysis.policy), weights)[0]


def _arrays(
    settings: Settings, games: range, ends: list[Board], steps: list[list[_Step]]
) -> _shards.Shard:
    flat = [step for game in steps for step in game]
    frontier = _core.Frontier([position_of(step.board) for step in flat])
    planes, hands, color, side, actions, offsets = frontier.arrays()
    policy = np.zeros(len(actions), np.float32)
    played = np.zeros(len(flat), np.int32)
    for row, (board, analysis, move) in enumerate(flat):
        places = {legal: place for place, legal in enumerate(board.legal_moves, offsets[row])}
        policy[[places[tried] for tried in analysis.policy]] = list(analysis.policy.values())
        played[row] = actions[places[move]]
    lengths = list(map(len, steps))
    sides = range(ends[0].info.sides)
    shares = [[1 / len(e.winners()) if s in e.winners() else 0 for s in sides] for e in ends]
    return {
        "settings": np.array(json.dumps(vars(settings))),
        "planes": planes,
        "hands": hands,
        "color": color,
        "side": side,
        "actions": actions.astype(np.int32),
        "offsets": offsets,
        "policy": policy,
        "played": played,
        "game": np.repeat(np.array(games, np.int32), lengths),
        "value": 2 * np.array([step.analysis[0].win_chances for step in flat], np.float32) - 1,
        "result": np.repeat(2 * np.array(shares, np.float32) - 1, lengths, axis=0),
        "scores": np.repeat(np.array([end.scores() for end in ends], np.int16), lengths, axis=0),
    }
