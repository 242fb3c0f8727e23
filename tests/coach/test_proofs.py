"""Win, tie or loss, proven."""

import collections
import itertools
import json

import pytest
from click.testing import CliRunner

import blokus_fast as bf
from blokus_fast.cli import main
from brute_force import small_endings, truth
from sample_games import late_position

HARD = (
    "bf1:duo:7B6/3BBB1BB5/3B3B1BBB2/3B4BYB1BB/1BB1B2BBYB1B1/BB1BBB1BYYYBB1/B1Y1B1B1BBBY2/"
    "Y1YYYBBB1YBBYY/YY1Y1B2YYY1Y1/1YY1YYYY1Y1YY1/6Y1Y5/5Y2Y5/5Y1YY5/3YYY1Y6:B"
)


def run(*arguments):
    return CliRunner().invoke(main, ["solve", *map(str, arguments)], catch_exceptions=False)


def test_proofs_agree_with_brute_force():
    seen = collections.Counter()
    for board in itertools.islice(small_endings(), 120):
        proof = bf.prove(board)
        assert (proof.result, set(proof.moves)) == truth(board), board.to_text()
        assert proof.complete
        seen.update([proof.result, board.variant])
    assert len(seen) == 3 + 4


@pytest.mark.parametrize("variant", ["duo", "junior", "two-player"])
def test_proofs_agree_with_the_exact_solver_on_larger_endings(variant):
    for seed in range(8):
        board = late_position(variant, seed, 22 if variant == "junior" else 35)
        (best,) = bf.Engine().analyse(board, nodes=10**7, top=1)
        proof = bf.prove(board)
        assert best.proven and proof.result == ("loss", "tie", "win")[round(2 * best.win_chance)]
        assert best.move in proof.moves or proof.result == "loss"


def test_a_position_that_a_search_cannot_prove_takes_few_nodes():
    fields = json.loads(run(HARD, "--nodes", 200_000, "--json").stdout)
    assert (fields["result"], fields["moves"]) == ("loss", [])
    assert "Blue to move loses" in run(HARD).stdout


@pytest.mark.parametrize("variant", ["duo", "teams"])
def test_a_limit_gives_no_result_and_never_a_guess(variant):
    assert bf.prove(bf.Board(variant), time=0.02).result is None
    assert json.loads(run("-g", variant, "--nodes", 50, "--json").stdout)["result"] is None
    assert "no proof" in run(HARD, "--nodes", 50).stdout


def test_top_limits_the_moves():
    board = next(b for b in small_endings() if truth(b)[0] == "win" and len(truth(b)[1]) > 1)
    proof = bf.prove(board, top=1)
    assert len(proof.moves) == 1 and not proof.complete
    assert all(str(move) in run(board.to_text()).stdout for move in truth(board)[1])


def test_what_cannot_be_proven_is_refused():
    with pytest.raises(ValueError, match="two sides, and classic has 4"):
        bf.prove(bf.Board())
    with pytest.raises(ValueError, match="game is over"):
        bf.prove(late_position("duo", 1, 0))
    assert json.loads(run("-g", "teams", "--solo", "--seed", 1, "--json").stdout)["complete"]


def test_a_review_marks_the_move_that_threw_the_game_away():
    board = next(
        b for b in small_endings() if truth(b)[0] == "win" and len(truth(b)[1]) < b.count_moves()
    )
    number, winners = board.move_number, truth(board)[1]
    board.push(next(move for move in board.legal_moves if move not in winners))
    while not board.is_game_over():
        board.push((bf.prove(board).moves or board.legal_moves)[0])
    review = bf.review(board, nodes=20)
    move = review.moves[number - 1]
    assert move.thrown and move.results[0] == "win" and move.verdict == "blunder"
    assert move.best.move in winners and move.best.win_chance == 1
    assert not any(later.thrown or not later.results for later in review.moves[number:])
    assert "a proven win becomes" in " ".join(str(review).split())
    assert review.to_json()["moves"][number - 1]["thrown"]
