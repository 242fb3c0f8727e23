"""Games are saved after every move, resume, and never destroy anything."""

import os
import subprocess
import sys
from pathlib import Path

import platformdirs
import pytest
from click.testing import CliRunner
from platformdirs.macos import MacOS
from platformdirs.unix import Unix
from platformdirs.windows import Windows

import blokus_fast as bf
from blokus_fast._play import Record
from blokus_fast._play.library import games_folder, unfinished_games
from blokus_fast._play.opening import open_game
from blokus_fast._play.seats import HUMAN
from blokus_fast._play.thinker import Thinker
from blokus_fast.cli import main

HUMANS = ("--game", "duo", "--players", "human")
ANNOTATED = "(;GM[Blokus Duo]XX[kept]RE[B+R];B[e10]C[Mine](;W[j5]C[Main])(;W[j5,j6]C[Side]))"


def play(*arguments, typed=""):
    return CliRunner().invoke(main, ["play", *map(str, arguments)], typed)


def moves_in(path):
    return [str(move) for _, move in bf.Game.load(path).board().history]


@pytest.fixture
def annotated(tmp_path):
    path = tmp_path / "mine.blksgf"
    path.write_text(ANNOTATED)
    return path


def test_a_killed_game_resumes_with_its_seats_and_rules():
    command = [sys.executable, "-m", "blokus_fast", "play", *HUMANS, "--scoring", "basic"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(b"e10\n")
        process.stdin.flush()
        assert any(b"Blue plays e10" in line for line in process.stdout)
        process.kill()
    result = play("--resume", typed="j5\n")
    assert "basic scoring" in result.stdout
    assert [moves_in(path) for path in games_folder().iterdir()] == [["e10", "j5"]]


def test_resuming_keeps_an_undo_and_the_engine_limits():
    play("--game", "duo", "--nodes", 7, typed="e10\nundo\n")
    assert "Move 1: Blue" in play("--resume").stdout
    assert Record(bf.Game.load(next(unfinished_games()).path)).played.limits.nodes == 7


def test_a_new_game_leaves_the_earlier_one_and_mentions_it():
    play(*HUMANS, typed="e10\n")
    result = play("--game", "junior", "--players", "human", typed="e10,e11\n")
    assert "--resume" in result.stderr
    assert sorted(map(moves_in, games_folder().iterdir())) == [["e10"], ["e10,e11"]]
    assert "Blokus: duo" in play("--resume", "--game", "duo").stdout


def test_resume_passes_over_finished_and_damaged_games():
    play(*HUMANS, typed="e10\n")
    play("--game", "junior", "--players", "engine", "--nodes", 1)
    (games_folder() / "damaged.blksgf").write_text("(;GM[Blo")
    assert "Move 2: Yellow" in play("--resume").stdout


def test_a_game_with_no_move_is_not_saved_so_there_is_nothing_to_resume():
    play(*HUMANS, typed="quit\n")
    result = play("--resume")
    assert result.exit_code == 2 and "no unfinished game" in result.stderr


@pytest.mark.parametrize("reopen", [("--save",), ()])
def test_a_named_file_goes_on_in_place(tmp_path, reopen):
    path = tmp_path / "game.blksgf"
    play(*HUMANS, "--save", path, typed="e10\n")
    play(*reopen, path, typed="j5\n")
    assert moves_in(path) == ["e10", "j5"]
    assert not games_folder().exists()


def test_playing_on_from_a_foreign_file_leaves_it_untouched(annotated):
    annotated.write_text(text := ANNOTATED.replace("RE[B+R]", ""))
    play(annotated, "--players", "human", typed="f11,f12\n")
    assert annotated.read_text() == text
    assert moves_in(next(games_folder().iterdir())) == ["e10", "j5", "f11,f12"]


def test_saving_into_a_file_keeps_its_variations_comments_result_and_other_games(annotated):
    annotated.write_text(ANNOTATED + "(;GM[Blokus Junior]C[Second])")
    play("--save", annotated, "--move", 2, "--players", "human", typed="j5,k5\nf11,f12\n")
    game, second = bf.Game.load_all(annotated)
    (first,) = game.root.variations
    assert [(str(node.move), node.comment) for node in first.variations] == [
        ("j5", "Main"),
        ("j5,j6", "Side"),
        ("j5,k5", ""),
    ]
    assert (first.comment, game.root.properties["XX"], game.result) == ("Mine", ["kept"], "B+R")
    assert second.root.comment == "Second"


@pytest.mark.parametrize(
    ("content", "arguments"),
    [
        ("My shopping list", ()),
        ("a20 t20", ()),
        (ANNOTATED, ("a20",)),
        (ANNOTATED, ("--game", "classic")),
    ],
)
def test_save_refuses_a_file_that_holds_something_else(annotated, content, arguments):
    annotated.write_text(content)
    result = play("--save", annotated, *arguments, typed="e10\n")
    assert result.exit_code == 2 and "mine.blksgf" in result.stderr
    assert annotated.read_text() == content


def test_the_save_command_refuses_an_existing_file(annotated, tmp_path):
    fresh = tmp_path / "new game.blksgf"
    result = play(*HUMANS, typed=f"e10\nsave {annotated}\nsave {fresh}\nj5\n")
    assert "already exists" in result.stdout and annotated.read_text() == ANNOTATED
    assert moves_in(fresh) == ["e10", "j5"]


def test_an_unwritable_name_is_refused_before_the_game_starts(tmp_path):
    result = play("--save", tmp_path / "absent" / "game.blksgf")
    assert result.exit_code == 2 and not result.stdout


def test_a_file_changed_by_another_program_is_left_alone(tmp_path):
    path = tmp_path / "game.blksgf"
    controller = open_game(bf.Game("duo"), Thinker(), save=path, seats=(HUMAN,))
    path.write_text(ANNOTATED)
    controller.play("e10,e11")
    assert path.read_text() == ANNOTATED
    assert "changed by another program" in controller.take_warning()
    assert moves_in(controller.snapshot().saved_in) == ["e10,e11"]


def test_play_goes_on_when_nothing_can_be_saved(annotated, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(annotated))
    result = play(*HUMANS, typed="e10\nj5\n")
    assert result.exit_code == 0 and "Yellow plays j5" in result.stdout
    assert "not saved" in result.stderr and "Saved in" not in result.stderr


@pytest.mark.parametrize(
    "bookmark",
    ["[1][seats=x]", "[1][seats=h][time=nan]", "[3][new]", "[2][seats=h][path=0,7]", "[]"],
)
def test_a_damaged_bookmark_does_not_stop_a_game_opening(annotated, bookmark):
    annotated.write_text(f"(;GM[Blokus Duo]BFPLAY{bookmark};B[e10])")
    assert "Move 2: Yellow" in play(annotated).stdout


@pytest.mark.parametrize(
    ("platform", "folder"),
    [(Unix, ".local/state"), (MacOS, "Library/Application Support"), (Windows, "AppData/Local")],
)
def test_each_platform_has_the_folder_that_it_was_released_with(monkeypatch, platform, folder):
    monkeypatch.setattr(platformdirs, "PlatformDirs", platform)
    local = str(Path.home() / "AppData" / "Local")
    monkeypatch.setattr("platformdirs.windows.get_win_folder", lambda name: local)
    assert games_folder().parents[1] == Path(os.environ["XDG_STATE_HOME"])
    monkeypatch.delenv("XDG_STATE_HOME")
    assert games_folder() == Path.home() / folder / "blokus-fast" / "games"


def test_a_move_tried_in_study_leaves_the_main_line_and_result(annotated):
    controller = open_game(bf.Game.load(annotated), Thinker(), save=annotated)
    controller.study().step(-1)
    controller.play("j5,k5")
    game = bf.Game.load(annotated)
    assert (moves_in(annotated), game.result) == (["e10", "j5"], "B+R")
    assert len(game.root.variations[0].variations) == 3


def test_playing_on_past_a_resignation_is_a_retry(annotated):
    play("--save", annotated, "--players", "human", typed="f11,f12\n")
    game = bf.Game.load(annotated)
    assert (game.result, moves_in(annotated)) == ("B+R", ["e10", "j5"])
    assert "Move 4: Yellow" in play(annotated).stdout


def test_study_past_a_resignation_keeps_it(annotated):
    controller = open_game(bf.Game.load(annotated), Thinker(), save=annotated)
    controller.study().begin()
    controller.play("f11,f12")
    assert (moves_in(annotated), bf.Game.load(annotated).result) == (["e10", "j5"], "B+R")
    assert "f11,f12" in annotated.read_text()
