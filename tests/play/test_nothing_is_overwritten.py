"""Every writer keeps what it has not read, and a failed save is tried again."""

import json
import os
import re
import signal
import subprocess
import sys

import pytest

import blokus_fast as bf
from hosting import PEOPLE, Hosted, eventually, folder, library, moves_in, run, unwritable
from sample_games import random_game

posix = pytest.mark.skipif(os.name != "posix", reason="uses signals or pipes with names")
COMMAND = [sys.executable, "-m", "blokus_fast"]
FIRST = "(;GM[Blokus Duo]PB[Home]PW[Away];B[e10]C[Mine];W[j5])"
SECOND = "(;GM[Blokus Duo]PB[North]PW[South];B[e10,e11];W[j5,j6])"
THIRD = "(;GM[Blokus Junior]C[Third])"


@pytest.fixture
def a(tmp_path):
    (tmp_path / "a.blksgf").write_text(FIRST)
    return tmp_path / "a.blksgf"


@posix
def test_moves_that_could_not_be_saved_are_saved_at_exit(server):
    game = Hosted(server.start(), PEOPLE)
    with unwritable(folder()):
        assert "not saved" in game.move(2)["warning"]
        server.process.send_signal(
            signal.SIGSTOP
        )  # Or it would try again before it is told to end.
    server.process.terminate()
    server.process.send_signal(signal.SIGCONT)
    server.process.communicate()
    assert len(moves_in(game.path)) == 2


