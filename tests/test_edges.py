"""Limits, closed streams and misleading names end cleanly."""

import subprocess
import sys

import pytest
from click.testing import CliRunner

import blokus_fast as bf
from blokus_fast._play.opening import open_game
from blokus_fast._play.thinker import Thinker
from blokus_fast.cli import main
from blokus_fast.records import _replay
from sample_games import run_python

posix = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's limits and shell")


@posix
def test_many_threads_in_little_memory_keep_every_limit():
    result = run_python("""
import resource, threading, blokus_fast as bf
board, engine = bf.Board(), bf.Engine(threads=256, memory=4)
bf.Engine().analyse(board, nodes=1)
before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
assert engine.analyse(board, time=0.5)
threading.Timer(0.2, engine.stop).start()
assert engine.analyse(board, time=10**6)
print((resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) // 1024)
""")
    assert int(result.stdout) < 20, result.stderr


@posix
@pytest.mark.parametrize(
    ("shell", "cause"),
    [
        ("{} show >&-", "standard output is closed"),
        ("{} gtp <&-", "standard input is closed"),
        ("{} play <&-", "standard input is closed"),
        ("{} show - <&-", "standard input is closed"),
        ("PYTHONUNBUFFERED= {} show >/dev/full", "No space left"),
        ("PYTHONUNBUFFERED=1 {} show >/dev/full", "No space left"),
        ("ulimit -v 2000000; echo g | {} gtp --memory 9000", "out of memory"),
        ("ulimit -v 2000000; {} play -p engine --memory 9000 </dev/null", "out of memory"),
        ("ulimit -v 2000000 -s 3000000; {} play -p engine </dev/null", "no more threads"),
    ],
)
def test_a_lack_gives_one_line(shell, cause):
    command = shell.format(f"'{sys.executable}' -m blokus_fast")
    done = subprocess.run(["bash", "-c", command], capture_output=True, text=True)
    assert done.returncode == 2 and cause in done.stderr and done.stderr.count("\n") == 1


@posix
@pytest.mark.parametrize("command", ["analyse --nodes 50", "solve --nodes 50"])
def test_a_search_goes_on_without_the_threads_that_it_cannot_have(command):
    shell = f"ulimit -v 2000000 -s 3000000; '{sys.executable}' -m blokus_fast {command} --threads 8"
    done = subprocess.run(["bash", "-c", shell], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    "arguments",
    ["show -o x.JPG", "show --svg -o x.png", "review a20 --html x.pdf", "play --save x.svg"],
)
def test_no_file_is_written_under_a_misleading_name(arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == 2 and "cannot write a ." in result.stderr
    assert not list(tmp_path.iterdir())


def test_a_save_gets_its_extension(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    CliRunner().invoke(main, "play -p human --save family", "a20\n")
    CliRunner().invoke(main, "play --save family", "t20\nsave copy\n")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["copy.blksgf", "family.blksgf"]
    assert bf.Game.load("family.blksgf").board().move_number == 3


def review_everything(size):
    game = bf.Game.loads(f"(;GM[Blokus Duo]{';B[e10];AE[e10]' * size})")
    review = bf.review(game, nodes=1)
    review.to_game(), review.to_html()


def undo_and_redo(size):
    game = bf.Game.loads(f"(;GM[Blokus Duo];B[e10];W[j5]{';;C[x]' * size})")
    controller = open_game(game, Thinker())
    assert controller.undo() and controller.redo()


@pytest.mark.parametrize("work", [review_everything, undo_and_redo])
def test_ten_times_the_nodes_are_replayed_ten_times(work, monkeypatch):
    calls, apply = [], _replay.apply
    monkeypatch.setattr(_replay, "apply", lambda *given: calls.append(1) or apply(*given))
    work(20)
    few = len(calls)
    work(200)
    assert len(calls) - few < 11 * few


def test_a_comment_of_many_newlines_is_reviewed():
    """Quadratic time would take hours here."""
    game = bf.Game("duo")
    game.root.add_variation("e10", comment="\n" * 4_000_000 + "end")
    assert bf.review(game, nodes=1).moves[0].comment.endswith("\nend")
