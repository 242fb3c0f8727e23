"""The engine's reading of the table, seen from outside: league weights either count or do not."""

import pytest

import blokus_fast as bf
from blokus_fast import _networks
from blokus_fast.engine import tune
from blokus_fast.match import Entrant, play_match


@pytest.fixture(scope="module", params=["classic", "three-player"])
def variant(request):
    return request.param


@pytest.fixture(scope="module")
def plain(variant, tmp_path_factory):
    """The shipped network without its league weights."""
    path = tmp_path_factory.mktemp("networks") / "plain.blknet"
    _networks.save(path, _networks.shipped(variant).with_league(_networks.Network()))
    return path


def among(variant, rival):
    """Positions with blue to move, after 24 moves."""
    report = play_match([Entrant.parse(rival)] * 2, variant, games=3, openings="none", seed=1)
    boards = [bf.Board(variant) for _ in report.games]
    for board, game in zip(boards, report.games, strict=True):
        for move in game.moves[:24]:
            board.push(move)
    return boards


def expects(board, network=None, **limits):
    engine = bf.Engine(seed=1, network=network)
    engine.play(board, **limits)
    return engine.last_analysis[0].scores


@pytest.mark.parametrize(
    ("rival", "is_like_us"), [("engine level=7", True), ("searcher", False), ("beginner", False)]
)
def test_league_weights_are_for_rivals_unlike_us(variant, plain, rival, is_like_us):
    even = [expects(b, nodes=30) == expects(b, plain, nodes=30) for b in among(variant, rival)]
    # A majority of two rivals is both, and in about one game of eight one of them is misread.
    misread = 1 if is_like_us and variant == "three-player" else 0
    assert even.count(not is_like_us) <= misread


def test_without_a_history_it_expects_the_league(variant, plain):
    board = bf.Board.from_text(among(variant, "engine level=7")[0].to_text())
    assert expects(board, nodes=30) != expects(board, plain, nodes=30)


def test_analysis_and_low_levels_take_every_side_for_an_engine(variant, plain):
    board = among(variant, "beginner")[0]
    assert expects(board, level=6) == expects(board, plain, level=6)
    shipped, other = (bf.Engine(seed=1, network=n).analyse(board, nodes=50) for n in (None, plain))
    assert shipped[0].scores == other[0].scores


def test_a_long_search_among_imitated_rivals_looks_past_its_favourite(variant):
    boards = among(variant, "beginner")

    def favourites_visits(nodes, **parameters):
        total = 0
        for board in boards:
            engine = bf.Engine(seed=1)
            tune(engine, {"patience": nodes, **parameters})
            engine.play(board, nodes=nodes, top=5)
            total += max(candidate.visits for candidate in engine.last_analysis)
        return total

    assert favourites_visits(3000) < 0.9 * favourites_visits(3000, long_exploration=1)
    assert favourites_visits(900) == favourites_visits(900, long_exploration=1)
