import pytest

import blokus_fast as bf
from blokus_fast.engine._engine import tune
from referee import Referee, parse, write
from sample_games import late_position


def worth(totals, side):
    leads = [totals[side] - total for other, total in enumerate(totals) if other != side]
    return sum((lead > 0) - (lead < 0) for lead in leads), sum(leads)


def minimax(slow, side, known):
    """Plain minimax in which all other sides play against `side`."""
    key = (slow.first_in_turn, tuple(slow.scores()), *map(frozenset, slow.placed))
    if key not in known:
        color, moves = slow.turn()
        if color is None:
            known[key] = worth(slow.side_scores(), side)
        else:
            choose = max if slow.side(color) == side else min
            known[key] = choose(minimax(after(slow, color, move), side, known) for move in moves)
    return known[key]


def after(slow, color, move):
    child = slow.copy()
    child.place(color, move)
    return child


def check(board, rules):
    slow = Referee(board.variant, **rules)
    for color, move in board.history:
        slow.place(color, parse(move))
    color, moves = slow.turn()
    known = {}
    truth = {write(move): minimax(after(slow, color, move), board.side, known) for move in moves}
    analysis = bf.Engine().analyse(board, nodes=10**7, top=3)
    assert [truth[str(found.move)] for found in analysis] == sorted(truth.values())[::-1][:3]
    for found in analysis:
        end = board.copy()
        for move in found.line:
            end.push(move)
        assert found.proven
        assert end.is_game_over()
        assert list(found.scores) == end.scores()
        assert worth(end.side_scores(), board.side) == truth[str(found.move)]
        assert found.win_chance == pytest.approx(
            (board.side in end.winners()) / len(end.winners()), abs=1e-4
        )


@pytest.mark.parametrize(
    ("variant", "positions", "most_moves"),
    [
        ("duo", 70, 16),
        ("junior", 30, 12),
        ("two-player", 40, 11),
        ("classic", 30, 11),
        ("three-player", 30, 11),
    ],
)
def test_the_solver_agrees_with_plain_minimax(variant, positions, most_moves):
    seed = 0
    while positions:
        seed += 1
        rules = {"scoring": "basic" if seed % 3 == 0 else "advanced"}
        board = late_position(variant, seed, most_moves, **rules)
        # Few moves now can open up many later, which would take the referee minutes.
        if len(board.legal_moves) > 1 and all(bf.perft(board, n) < 120 for n in range(1, 14)):
            check(board, rules)
            positions -= 1


@pytest.mark.parametrize("variant", ["classic", "two-player"])
def test_the_solver_counts_the_bonus(variant):
    board = bf.Board(variant)
    for move in bf.solve(seed=2).moves[:-4]:
        board.push(move)
    check(board, {})


def test_the_tree_proves_results_without_the_solver():
    board = late_position("duo", 3, 16)
    exact = bf.Engine().analyse(board, nodes=10**6, top=1)[0]
    engine = bf.Engine()
    tune(engine, {"solver_moves": 0})
    found = engine.analyse(board, nodes=10**6, top=1)[0]
    assert found.proven
    assert found.visits > 0
    assert found.margin == exact.margin
