import _thread
import json
import random
import subprocess
import sys

import pytest
from click.testing import CliRunner

import blokus_fast as bf
from blokus_fast.cli import main
from referee import Referee

# Two pentominoes of each colour, heading for the centre by different routes.
OPENING = [
    "c18,b19,c19,a20,b20",
    "r18,r19,s19,t19,t20",
    "t1,t2,s2,s3,r2",
    "a1,a2,a3,b3,c3",
    "d17,d16,e16,e15,d15",
    "q17,p17,p16,o16,o15",
    "q3,q4,p4,p5,o5",
    "d4,d5,e5,e6,f5",
]


def board_after(moves, variant="solo", **rules):
    board = bf.Board(variant, **rules)
    for move in moves:
        board.push(move)
    return board


def random_moves(count, seed):
    """The first `count` moves of a random game, or all but the last if it is negative."""
    board, rng = bf.Board("solo"), random.Random(seed)
    while not board.is_game_over():
        board.push(rng.choice(board.legal_moves))
    return [move for _, move in board.history[:count]]


def check(board, solution):
    """Plays the solution, which must end the game as it says."""
    board = board.copy()
    for color, move in solution.placements:
        assert board.turn == color
        board.push(move)
    assert board.is_game_over()
    assert sum(map(board.squares_left, board.colors)) == solution.squares_left
    assert 0 <= solution.lower_bound <= solution.squares_left
    return board


def referee_winners(moves):
    referee = Referee("solo")
    for move in moves:
        referee.play(move)
    return referee.winners()


def fewest_left(board, known):
    if board.key() not in known:
        results = []
        for move in board.legal_moves:
            board.push(move)
            results.append(fewest_left(board, known))
            board.pop()
        known[board.key()] = min(results, default=sum(map(board.squares_left, board.colors)))
    return known[board.key()]


def test_each_seed_gives_its_own_solution_of_the_empty_board():
    ends = set()
    for seed in range(10):
        solution = bf.solve(seed=seed, nodes=100_000)
        assert solution.complete and solution.optimal and not solution.impossible
        assert referee_winners(solution.moves) == [0]
        ends.add(check(bf.Board("solo"), solution).to_numpy().tobytes())
    assert len(ends) == 10


@pytest.mark.parametrize("threads", [1, 3])
def test_an_opening_without_symmetry_is_completed(threads):
    board = board_after(OPENING)
    solution = bf.solve(board, seed=1, nodes=2_000_000, threads=threads)
    assert len(board.history) == 8
    assert referee_winners(OPENING + solution.moves) == [0]


@pytest.mark.parametrize("played", [1, 2, 3, 5])
@pytest.mark.parametrize("start", ["own-corner", "any-corner"])
def test_any_colour_may_be_next(played, start):
    board = board_after(OPENING[:played], start=start)
    assert check(board, bf.solve(board, seed=2, nodes=500_000)).winners() == [0]


def test_a_seed_repeats():
    board = board_after(random_moves(20, 1))
    first, second = (bf.solve(board, seed=5, nodes=5000) for _ in range(2))
    assert (first.moves, first.nodes) == (second.moves, second.nodes)


@pytest.mark.parametrize("played", [0, 1, 9, 30, 50])
@pytest.mark.parametrize(
    "limit", [{"nodes": 1}, {"nodes": 3000}, {"time": 1e-9}, {"stop": lambda: True}]
)
def test_any_limit_gives_a_whole_legal_game(played, limit):
    board = board_after(random_moves(played, played))
    check(board, bf.solve(board, seed=1, **limit))


def test_more_search_places_more():
    board = board_after(random_moves(24, 3))
    hasty, careful = (bf.solve(board, seed=1, nodes=nodes) for nodes in (1, 20_000))
    assert careful.squares_left < hasty.squares_left


def test_failing_to_find_a_solution_is_no_proof():
    known = bf.solve(seed=3).moves
    for played in range(2, 84, 3):
        solution = bf.solve(board_after(known[:played]), seed=1, nodes=1)
        assert not solution.impossible and solution.optimal == solution.complete


@pytest.mark.parametrize("seed", [2, 3, 5, 6, 7])
def test_endings_are_solved_exactly(seed):
    board = board_after(random_moves(-5, seed))
    solution = bf.solve(board, seed=1, nodes=500_000)
    check(board, solution)
    assert solution.optimal and solution.impossible
    assert solution.squares_left == fewest_left(board, {})


