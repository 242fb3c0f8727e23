"""A network of the user's own in our search, and what the engine tells of its mind."""

import asyncio
import math
import pickle

import numpy as np
import pytest

import blokus_fast as bf
from blokus_fast.vector import Actions, observe
from sample_games import random_game


def nothing(leaves):
    return np.zeros(len(leaves.actions)), np.zeros((len(leaves), leaves.info.sides))


def middle(variant="duo", moves=10):
    return random_game(variant, 1, moves)


@pytest.mark.parametrize("variant", bf.VARIANTS)
def test_leaves_are_encoded_as_in_the_vector_environment(variant):
    board, seen = middle(variant), []
    engine = bf.Engine(evaluator=lambda leaves: seen.append(leaves) or nothing(leaves), batch=8)
    assert engine.analyse(board, nodes=400, top=1).nodes == 400
    planes, hands, mask = observe(board)
    root = seen[0]
    assert (root.planes[0] == planes).all() and (root.hands[0] == hands).all()
    assert sorted(root.actions) == list(np.flatnonzero(mask)) and list(root.side) == [board.side]
    assert max(map(len, seen)) == 8 and sum(map(len, seen)) == 401


@pytest.mark.parametrize("variant", ["duo", "classic"])
def test_the_search_follows_the_logits_and_the_values(variant):
    board = middle(variant)
    wanted = board.legal_moves[7]

    def keen(leaves):
        logits, values = nothing(leaves)
        return logits + 20 * (leaves.actions == Actions(variant).from_move(wanted)), values

    assert bf.Engine(evaluator=keen).play(board, nodes=50) == wanted
    x, y = wanted.cells[-1]

    def greedy(leaves):
        logits, values = nothing(leaves)
        own = (board.turn - leaves.color) % len(board.colors)
        values[:, board.side] = leaves.planes[np.arange(len(leaves)), own, y, x] - 0.5
        return logits, values

    others = [move for move in board.legal_moves if (x, y) not in move.cells][:5]
    best = bf.Engine(evaluator=greedy).analyse(board, nodes=300, moves=[*others, wanted])[0]
    assert best.move == wanted and best.win_chance == 0.75 and math.isnan(best.margin)


@pytest.mark.parametrize(
    ("spoil", "error", "words"),
    [
        (lambda logits, values: 1 / 0, ZeroDivisionError, "division"),
        (lambda logits, values: (logits[1:], values), ValueError, "logits must have the shape"),
        (lambda logits, values: (logits, values[:, 0]), ValueError, "values must have the shape"),
        (lambda logits, values: (logits * np.nan, values), ValueError, "finite, not nan"),
        (lambda logits, values: (logits, values + np.nan), ValueError, "-1 to 1, not nan"),
        (lambda logits, values: (logits, values + 2), ValueError, "-1 to 1, not 2"),
        (lambda logits, values: None, ValueError, "must return"),
    ],
)
@pytest.mark.parametrize("call", [1, 30])
def test_a_fault_raises_in_the_caller_and_leaves_the_engine_usable(spoil, error, words, call):
    calls = iter(range(1, 10**9))
    engine = bf.Engine(
        evaluator=lambda leaves: spoil(*nothing(leaves)) if next(calls) == call else nothing(leaves)
    )
    with pytest.raises(error, match=words):
        engine.analyse(middle(), nodes=500)
    fresh = bf.Engine(evaluator=nothing).analyse(middle(), nodes=500)
    assert engine.analyse(middle(), nodes=500).policy == fresh.policy


def test_a_guided_engine_plays_whole_games_in_little_memory_and_solves_endings():
    board, engine = bf.Board("duo"), bf.Engine(evaluator=bf.NetworkEvaluator(), memory=4, seed=1)
    assert engine.analyse(board, nodes=6000).nodes == 6000
    rival, proofs = bf.Engine(seed=1), 0
    while not board.is_game_over():
        board.push(rival.play(board, level=2) if board.side == 0 else engine.play(board, nodes=100))
        proofs += bool(engine.last_analysis and engine.last_analysis[0].proven)
    assert board.winners() == [1] and proofs


def test_time_stop_and_live_analysis_work_with_an_evaluator():
    engine = bf.Engine(evaluator=nothing)
    assert engine.play(middle(), time=1e-9) in middle().legal_moves
    assert asyncio.run(engine.analyse_async(middle(), nodes=20)).nodes == 20
    assert list(engine.analysis(middle(), nodes=5000, interval=1e-3))[-1].nodes == 5000
    assert list(bf.Engine().analysis(middle(), level=7))[-1].nodes == 64
    stopping = bf.Engine(evaluator=lambda leaves: stopping.stop() or nothing(leaves))
    assert stopping.analyse(middle(), nodes=10**9).nodes == 1


@pytest.mark.parametrize("evaluator", [None, bf.NetworkEvaluator()])
def test_evaluate_gives_the_policy_that_candidates_have_as_priors(evaluator):
    engine, boards = bf.Engine(evaluator=evaluator), [middle(), random_game("duo", 1)]
    evaluation = engine.evaluate(boards)
    chances = evaluation.win_chances
    assert chances == pytest.approx(bf.Engine().evaluate(boards).win_chances, abs=1e-6)
    policy, none = evaluation.policy
    assert set(policy) == set(boards[0].legal_moves) and none == {}
    assert sum(policy.values()) == pytest.approx(1)
    for candidate in pickle.loads(pickle.dumps(engine.analyse(boards[0], nodes=50))):
        assert candidate.prior == pytest.approx(policy[candidate.move], rel=1e-3)


def test_the_natural_visits_do_not_depend_on_top():
    def policy(**options):
        return bf.Engine(seed=1).analyse(middle(), nodes=500, **options).policy

    assert policy(top=1) == policy(top=9, spread=False) != policy(top=9)
    assert sum(policy(top=1).values()) == pytest.approx(1)


def test_a_solved_position_gives_its_visits_to_the_best_moves():
    board = random_game("duo", 1)
    for _ in range(3):
        board.pop()
    found = bf.Engine().analyse(board, nodes=10**6, top=100)
    best = {c.move for c in found if c.margin == found[0].margin}
    assert found[0].proven and set(found.policy) == best == {c.move for c in found if c.visits}


def test_mirror_twins_are_one_candidate_with_two_names():
    found = bf.Engine(seed=1).analyse(bf.Board("duo"), nodes=300, top=4)
    (twin,) = found[0].twins
    assert twin == found[0].move.transformed(7, 14) and twin not in [c.move for c in found]
    assert found.policy[twin] == found.policy[found[0].move] > 0
