import numpy as np
import pytest

import blokus_fast as bf

pytest.importorskip("pettingzoo")
from pettingzoo.test import api_test, seed_test

from blokus_fast import aec


def play(env, seed=1):
    """Random play to the end; returns each agent's total reward."""
    env.reset(seed=seed)
    totals = dict.fromkeys(env.agents, 0)
    for agent in env.agent_iter():
        seen, reward, over, _, info = env.last()
        totals[agent] += reward
        if over:
            assert info == {"scores": env.board.scores()}
            env.step(None)
        else:
            assert agent == f"player_{env.board.player}"
            assert seen["color"] == env.board.turn
            assert seen["action_mask"].sum() == len(env.board.legal_moves)
            others = (env.observe(other) for other in env.agents if other != agent)
            assert not any(view["action_mask"].any() for view in others)
            env.step(env.action_space(agent).sample(seen["action_mask"]))
    assert env.board.is_game_over()
    return totals


@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("variant", bf.VARIANTS)
@pytest.mark.parametrize("reward", ["win", "score"])
def test_pettingzoo_accepts_every_variant(variant, reward):
    api_test(aec.env(variant, reward=reward), num_cycles=100)
    seed_test(lambda: aec.env(variant, reward=reward), num_cycles=100)


@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("variant", [name for name in bf.VARIANTS if name != "solo"])
def test_pettingzoo_accepts_an_engine_opponent(variant):
    def make():
        return aec.env(variant, opponent=bf.Engine(memory=16), seats=[1], nodes=4)

    api_test(make(), num_cycles=100)
    seed_test(make, num_cycles=100)


@pytest.mark.parametrize(
    ("variant", "sides"),
    [("classic", [0, 1, 2, 3]), ("teams", [0, 1, 0, 1]), ("three-player", [0, 1, 2])],
)
def test_players_earn_what_their_side_does(variant, sides):
    env = aec.env(variant, reward="score")
    totals = play(env)
    gained = np.subtract(env.board.side_scores(), bf.Board(variant).side_scores())
    assert list(totals.values()) == gained[sides].tolist()

    env = aec.env(variant)
    totals = play(env)
    assert list(totals.values()) == [1 if side in env.board.winners() else -1 for side in sides]


def test_the_engine_beats_random_play():
    assert play(aec.env("duo", opponent=bf.Engine(memory=16), nodes=50)) == {"player_0": -1}


def test_a_function_can_be_the_opponent_and_move_first():
    env = aec.env("duo", opponent=lambda board: board.legal_moves[0], seats=[1])
    env.reset()
    assert (env.agents, str(env.board.last_move)) == (["player_1"], "e10")


def test_failed_steps_change_nothing():
    env = aec.env("duo", opponent=lambda board: "a1")
    env.reset()
    for action, reason in [(0, "blue's first"), (130, "yellow's first"), (None, "integer")]:
        with pytest.raises((TypeError, ValueError), match=reason):
            env.step(action)
        assert not env.board.history


def test_render_modes(capsys):
    env = aec.env("duo", render_mode="ansi")
    env.reset()
    env.step(130)
    assert env.render() == str(env.board) and not capsys.readouterr().out
    shown = aec.env("duo", render_mode="human")
    shown.reset()
    shown.step(130)
    assert capsys.readouterr().out.endswith(f"{env.render()}\n")


@pytest.mark.parametrize(
    "options",
    [
        {"seats": [0]},
        {"seats": [2], "opponent": min},
        {"seats": [], "opponent": min},
        {"opponent": "pentobi"},
        {"level": 3},
        {"reward": "rank"},
        {"render_mode": "rgb_array"},
    ],
)
def test_bad_settings_are_refused(options):
    with pytest.raises((TypeError, ValueError)):
        aec.env("duo", **options)
