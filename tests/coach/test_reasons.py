"""Every kind of reason is given, the referee confirms it, and a search can refute it."""

import random

import pytest

import blokus_fast as bf
from blokus_fast.levels import Limits
from blokus_fast.reviews._causes import _faults, _Inquiry, find_reasons
from blokus_fast.reviews._comparisons import counts, endings
from blokus_fast.reviews._patterns import merit
from blokus_fast.reviews._wording import FAULTS, why
from reason_referee import confirmed


def random_line(board, rng, last_round):
    """A candidate whose line goes on at random, with large pieces first, and what it scores."""
    after, line = board.copy(), []
    while not after.is_game_over() and (last_round or len(line) < len(board.colors)):
        line.append(rng.choice(after.legal_moves[-3:] if line else after.legal_moves))
        after.push(line[-1])
    return bf.Candidate(line[0], 0, 0, 0, (), tuple(after.scores()), tuple(line), 0, False)


def games():
    """Boards with the moves to play on them. Neither kind changes with training."""
    for seed in range(40):
        # In a solved puzzle, every colour is about to place its last piece.
        yield bf.Board(), bf.solve(bf.Board("solo"), nodes=10**6, seed=seed).moves
        board, engine = bf.Board("duo"), bf.Engine(seed=seed, network="handmade")
        while not board.is_game_over():
            board.push(engine.play(board, level=1 if board.side else 6))
        yield bf.Board("duo"), [move for _, move in board.history]


def suspects(engine, board, played, better):
    """Every reason that might be given, whether or not it would pass its test."""
    inquiry = _Inquiry(engine, board, played.move, better.move, 5, Limits(nodes=1))
    yield from (*inquiry.replies(), *inquiry.chances())
    yield from (fault for fault, _ in _faults(board, played.move, better))
    yield from counts(board, played, better)


@pytest.fixture(scope="module")
def examples():
    """For each kind of reason, the JSON of a review that gives it for its last move."""
    rng, found, engine = random.Random(1), {}, bf.Engine(seed=1, network="handmade")
    for board, game in games():
        for move in game:
            late = min(len(board.pieces_left(color)) for color in board.colors) < 4
            for turn in range(20 if late else 1):
                played, better = (random_line(board, rng, late) for _ in range(2))
                others = () if turn > 1 else suspects(engine, board, played, better)
                for reason in (*endings(board, played, better), *others):
                    moves = [{"color": str(c), "move": str(m)} for c, m in board.history]
                    last = {
                        "color": str(board.turn),
                        "line": played.line,
                        "alternative": {"line": better.line},
                    }
                    review = {"variant": board.variant, "scoring": board.scoring}
                    review["moves"] = [*moves, last]
                    found.setdefault(reason.kind, (review, board.move_number, reason.to_json()))
            board.push(move)
        if set(found) == set(FAULTS):
            break
    return found


@pytest.mark.parametrize("kind", FAULTS)
def test_the_referee_confirms_it_and_would_not_confirm_a_false_one(examples, kind):
    review, number, reason = examples[kind]
    assert confirmed(review, number, reason)
    last = review["moves"][-1]
    reverse = last | {"line": last["alternative"]["line"], "alternative": {"line": last["line"]}}
    if "reply" in reason:  # It may be true after either move, but not on other squares.
        assert not confirmed(review, number, reason | {"gate": [last["line"][0].squares[0]]})
    else:
        assert not confirmed(review | {"moves": [*review["moves"][:-1], reverse]}, number, reason)


@pytest.mark.parametrize("variant", ["duo", "three-player"])
def test_the_reasons_of_a_real_review_are_tested_and_confirmed(uneven_game, variant):
    review = bf.review(uneven_game(variant, 1), player="blue", nodes=200).to_json()
    given = [(n, r) for n in review["key_moves"] for r in review["moves"][n - 1]["reasons"]]
    assert len(given) >= 3 and all(confirmed(review, *pair) for pair in given)
    assert any(reason["gate"] and reason["share"] >= 0.5 for _, reason in given if reason["share"])


def test_a_true_fact_is_no_cause_if_the_loss_stays_without_it(uneven_game):
    review = bf.review(uneven_game("duo", 1), player="blue", nodes=200)
    move = next(move for move in review.key_moves if move.reasons and move.reasons[0].share)
    board, effort = review.game.board(move.number), Limits(nodes=100)
    inquiry = _Inquiry(bf.Engine(), board, move.move, move.best.move, 1000, effort)
    assert all(reason.share < 0.1 for reason in inquiry.replies())
    # With the two moves exchanged, nothing that the worse one does makes up for any loss.
    reasons = find_reasons(bf.Engine(), board, move.best, move.played, 1000, effort)
    assert not any(reason.reply for reason in reasons)


def test_lines_that_nobody_played_are_called_the_engines():
    played = bf.Candidate(None, *[0] * 5, (bf.Move("e10"), bf.Move("j5,j6")), 0, False)
    assert why((), played).endswith("The engine would answer with the domino at j5.")


def test_a_hint_names_what_the_move_achieves():
    board = bf.Board.from_pieces("duo", [(0, "e10"), (1, "g8")])
    assert merit(board, bf.Move("f9,g9,h9")).startswith("cuts off yellow's corners at f9 and h9")
    cornered = bf.Board.from_pieces("duo", [(0, "d4"), (1, "a1")])
    assert merit(cornered, bf.Move("b2,c2,c3")).startswith("seals yellow out of the area")
    walled = bf.Board.from_pieces("duo", [(0, "d4"), (1, "d5"), (1, "e4,f4")])
    assert merit(walled, bf.Move("e5,e6")).startswith("slips through yellow's wall at e5")
