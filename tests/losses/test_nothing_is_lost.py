"""Ways in which a user's work could be lost, tried through the commands and the public API."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

import blokus_fast as bf
from blokus_fast import _networks
from blokus_fast.cli import main, review
from blokus_fast.match import play_match
from sample_games import random_game

NOTED = "Round 1 (final)\n(;GM[Blokus Duo];B[e10]C[Mine];W[j5]C[Main];B[f9,f8]C[Last])\nThanks :)\n"
TRAIN = ("-g", "junior", "--games", 1, "--gates", 0, "-j", 1, "--init", "shipped")


def run(*arguments, typed=""):
    return CliRunner().invoke(main, list(map(str, arguments)), typed)


def moves_in(path):
    return [str(move) for _, move in bf.Game.load(path).board().history]


@pytest.fixture
def path(tmp_path):
    (tmp_path / "game.blksgf").write_text(NOTED)
    return tmp_path / "game.blksgf"


def test_a_retry_leaves_a_finished_game_its_main_line_and_result(path):
    game = bf.Game.from_board(random_game("duo", 1))
    game.save(path)
    assert run("play", "--save", path, "--move", 14, "-p", "engine", "--nodes", 5).exit_code == 0
    saved = bf.Game.load(path)
    assert (saved.board().history, saved.result) == (game.board().history, game.result)
    assert sum(len(node.variations) > 1 for node in saved.mainline()) == 1


def test_a_review_does_not_erase_a_move_saved_meanwhile(path, monkeypatch):
    def while_someone_plays(*arguments, **options):
        game = bf.Game.load(path)
        game.end().add_variation("k6,k7")
        game.save(path)
        return bf.review(*arguments, **options)

    monkeypatch.setattr(review, "review", while_someone_plays)
    result = run("review", path, "--sgf", path, "--nodes", 5)
    assert moves_in(path)[-1] == "k6,k7"
    assert result.exit_code == 2 and "changed by another program" in result.stderr
    assert "Win chance" in result.stdout


@pytest.mark.parametrize("more", ["", "play w j5,j6\n"])
def test_gtp_keeps_what_was_undone(path, more):
    run("gtp", typed=f"loadsgf {path}\nundo\nundo\n{more}savesgf {path}\n")
    assert moves_in(path) == ["e10", *more.split()[2:]]
    assert all(comment in path.read_text() for comment in ("C[Mine]", "C[Main]", "C[Last]"))


@pytest.mark.parametrize(
    "save",
    [
        lambda path: bf.Game.load(path).save(path),
        lambda path: run("review", path, "--sgf", path, "--nodes", 5),
        lambda path: run("gtp", typed=f"loadsgf {path}\ng\nsavesgf {path}\n"),
        lambda path: run("play", "--save", path, "-p", "human", typed="k6,k7\n"),
    ],
)
def test_saving_in_place_keeps_the_notes_around_a_game(path, save):
    for _ in range(2):
        save(path)
        text = path.read_text()
        assert text.startswith("Round 1 (final)\n(\n;") and text.endswith("\n)\nThanks :)\n")


def test_the_remnant_of_a_longer_game_is_no_note(path):
    path.write_text("(;GM[Blokus Duo];B[e10])\n7,k8];B[a1])\n")
    bf.Game.load(path).save(path)
    assert path.read_text() == bf.Game.load(path).dumps()


def test_saving_over_a_list_of_moves_keeps_its_comments(path):
    path.write_text("# Club night\ne10 # timid\nj5\n# both are\n")
    run("review", path, "-g", "duo", "--sgf", path, "--nodes", 5)
    game = bf.Game.load(path)
    comments = [node.comment.partition("\n")[0] for node in (game.root, *game.mainline())]
    assert comments == ["Club night", "timid", "both are"]


def test_a_save_never_grows_past_what_can_be_opened(path):
    game = bf.Game.load(path)
    game.root.comment = "x" * (2**24 - len(game.dumps()) - 40)
    game.save(path)
    result = run("play", "--save", path, "-p", "human", typed="k6,k7\n")
    assert moves_in(path) == ["e10", "j5", "f8,f9"]
    assert moves_in(result.stderr.rpartition("Saved in ")[2].strip())[-1] == "k6,k7"
    game.end().comment = "x" * 100
    with pytest.raises(OSError, match="would not open again"):
        game.save(path)


def test_repeating_a_match_never_shrinks_it(tmp_path):
    command = ("match", "random", "random", "-g", "duo", "-j", 1, "-o", tmp_path, "--json")
    run(*command, "-n", 104)
    assert json.loads(run(*command).stdout)["games"] == 104
    assert len(play_match(["random", "random"], "duo", folder=tmp_path).games) == 104
    assert json.loads(run(*command, "-n", 2).stdout)["games"] == 2
    for name in ("match.json", "report.json"):
        assert json.loads((tmp_path / name).read_text())["games"] == 104


def test_a_second_match_stays_out_of_a_folder_in_use(tmp_path):
    def meanwhile(results):
        seen.append(run("match", "--resume", tmp_path, "-j", 1))
        return 1

    seen = []
    play_match(["random", "random"], "duo", games=2, folder=tmp_path, cpu_budget=meanwhile)
    assert seen[0].exit_code == 2 and "another blokus-fast" in seen[0].stderr


def test_a_second_training_stays_out_of_a_folder_in_use(tmp_path):
    command = [sys.executable, "-m", "blokus_fast", "train", tmp_path, "-g", "duo", "-j", "1"]
    with subprocess.Popen([*command, "--minutes", "0.5"], stderr=subprocess.PIPE) as first:
        assert first.stderr.read(1)  # Its progress bar.
        second = run("train", tmp_path, "-j", 1)
        first.kill()
    assert second.exit_code == 2 and "another blokus-fast" in second.stderr


def test_training_starts_again_after_a_full_disk(tmp_path, monkeypatch):
    def full(*arguments):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("blokus_fast._training.checkpoint.write_atomic", full)
        assert "No space" in run("train", tmp_path, *TRAIN).stderr
    assert run("train", tmp_path, *TRAIN).exit_code == 0


def test_training_never_starts_over_another_network(tmp_path):
    _networks.save(tmp_path / "best.blknet", _networks.shipped("duo"))
    assert "holds a network but no checkpoint" in run("train", tmp_path, *TRAIN).stderr


def test_the_next_save_clears_up_after_a_kill(path):
    code = f"import os, blokus_fast as bf; os.fsync = os._exit; bf.Game().save({str(path)!r})"
    subprocess.run([sys.executable, "-c", code])
    assert path.read_text() == NOTED
    bf.Game().save(path.with_name("next.blksgf"))
    assert sorted(file.name for file in path.parent.iterdir()) == ["game.blksgf", "next.blksgf"]


def test_a_bot_that_hangs_ends_with_a_match_that_is_killed(tmp_path):
    psutil = pytest.importorskip("psutil")
    bot = tmp_path / "bot.py"
    bot.write_text(
        "import os, signal, time\n"
        "def choose(board):\n"
        "    open('pid', 'w').write(str(os.getpid()))\n"
        "    os.kill(os.getppid(), signal.SIGKILL)\n"
        "    time.sleep(1000)\n"
    )
    code = "from blokus_fast.match import play_match; play_match(['bot.py:choose', 'random'])"
    assert subprocess.run([sys.executable, "-c", code], cwd=tmp_path).returncode == -9
    pid = int((tmp_path / "pid").read_text())
    for _ in range(600):
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return
            psutil.Process(pid).wait(0.1)
        except psutil.TimeoutExpired:
            continue
        except psutil.NoSuchProcess:
            return
    psutil.Process(pid).kill()
    pytest.fail("the bot outlived its match")
