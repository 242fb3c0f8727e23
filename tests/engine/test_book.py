import pickle

import numpy as np
import pytest
from click.testing import CliRunner

import blokus_fast as bf
from blokus_fast.cli import main
from blokus_fast.variants import STARTS

LINES = {
    (bf.Move(first).rotated(20, turns), bf.Move(second).rotated(20, turns))
    for first, second in [
        ("a20,b20,b19,b18,c18", "d17,d16,e16,e15,f15"),
        ("a20,a19,b19,b18,c18", "d17,e17,e16,e15,f15"),
    ]
    for turns in range(4)
}
FIRST_MOVES = {first for first, _ in LINES}


def red_to_move():
    board = bf.Board()
    board.push("a20")
    board.push("t20")
    return board


def is_searched(board):
    engine = bf.Engine()
    engine.play(board, nodes=50)
    return engine.last_analysis.nodes == 50


def opening(board, engine, **limits):
    """The first two moves of red and green."""
    for _ in range(8):
        board.push(engine.play(board, **limits))
    moves = [placement.move for placement in board.history]
    return set(zip(moves[2:4], moves[6:], strict=True))


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize("limits", [{"nodes": 1}, {"level": 7}, {"clock": bf.Clock(1)}])
def test_red_and_green_follow_a_line(start, limits):
    board = bf.Board(start=start)
    assert opening(board, bf.Engine(), **limits) <= LINES
    assert is_searched(board)


def test_other_colours_and_variants_search():
    assert is_searched(bf.Board())
    board = bf.Board("two-player")
    board.turn = "red"
    assert is_searched(board)


def test_the_seed_chooses_among_all_the_lines():
    played = [opening(bf.Board(), bf.Engine(seed=seed), nodes=1) for seed in range(20)]
    assert len(set().union(*played)) == len(LINES) // 2
    assert opening(bf.Board(), bf.Engine(seed=5), nodes=1) == played[5]


def test_a_book_move_comes_with_its_analysis():
    engine = bf.Engine()
    assert engine.play(red_to_move()) == engine.last_analysis[0].move
    assert 0 < engine.last_analysis[0].win_chance < 1


def test_a_colour_that_left_the_book_searches():
    board = bf.Board()
    for move in ("a20", "t20", "t1", "a1", "b19,c19", "s19,r19"):
        board.push(move)
    assert is_searched(board)


def test_a_colour_that_has_fallen_behind_searches():
    board = bf.Board()
    for move in ("t20", "s19,r19", "q18,p18,o18"):
        board.push_as("yellow", move)
    board.turn = "red"
    assert is_searched(board)


def test_low_levels_and_analysis_consider_every_move():
    assert {bf.Engine(seed=seed).play(red_to_move(), level=1) for seed in range(20)} - FIRST_MOVES
    assert len(bf.Engine().analyse(red_to_move(), nodes=200, top=20)) == 20


def test_an_evaluator_plays_its_own_moves():
    def evaluator(leaves):
        return np.zeros(len(leaves.actions)), np.zeros((len(leaves), 4))

    engines = [bf.Engine(evaluator=evaluator, seed=seed) for seed in range(9)]
    assert {engine.play(red_to_move(), nodes=1) for engine in engines} - FIRST_MOVES


@pytest.mark.parametrize("book", [True, False])
def test_it_can_be_turned_off(book):
    engine = pickle.loads(pickle.dumps(bf.Engine(book=book)))
    engine.play(red_to_move(), nodes=50)
    assert (engine.last_analysis.nodes == 50) != book

    flags = ["gtp", "--game", "classic", "--nodes", "50", *["--nobook"] * (not book)]
    answers = CliRunner().invoke(main, flags, input="genmove 3\nmove_values\n").stdout
    assert (len(answers.split("\n\n")[1].splitlines()) == 1) == book
