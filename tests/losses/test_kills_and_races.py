"""Commands are killed at random moments, or run twice at once. `-m slow` does so many times."""

import contextlib
import itertools
import json
import random
import re
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

import blokus_fast as bf
from blokus_fast._play.library import games_folder
from blokus_fast._training.checkpoint import Checkpoint
from blokus_fast.match import resume_match
from hosting import PEOPLE, RATED, Hosted, library, moves_in
from sample_games import random_game

MATCH = ("match", "random", "random", "-g", "duo", "-j", 1, "-r", 1, "-q")
TRAIN = ("-g", "junior", "--effort", 0, "--reuse", 0.1, "-j", 1, "--gates", 0, "-r", 1)
# Saving all the time makes most kills land in a save.
SAVING_OFTEN = "import blokus_fast._training.run as run; run._CHECKPOINT_SECONDS = 0"


def repeated(times):
    seeds = [pytest.param(seed, marks=[pytest.mark.slow] if seed else []) for seed in range(times)]
    return pytest.mark.parametrize("seed", seeds)


def start(*arguments):
    code = f"{SAVING_OFTEN}; from blokus_fast.cli import main; main()"
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-u", "-c", code, *map(str, arguments)]
    return subprocess.Popen(command, text=True, **pipes)


def kill_after(process, ready, seed, seconds):
    """Kill at a random moment once `ready` holds. Whichever it is, the tests must pass."""
    while not ready():
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.005)
    time.sleep(random.Random(seed).uniform(0, seconds))
    process.kill()
    return process.communicate()[0]


def hidden_files(folder):
    return [path.name for path in folder.glob(".*")]


@repeated(30)
def test_a_killed_game_keeps_every_move_that_it_showed(tmp_path, seed):
    path = tmp_path / "game.blksgf"
    process = start("play", "--save", path, "-p", "engine", "--level", 1)
    shown = re.findall(r"plays (\S+)\.", kill_after(process, path.exists, seed, 0.3))
    assert [str(move) for _, move in bf.Game.load(path).board().history[: len(shown)]] == shown
    start("play", path).communicate()
    bf.Game.load(path).save(path)
    assert bf.Game.load(path).board().is_game_over() and not hidden_files(tmp_path)


@repeated(20)
def test_a_killed_server_keeps_every_move_that_it_showed(server, seed):
    game, shown = Hosted(server.start(), RATED), []
    killer = threading.Timer(random.Random(seed).uniform(0, 0.6), server.process.kill)
    killer.start()
    with contextlib.suppress(httpx.TransportError):
        while True:
            shown = [move["move"] for move in game.move()["moves"]]
    server.kill()
    assert moves_in(game.path)[: len(shown)] == shown
    server.start()
    assert game.move(50)["verdict"] and (len(library()[0]), library()[1]) == (1, 1)


@repeated(25)
def test_a_killed_match_keeps_every_game(tmp_path, seed):
    process = start(*MATCH, "-n", 400, "-o", tmp_path)
    kill_after(process, (tmp_path / "game-00001.json").exists, seed, 0.1)
    before = {path: path.read_bytes() for path in tmp_path.glob("game-*.json")}
    assert len(resume_match(tmp_path, games=len(before) + 2).games) >= len(before) + 2
    assert all(path.read_bytes() == data for path, data in before.items())
    assert not hidden_files(tmp_path)


@repeated(25)
def test_a_killed_training_keeps_its_checkpoint(tmp_path, seed):
    process = start("train", tmp_path, *TRAIN, "--games", 512)
    kill_after(process, (tmp_path / "curves.csv").exists, seed, 0.2)
    done = Checkpoint.load(tmp_path / "checkpoint.zip").progress.games
    assert done >= int((tmp_path / "curves.csv").read_text().splitlines()[-1].split(",")[1])
    assert f"Resuming after {done} games" in start("train", tmp_path, "-j", 1).communicate()[1]
    assert Checkpoint.load(tmp_path / "checkpoint.zip").progress.games >= 512
    assert not hidden_files(tmp_path)


@repeated(20)
def test_a_server_and_a_terminal_that_move_at_once_make_one_game(server, seed):
    game, rng = Hosted(server.start(), PEOPLE, clock={"seconds": 600}), random.Random(seed)
    terminal, confirmed = start("play", game.path), {}
    assert any("Move 1:" in line for line in terminal.stdout)

    def type_in(text):
        """What the terminal says to a line."""
        terminal.stdin.write(f"{text}\nmoves X a1\n")
        terminal.stdin.flush()
        return "".join(itertools.takewhile(lambda line: line != "0 moves.\n", terminal.stdout))

    with ThreadPoolExecutor(1) as pool:
        for number in range(1, 13):
            state = game.get().json()
            ours, theirs = rng.sample(state["legal_moves"], 2)
            type_in("score")
            typed = pool.submit(
                lambda *a: time.sleep(a[0]) or type_in(a[1]), rng.uniform(0, 0.01), theirs
            )
            accepted = game.do("move", move=ours, position=state["position"]).is_success
            assert accepted != (f"plays {theirs}." in typed.result())
            confirmed[number] = ours if accepted else theirs
    terminal.communicate()
    assert moves_in(game.path) == list(confirmed.values())
    assert list(games_folder().iterdir()) == [game.path]


@repeated(10)
def test_two_plays_on_one_save_keep_both_games(tmp_path, seed):
    path = tmp_path / "game.blksgf"
    bf.Game("duo").save(path)
    boards = [random_game("duo", 2 * seed + i, 6) for i in range(2)]
    processes = [start("play", "--save", path, "-p", "human") for _ in boards]
    for process in processes:
        assert any("Move 1:" in line for line in process.stdout)
    for process, board in zip(processes, boards, strict=True):
        process.stdin.write("".join(f"{move}\n" for _, move in board.history))
        process.stdin.flush()
    for process in processes:
        process.communicate()
    saved = [bf.Game.load(file).board() for file in (path, *games_folder().glob("*.blksgf"))]
    assert saved in (boards, boards[::-1])


@repeated(5)
def test_two_matches_in_one_folder_make_one(tmp_path, seed):
    processes = [start(*MATCH, "-n", 60, "-o", tmp_path) for _ in range(2)]
    errors = [process.communicate()[1] for process in processes]
    assert "" in errors and all(not text or "another blokus-fast" in text for text in errors)
    assert json.loads((tmp_path / "report.json").read_text())["games"] == 60
    assert len(resume_match(tmp_path).games) == len(list(tmp_path.glob("*.blksgf"))) == 60


@repeated(5)
def test_two_trainings_in_one_folder_make_one(tmp_path, seed):
    processes = [start("train", tmp_path, *TRAIN, "--games", 256) for _ in range(2)]
    errors = [process.communicate()[1] for process in processes]
    fresh = [text for text in errors if not re.search("another blokus-fast|Resuming", text)]
    assert len(fresh) == 1
    assert Checkpoint.load(tmp_path / "checkpoint.zip").progress.games >= 256