def test_a_walled_in_colour_proves_impossibility_at_once():
    board = bf.Board.from_pieces("solo", [(0, "a20"), (1, "b19")])
    solution = bf.solve(board, nodes=1)
    check(board, solution)
    assert solution.impossible and solution.lower_bound >= 88


def test_a_finished_game_needs_no_moves():
    solved = board_after(bf.solve(seed=1).moves)
    assert (bf.solve(solved).moves, bf.solve(solved).complete) == ([], True)
    stuck = bf.solve(board_after(random_moves(84, 1)))
    assert (stuck.moves, stuck.impossible, stuck.optimal) == ([], True, True)


def test_following_hints_keeps_to_the_previous_solution():
    board = board_after(OPENING)
    solution = bf.solve(board, seed=1, nodes=2_000_000)
    while not board.is_game_over():
        solution = bf.solve(board, nodes=1, previous=solution)
        board.push(solution.moves[0])
    assert board.winners() == [0]


def test_a_previous_solution_that_no_longer_fits_does_no_harm():
    board = board_after(random_moves(10, 2))
    check(board, bf.solve(board, nodes=500, previous=bf.solve(seed=1)))


def test_other_four_colour_boards_are_read_as_solo():
    board = board_after(OPENING, "three-player")
    check(board, bf.solve(board, level=1))
    with pytest.raises(ValueError, match="four-colour board, not duo"):
        bf.solve(bf.Board("duo"))


@pytest.mark.parametrize("threads", [1, 2])
def test_stop_ends_a_long_search(threads):
    board = board_after(random_moves(24, 3))
    answers = iter([False, False, True])
    check(board, bf.solve(board, time=3600, threads=threads, stop=lambda: next(answers)))
    with pytest.raises(ZeroDivisionError):
        bf.solve(board, time=3600, threads=threads, stop=lambda: 1 / 0)
    with pytest.raises(KeyboardInterrupt):
        bf.solve(board, time=3600, threads=threads, stop=_thread.interrupt_main)


def test_the_interpreter_can_exit_during_a_search():
    script = """
import threading, blokus_fast as bf
board, polled = bf.Board.from_pieces("solo", [(0, "a20"), (1, "b19")]), threading.Event()
options = {"time": 3600, "threads": 2, "stop": polled.set}
threading.Thread(target=bf.solve, args=[board], kwargs=options, daemon=True).start()
polled.wait()
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize(
    "options",
    [
        {"board": "solo"},
        {"time": 0},
        {"time": float("nan")},
        {"nodes": 0},
        {"nodes": 2**64},
        {"level": 10},
        {"threads": 0},
        {"seed": 1.5},
        {"stop": True},
        {"previous": ["a20"]},
    ],
)
def test_bad_arguments_are_refused(options):
    with pytest.raises((TypeError, ValueError), match=next(iter(options))):
        bf.solve(**options)


def run(*arguments):
    return CliRunner().invoke(main, ["solve", *arguments])


def test_the_command_prints_the_moves_after_a_position_as_json():
    result = run(" ".join(OPENING), "--json", "--seed", "1", "--nodes", "2000000")
    report = json.loads(result.stdout)
    assert report["complete"] and report["colors"][:2] == ["blue", "yellow"]
    assert board_after(OPENING + report["moves"]).winners() == [0]


def test_the_command_saves_a_solved_game(tmp_path):
    result = run("--seed", "4", "-o", str(tmp_path / "solved.blksgf"))
    assert result.stdout.endswith("Solved: every piece is placed!\n")
    assert bf.Game.load(tmp_path / "solved.blksgf").board().winners() == [0]


@pytest.mark.parametrize(
    ("moves", "nodes", "verdict"),
    [
        (random_moves(12, 1), 1, "This is the best found"),
        (random_moves(54, 1), 1, "impossible: at least"),
        (random_moves(-3, 1), 100_000, "no other moves do better"),
    ],
)
def test_the_command_claims_only_what_is_proven(moves, nodes, verdict):
    result = run(" ".join(map(str, moves)), "--nodes", str(nodes), "--seed", "1")
    assert result.exit_code == 0 and verdict in result.stdout


def test_the_command_refuses_the_small_board():
    result = run("--game", "duo", "--solo")
    assert result.exit_code == 2 and "four-colour" in result.stderr
