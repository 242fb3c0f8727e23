import pytest

import blokus_fast as bf
from blokus_fast.match import Entrant, play_match


@pytest.mark.parametrize("pair", [("beginner", "largest"), ("searcher playouts=100", "beginner")])
def test_each_sparring_rival_beats_a_simpler_one(pair):
    report = play_match(pair, "two-player", games=16, seed=1, openings="none")
    assert report.standings[0].score.low > 0.5
    assert not any(standing.forfeits for standing in report.standings)


def test_a_rival_opens_in_many_ways_but_repeats_with_its_seed(tmp_path):
    def games(name):
        pair = ["searcher playouts=1", "beginner"]
        play_match(pair, "classic", games=12, seed=1, openings="none", folder=tmp_path / name)
        return [
            tuple(bf.Game.load(path).board().history[:8])
            for path in sorted((tmp_path / name).glob("*.blksgf"))
        ]

    assert len(set(games("first"))) == 12
    assert games("first") == games("second")


@pytest.mark.parametrize(
    "text", ["searcher playouts=0", "searcher playouts=x", "searcher depth=2", "beginner a=1"]
)
def test_their_options_are_checked(text):
    with pytest.raises(ValueError, match="cannot enter"):
        Entrant.parse(text)
