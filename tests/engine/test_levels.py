import collections
import itertools

import pytest
from click.testing import CliRunner

import blokus_fast as bf
from blokus_fast.cli import main
from blokus_fast.levels import level_rating, level_ratings
from blokus_fast.match import Entrant
from sample_games import random_game

OPPOSED = [name for name, info in bf.VARIANTS.items() if info.sides > 1]


@pytest.mark.parametrize("variant", OPPOSED)
def test_a_level_gains_nothing_from_any_other_search(variant):
    board, shared = bf.Board(variant), bf.Engine(seed=1)
    while not board.is_game_over():
        level = (2, 7, 6.5)[board.move_number % 3]
        move = shared.play(board, level=level)
        assert move == bf.Engine(seed=1).play(board, level=level)
        shared.analyse(board, nodes=100, moves=[move])
        board.push(move)


def test_a_level_of_the_puzzle_gains_nothing_from_a_hint():
    board, engine = random_game("solo", 1, 8), bf.Engine(seed=1)
    engine.play(board, nodes=50_000)
    engine.play(board, level=0)
    fresh = bf.Engine(seed=1)
    fresh.play(board, level=0)
    assert engine.last_analysis == fresh.last_analysis


def test_effort_rises_smoothly_along_the_dial():
    def nodes(level):
        engines = (bf.Engine(seed=seed) for seed in range(100))
        return sum(engine.analyse(bf.Board("duo"), level=level).nodes for engine in engines) / 100

    efforts = [nodes(level) for level in (0, 5, 5.1, 5.3, 5.5, 6, 6.5, 7)]
    assert efforts[1:] == sorted(set(efforts))
    assert [efforts[i] for i in (0, 5, 6, 7)] == [1, 4, 13, 64]


@pytest.mark.parametrize("level", [-0.1, 9.01, float("nan"), "3"])
def test_the_dial_has_ends(level):
    with pytest.raises((TypeError, ValueError), match="level must be"):
        bf.Engine().play(bf.Board(), level=level)


@pytest.mark.parametrize("variant", OPPOSED)
def test_ratings_rise_all_along_the_dial(variant):
    ratings = level_ratings(variant)
    for (level, rating), (_, above) in itertools.pairwise(ratings.items()):
        assert rating < level_rating(variant, level + 0.25) < above


def test_a_strong_level_varies_its_openings():
    def commonest(book):
        boards = [bf.Board("duo") for _ in range(40)]
        for seed, board in enumerate(boards):
            board.push(bf.Engine(seed=seed, book=book).play(board, level=7))
        return max(collections.Counter(board.canonical_key() for board in boards).values())

    assert commonest(True) <= 16 < commonest(False)


@pytest.mark.parametrize("level", ["0", "3.5"])
def test_every_interface_takes_any_level(level):
    def run(*words, text=""):
        result = CliRunner().invoke(main, words, input=text)
        assert result.exit_code == 0, result.output
        return result.stdout

    board = bf.Board("duo")
    move = bf.Engine(seed=1).play(board, level=float(level))
    gtp = ["gtp", "-g", "duo", "--seed", "1"]
    assert run(*gtp, "--level", level, text="g\n").split() == ["=", str(move)]
    assert f"= {move}" in run(*gtp, text=f"param level {float(level)}\ng\n")
    for seats in ["--players", f"e:{level},h"], ["--players", "e,h", "--level", level]:
        assert str(move) in run("play", "-g", "duo", "--seed", "1", *seats)
    assert run("games").count(f"level {level} v") == 2
    assert str(Entrant.parse(f"engine level={level}")) == f"engine level={level}"


def test_gtp_keeps_a_plain_zero_for_no_level():
    text = "param level 0.0\nparam\nparam level 0\nparam\n"
    lines = CliRunner().invoke(main, ["gtp"], input=text).stdout.splitlines()
    assert [line for line in lines if line.startswith("level")] == ["level 0.0", "level 0"]