@posix
@pytest.mark.parametrize("view", ["serve", "play"])
def test_what_cannot_be_saved_at_exit_is_told(server, view, capfd, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    folder().mkdir(parents=True)
    game = Hosted(server.start(), PEOPLE) if view == "serve" else None
    with unwritable(folder()):
        if game:
            process = server.process
            game.do("move", move="e10"), game.do("move", move="j5")
        else:
            pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
            process = subprocess.Popen([*COMMAND, "play", "-g", "duo", "-p", "h"], **pipes)
            process.stdin.write(b"e10\nj5\n")
            process.stdin.flush()
            assert any(b"Move 3" in line for line in process.stdout)
        process.terminate()
        process.wait()
        process.communicate()
    told = capfd.readouterr().err
    assert "Its moves, in duo, are: e10 j5" in told and "Traceback" not in told
    assert moves_in(re.search(r"It is in (\S+) for now", told)[1]) == ["e10", "j5"]


@pytest.mark.parametrize("play_goes_on", [True, False])
def test_the_warning_clears_once_the_game_is_saved(server, play_goes_on):
    game = Hosted(server.start(), PEOPLE)
    with unwritable(folder()):
        assert "not saved" in game.move(2)["warning"]
    game.move(play_goes_on)
    eventually(lambda: len(moves_in(game.path)) == 2 + play_goes_on, 10)
    assert game.get().json()["warning"] == "" and len(list(folder().iterdir())) == 1


def test_a_named_file_that_failed_catches_up_with_the_library(tmp_path):
    path = tmp_path / "game.blksgf"
    run("play", "-g", "duo", "-p", "human", "--save", path, typed="e10\n")
    with unwritable(tmp_path):
        assert "meanwhile" in run("play", path, typed="j5\n").stderr
    run("play", path, typed="f11,f12\n")
    assert moves_in(path) == moves_in(library()[0][0]["path"]) == ["e10", "j5", "f11,f12"]


def test_a_game_saved_under_a_name_stays_in_the_library(tmp_path):
    run("play", "-g", "duo", "-p", "h,e:1", typed=f"e10\nsave {tmp_path / 'mine'}\nresign\n")
    assert (library()[0][0]["result"], library()[1]) == ("lost", 1)


@pytest.mark.parametrize("player", ["North", "Home"])
def test_annotating_one_game_of_a_collection_keeps_the_others(a, player):
    a.write_text(f"Round 1\n{FIRST}\nRound 2\n{SECOND}\n{THIRD}")
    assert run("review", a, "--sgf", a, "--player", player, "--nodes", 5).exit_code == 0
    games = bf.Game.load_all(a)
    assert [game.players[0] for game in games] == ["Home", "North", ""]
    assert [game.players[0] for game in games if "review" in game.dumps()] == [player]
    assert "Round 1" in a.read_text() and "Round 2" in a.read_text()


@pytest.mark.parametrize("held", [SECOND, FIRST.replace("Mine", "Yours"), "My shopping list"])
@pytest.mark.parametrize("writer", ["review", "gtp"])
def test_a_command_does_not_replace_another_game(a, held, writer):
    (b := a.with_name("b.blksgf")).write_text(held)
    if writer == "review":
        said = run("review", a, "--sgf", b, "--nodes", 5).stderr
    else:
        said = run("gtp", typed=f"loadsgf {a}\nsavesgf {b}\n").stdout
    assert b.read_text() == held and re.search("b.blksgf(: already exists| holds another)", said)


def test_gtp_replaces_what_it_wrote_but_not_a_game_that_it_has_left(a):
    b = a.with_name("b.blksgf")
    run("gtp", "-g", "duo", typed=f"p e10\nsavesgf {b}\nclear_board\np e10,e11\nsavesgf {b}\n")
    run("gtp", typed=f"loadsgf {a}\nclear_board\nsavesgf {a}\n")
    assert (moves_in(b), a.read_text()) == (["e10,e11"], FIRST)


def test_a_review_replaces_an_earlier_one_of_a_game_that_has_gone_on(a):
    b = a.with_name("b.blksgf")
    run("review", a, "--sgf", b, "--nodes", 50)
    a.write_text(FIRST.replace(")", ";B[f8,f9])"))
    assert run("review", a, "--sgf", b, "--nodes", 5).exit_code == 0 and len(moves_in(b)) == 3


def test_python_sets_aside_a_record_that_it_would_lose(a):
    for seed in range(3):
        bf.Game.from_board(random_game("duo", seed)).save(a)
    assert [path.read_text() for path in a.parent.glob("*~")] == [FIRST]


def test_two_games_of_one_file_are_saved_in_turn(a):
    a.write_text(FIRST + SECOND + FIRST)
    games = bf.Game.load_all(a)
    for number in (1, 2, 0):
        games[number].root.comment = f"Game {number}"
        games[number].save(a)
    assert bf.Game.load_all(a) == games and list(a.parent.iterdir()) == [a]


def test_better_lines_do_not_pile_up(a):
    bf.Game.from_board(random_game("duo", 1, 10)).save(a)
    for seed, nodes in enumerate((2, 30, 300)):
        run("review", a, "--sgf", a, "--nodes", nodes, "--seed", seed)
    game = bf.Game.load(a)
    assert {len(node.variations) for node in (game.root, *game.mainline())} - {0, 1} == {2}


def test_a_better_line_that_a_person_has_added_to_stays(a):
    game = bf.review(bf.Game.load(a), nodes=50).to_game()
    end = game.root.variations[1].end()
    end.add_variation(end.board().legal_moves[0], comment="And then this")
    assert "And then this" in bf.review(game, nodes=5).to_game().dumps()


@pytest.mark.parametrize("name", ["Übung", "game (1)", "50% #1?", "试"])
def test_any_name_in_the_library_opens_in_the_page(server, name):
    game = Hosted(server.start(), PEOPLE)
    game.path.rename(game.path.with_stem(name))
    assert [entry["id"] for entry in game.client.get("games").json()["games"]] == [name]
    game.name = "".join(f"%{byte:02X}" for byte in name.encode())
    assert game.do("move", move="e10").status_code == game.get("/record").status_code == 200
    assert game.get(token=game.tokens()[1]).json()["your_turn"]


@posix
@pytest.mark.parametrize("pipe", ["games/pipe.blksgf", "index.json"])
def test_a_pipe_in_the_library_is_passed_over(pipe):
    run("play", "-g", "duo", "-p", "human", typed="e10\n")
    (folder().parent / pipe).unlink(missing_ok=True)
    os.mkfifo(folder().parent / pipe)
    for command in (["games"], ["review", folder(), "--nodes", "5"]):
        assert subprocess.run([*COMMAND, *command], capture_output=True, timeout=20).returncode == 0


def test_a_bad_record_does_not_stop_the_review_of_a_folder(a):
    a.with_name("bad.blksgf").write_text("(;GM[Blokus Duo];B[a1])")
    result = run("review", a.parent, "--nodes", 5)
    assert result.exit_code == 0 and "Skipping" in result.stderr and "bad.blksgf" in result.stderr


@pytest.mark.parametrize("wrong", [None, "text", 7, [[]], {}])
def test_a_wrong_type_in_the_index_is_harmless(wrong):
    run("play", "-g", "duo", "-p", "h,e:1", typed="e10\nresign\n")
    expected, index = run("games").stdout, folder().with_name("index.json")
    head, newline, body = index.read_text().rpartition("\n")
    for field in range(12):
        games = json.loads(body[:-1] if head else body)
        next(iter(games.get("games", games).values()))[1][field] = wrong
        index.write_text(head + newline + json.dumps(games) + "}" * bool(head))
        assert run("games").stdout == expected
