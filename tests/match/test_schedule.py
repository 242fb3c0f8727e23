import collections
import itertools

import pytest

import blokus_fast as bf
from blokus_fast.match._entrants import read_entrants
from blokus_fast.match._schedule import Settings, fixtures, lineups


def openings(variant, seed, count, moves=1):
    settings = Settings(
        read_entrants(["random", "random"]), variant, "advanced", "own-corner", seed, moves
    )
    games = itertools.islice(fixtures(settings), count * settings.games_an_opening())
    return list({game.opening: game.moves for game in games}.values())


@pytest.mark.parametrize("engines", [2, 3, 4])
@pytest.mark.parametrize("sides", [1, 2, 3, 4])
def test_each_engine_plays_each_opening_equally_from_every_seat(engines, sides):
    for opening in range(6):
        games = lineups(engines, sides, opening)
        for engine in range(engines):
            counts = {sum(game[side] == engine for game in games) for side in range(sides)}
            assert len(counts) == 1 and counts != {0}


def test_two_engines_play_one_against_the_rest():
    assert lineups(2, 4, 0) == [(0, 1, 1, 1), (1, 0, 1, 1), (1, 1, 0, 1), (1, 1, 1, 0)]


def test_four_engines_sit_in_every_order():
    games = collections.Counter(game for opening in range(6) for game in lineups(4, 4, opening))
    assert games == collections.Counter(itertools.permutations(range(4)))


def test_the_seed_selects_the_openings():
    assert openings("duo", 1, 10) == openings("duo", 1, 20)[:10]
    assert not set(openings("duo", 1, 10)) & set(openings("duo", 2, 10))


@pytest.mark.parametrize("variant", ["classic", "duo", "junior"])
def test_openings_differ_and_head_for_the_centre_with_pentominoes(variant):
    found = openings(variant, 3, 60)
    assert len(set(found)) == 60
    info = bf.VARIANTS[variant]

    def distance(cell):
        return sum(abs(coordinate - (info.size - 1) / 2) for coordinate in cell)

    for moves in found:
        for start, move in zip(info.starts, map(bf.Move, moves), strict=True):
            assert len(move) == 5
            assert min(map(distance, move.cells)) <= distance(start) - 2


def test_openings_may_be_empty_or_long():
    assert openings("duo", 1, 2, moves=0) == [(), ()]
    assert [len(moves) for moves in openings("classic", 1, 2, moves=3)] == [12, 12]
