import json
import sys

import numpy as np
import pytest
from click.testing import CliRunner

import blokus_fast as bf
from blokus_fast import _core
from blokus_fast.board import position_of
from blokus_fast.cli import main
from blokus_fast.match import play_match
from sample_games import random_game, run_python


def self_play(variant, engine, **limits):
    board = bf.Board(variant)
    while not board.is_game_over():
        board.push(engine.play(board, **limits))
    return board


@pytest.mark.parametrize("variant", bf.VARIANTS)
def test_a_seed_and_a_node_limit_repeat_a_game(variant):
    first, second = (self_play(variant, bf.Engine(seed=3), nodes=60) for _ in range(2))
    assert first.history == second.history


@pytest.mark.parametrize("level", [1, 5])
def test_games_vary_from_seed_to_seed(level):
    assert (
        len({self_play("duo", bf.Engine(seed=seed), level=level).key() for seed in range(5)}) == 5
    )


def test_asking_twice_gives_the_same_analysis():
    engine, board = bf.Engine(seed=1), random_game("duo", 1, 6)
    assert engine.analyse(board, nodes=500) == engine.analyse(board, nodes=500)


@pytest.mark.parametrize("network", [None, "handmade"])
@pytest.mark.parametrize("variant", [name for name in bf.VARIANTS if name != "solo"])
def test_analysis_is_coherent_and_the_same_on_every_kernel(kernel, variant, network):
    board = random_game(variant, 2, 11, start="any-corner")
    analysis = bf.Engine(seed=1, network=network).analyse(board, nodes=150, top=4)
    assert (len({found.move for found in analysis}), analysis.nodes) == (4, 150)
    for found in analysis:
        assert sum(found.win_chances) == pytest.approx(1, abs=1e-4)
        assert found.win_chance == found.win_chances[board.side]
        own = [
            s
            for s, side in zip(found.scores, board.info.side_of, strict=True)
            if side == board.side
        ]
        assert found.score == pytest.approx(sum(own), abs=1e-3)
        end = board.copy()
        for move in found.line:
            end.push(move)
    _core.use_kernel("portable")
    assert bf.Engine(seed=1, network=network).analyse(board, nodes=150, top=4) == analysis


@pytest.mark.parametrize("variant", ["duo", "two-player", "three-player", "classic"])
def test_it_outplays_the_largest_piece_player(variant):
    report = play_match(["engine nodes=30", "largest"], variant, games=8, seed=1)
    assert report.standings[0].score.value == 1


def test_analysis_can_be_narrowed_or_ask_for_everything():
    board, engine = bf.Board("classic"), bf.Engine(seed=1)
    assert {str(c.move) for c in engine.analyse(board, nodes=50, moves=["a20", "a19,a20"])} == {
        "a20",
        "a19,a20",
    }
    assert len(engine.analyse(board, nodes=1, top=1000)) == 58
    with pytest.raises(bf.IllegalMoveError):
        engine.analyse(board, moves=["b2"])


def test_a_finished_game_has_no_move():
    board = random_game("duo", 1)
    assert bf.Engine().analyse(board) == []
    with pytest.raises(ValueError, match="game is over"):
        bf.Engine().play(board)


def test_the_tree_is_kept_for_the_next_move():
    engine, board = bf.Engine(seed=1), random_game("duo", 1, 4)
    for move in engine.analyse(board, nodes=5000, top=1)[0].line[:2]:
        board.push(move)
    assert engine.analyse(board, nodes=1, top=1)[0].visits > 10


@pytest.mark.parametrize("variant", ["duo", "junior"])
def test_the_first_player_does_not_let_itself_be_mirrored(variant):
    for seed in range(10):
        board, engine = bf.Board(variant), bf.Engine(seed=seed)
        for _ in range(3):
            move = engine.play(board, level=1 + seed % 5)
            board.push(move)
            image = bf.Move.from_cells((13 - x, 13 - y) for x, y in move.cells)
            if image not in board.legal_moves:
                break
            board.push(image)
        else:
            pytest.fail(f"seed {seed} was mirrored: {board.history}")


def test_batch_evaluation_knows_finished_games_and_both_scorings():
    boards = [random_game("classic", seed) for seed in range(5)]
    assert bf.Engine().evaluate(boards).scores.tolist() == [board.scores() for board in boards]
    advanced, basic = bf.Engine().evaluate([bf.Board(), bf.Board(scoring="basic")]).scores
    assert (advanced > basic).all()
    chances = bf.Engine().evaluate(random_game("teams", 1, n) for n in range(9)).win_chances
    assert np.allclose(chances.sum(axis=1), np.ones(9))


def test_an_empty_clock_still_gives_a_move():
    board = bf.Board()
    assert bf.Engine().play(board, clock=bf.Clock(0)) in board.legal_moves


def allot(clock, board):
    timer = _core.Clock(clock.remaining, clock.increment, clock.moves_to_go or 0)
    return timer.allot(position_of(board))


def test_a_clock_is_spread_over_the_game():
    board = bf.Board("duo")
    assert 2 < allot(bf.Clock(60), board) < 10
    assert allot(bf.Clock(60, 5), board) == pytest.approx(allot(bf.Clock(60), board) + 5)
    assert 30 < allot(bf.Clock(60, moves_to_go=1), board) < 60
    assert allot(bf.Clock(1, 30), board) < 1


def test_a_clock_is_saved_until_four_colours_meet():
    board, engine, seconds = bf.Board(), bf.Engine(seed=1), []
    for _ in range(12):
        seconds.append(allot(bf.Clock(60), board))
        board.push(engine.play(board, nodes=1))
    assert 0 < 4 * max(seconds[:8]) < min(seconds[8:])


def test_a_search_stops_sooner_when_later_moves_get_the_time():
    def nodes(clock):
        board, engine, total = bf.Board(), bf.Engine(seed=1), 0
        for _ in range(8):
            engine.play(board, nodes=600, clock=clock)
            total += engine.last_analysis.nodes
            board.push(bf.Engine(seed=1).play(board, nodes=1))
        return total

    assert nodes(bf.Clock(10**5)) < nodes(bf.Clock(10**5, moves_to_go=1)) == nodes(None)


@pytest.mark.parametrize("threads", [1, 3])
def test_a_full_tree_is_pruned_and_the_search_goes_on(threads):
    analysis = bf.Engine(threads=threads, memory=4).analyse(bf.Board("duo"), nodes=30_000, top=1)
    assert analysis.nodes == 30_000
    assert len(analysis[0].line) > 3


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(
    "call",
    [
        "bf.Engine(threads=2).analyse(board, nodes=10**15)",
        "bf.perft(board, 9)",
        "bf.playouts(board, 10**8)",
    ],
)
def test_ctrl_c_interrupts(call):
    result = run_python(f"""
import os, signal, threading, numpy, blokus_fast as bf
signal.signal(signal.SIGINT, signal.default_int_handler)
board = bf.Board()
try:
    threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
    {call}
except KeyboardInterrupt:
    print("interrupted")
""")
    assert result.stdout == "interrupted\n"


def test_the_bench_signature_repeats():
    runs = [
        json.loads(CliRunner().invoke(main, f"bench -g duo --nodes {nodes} --json").stdout)
        for nodes in (50, 50, 80)
    ]
    assert runs[0]["kernel"] == bf.kernel()
    assert runs[0]["signature"] == runs[1]["signature"] != runs[2]["signature"]
