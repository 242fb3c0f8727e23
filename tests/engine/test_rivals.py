"""The engine's reading of the table, seen from outside: league weights either count or do not."""

import pytest

import blokus_fast as bf
from blokus_fast import _networks
from blokus_fast.match import Entrant, play_match


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    """The shipped classic network without its league weights."""
    path = tmp_path_factory.mktemp("networks") / "plain.blknet"
    _networks.save(path, _networks.shipped("classic").with_league(_networks.Network()))
    return path


def among(rival):
    """Positions with blue to move in the seventh round."""
    report = play_match([Entrant.parse(rival)] * 2, "classic", games=3, openings="none", seed=1)
    boards = [bf.Board() for _ in report.games]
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
def test_league_weights_are_for_rivals_unlike_us(plain, rival, is_like_us):
    for board in among(rival):
        assert (expects(board, nodes=30) == expects(board, plain, nodes=30)) == is_like_us


def test_without_a_history_it_expects_the_league(plain):
    board = bf.Board.from_text(among("engine level=7")[0].to_text())
    assert expects(board, nodes=30) != expects(board, plain, nodes=30)


def test_analysis_and_low_levels_take_every_side_for_an_engine(plain):
    board = among("beginner")[0]
    assert expects(board, level=6) == expects(board, plain, level=6)
    shipped, other = (bf.Engine(seed=1, network=n).analyse(board, nodes=50) for n in (None, plain))
    assert shipped[0].scores == other[0].scores
