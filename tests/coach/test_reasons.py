"""Every kind of reason is given, and the referee confirms it."""

import random

import pytest

import blokus_fast as bf
from blokus_fast.reviews._reasons import find_reasons, merit
from blokus_fast.reviews._wording import FAULTS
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


@pytest.fixture(scope="module")
def examples():
    """For each kind of reason, the JSON of a review that gives it for its last move."""
    rng, found = random.Random(1), {}
    for board, game in games():
        for move in game:
            late = min(len(board.pieces_left(color)) for color in board.colors) < 4
            for _ in range(20 if late else 1):
                played, better = (random_line(board, rng, late) for _ in range(2))
                for reason in find_reasons(board, played, better):
                    moves = [{"color": str(c), "move": str(m)} for c, m in board.history]
                    last = {
                        "color": str(board.turn),
                        "line": played.line,
                        "alternative": {"line": better.line},
                    }
                    review = board.to_json() | {"moves": [*moves, last]}
                    found.setdefault(reason.kind, (review, board.move_number, reason.to_json()))
            board.push(move)
        if set(found) == set(FAULTS):
            break
    return found


@pytest.mark.parametrize("kind", FAULTS)
def test_the_referee_confirms_it_and_would_not_confirm_the_reverse(examples, kind):
    review, number, reason = examples[kind]
    assert confirmed(review, number, reason)
    last = review["moves"][-1]
    reverse = last | {"line": last["alternative"]["line"], "alternative": {"line": last["line"]}}
    assert not confirmed(review | {"moves": [*review["moves"][:-1], reverse]}, number, reason)


@pytest.mark.parametrize("variant", ["duo", "three-player"])
def test_the_reasons_of_a_real_review_are_confirmed(uneven_game, variant):
    review = bf.review(uneven_game(variant, 1), player="blue", nodes=200).to_json()
    given = [(n, r) for n in review["key_moves"] for r in review["moves"][n - 1]["reasons"]]
    assert len(given) >= 3 and all(confirmed(review, *pair) for pair in given)


def test_a_hint_names_what_the_move_achieves():
    board = bf.Board.from_pieces("duo", [(0, "e10"), (1, "g8")])
    assert merit(board, bf.Move("f9,g9,h9")) == "closes 2 of yellow's corners"
    cornered = bf.Board.from_pieces("duo", [(0, "d4"), (1, "a1")])
    assert merit(cornered, bf.Move("b2,c2,c3")).startswith("seals yellow out of 18")
