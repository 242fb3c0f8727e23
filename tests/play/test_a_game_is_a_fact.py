"""Nothing that happens later changes a played game, its result or its rating."""

import shutil
import time

import pytest

import blokus_fast as bf
from hosting import PEOPLE, RATED, Hosted, eventually, folder, library, moves_in, run


@pytest.fixture(autouse=True)
def started(server):
    server.start()


@pytest.mark.parametrize("restart", [False, True])
def test_studied_moves_do_not_become_the_game(server, restart):
    game = Hosted(server, RATED)
    before = game.move()
    game.do("study")
    assert game.move(4 if restart else 50)["move_number"] > 6
    if restart:
        server.kill()
        server.start()
    else:
        game.do("return")
    state = game.get().json()
    assert [move["move"] for move in state["moves"]] == [move["move"] for move in before["moves"]]
    assert (state["position"], state["your_turn"]) == (before["position"], True)
    saved = bf.Game.load(game.path)
    assert (saved.board().to_text(), saved.result) == (before["position"], "")
    assert saved.dumps().count(";") > 6 and library()[0][0]["result"] == "unfinished"


def test_playing_on_from_a_studied_position_is_a_retry(server):
    game = Hosted(server, RATED)
    before = game.move()
    game.do("study")
    game.move(2)
    game.do("play-on")
    assert game.move(50)["verdict"]
    assert (len(moves_in(game.path)), library()[0][0]["result"]) == (2, "unfinished")
    assert game.do("return").json()["position"] == before["position"]


def test_a_resignation_and_its_rating_outlast_undo(server):
    game = Hosted(server, RATED)
    played = [move["move"] for move in game.move(2)["moves"]]
    game.do("resign")
    assert game.do("undo").json()["move_number"] == 3
    game.do("resign")
    ((listed,), rated) = library()
    assert (listed["result"], listed["verdict"], rated) == ("lost", "Blue resigned. Yellow won.", 1)
    assert (moves_in(game.path), bf.Game.load(game.path).result) == (played, "W+R")


def test_a_guest_cannot_undo_a_resignation(server):
    game = Hosted(server, PEOPLE)
    game.move(2)
    blue = game.tokens()[0]
    game.do("resign", blue)
    assert game.do("undo", blue).status_code == 403
    assert game.get(token=blue).json()["verdict"] == "Blue resigned. Yellow won."
    assert library()[0][0]["result"] == "finished"


def test_the_host_resigns_only_the_hosts_seat(server):
    game = Hosted(server, PEOPLE)
    game.get(token=game.tokens()[1])
    game.do("move", move="e10")
    refused = [game.do("resign", seat=1), game.do("move", move="j5"), game.do("skip")]
    assert game.do("resign").json().get("verdict") == "Blue resigned. Yellow won."
    assert [reply.status_code for reply in refused] == [403, 409, 409]


def test_the_host_can_take_a_seat_back_until_its_link_is_used_again(server):
    game = Hosted(server, PEOPLE)
    blue = game.tokens()[0]
    assert game.get(token=blue).json()["seats"][0]["guest"] and not game.get().json()["your_turn"]
    assert game.do("unseat", blue, seat=0).status_code == 403
    assert "a guest holds that seat" in " ".join(run("play", "--resume").stdout.split())
    assert game.do("unseat", seat=0).json()["your_turn"]
    game.get(token=blue)
    assert not game.get().json()["your_turn"]
    run("play", "--resume", "-p", "human", typed="e10\n")
    assert moves_in(game.path) == ["e10"]


@pytest.mark.parametrize("moved", [True, False])
def test_a_clocked_game_that_goes_on_in_the_terminal_is_not_lost_on_time(server, moved):
    run("play", "-g", "duo", "-p", "engine:1")  # So that the next command starts at once.
    shutil.rmtree(folder())
    game = Hosted(server, RATED, clock={"seconds": 3})
    state = game.move()
    run("play", "--resume", typed=f"{state['legal_moves'][-1]}\n" * moved)
    time.sleep(3.5)
    ((listed,), rated) = library()
    assert (listed["result"], listed["move_number"], rated) == ("unfinished", 3 + 2 * moved, 0)
    assert len(list(folder().iterdir())) == 1
    game.move()  # Back in the page, the clock runs again.
    assert eventually(lambda: game.get().json()["verdict"]) == "Blue ran out of time. Yellow won."
    assert library()[1] == 1


@pytest.mark.parametrize("name", ["", "copy.blksgf"])
def test_a_game_that_an_engine_finished_by_gtp_is_not_rated(server, name):
    game = Hosted(server, RATED)
    game.move()
    commands = ["genmove b", "genmove w"] * 21
    target = folder() / name if name else game.path
    run(
        "gtp",
        "-l",
        2,
        "--noresign",
        typed="\n".join([f"loadsgf {game.path}", *commands, f"savesgf {target}"]),
    )
    ((listed,), rated) = library()
    assert listed["verdict"] and not (listed["rated"] or rated)


def test_gtp_cannot_change_a_finished_game(server):
    game = Hosted(server, RATED)
    played = [move["move"] for move in game.move(2)["moves"]]
    shutil.copy(game.path, early := folder() / "0-early.blksgf")
    game.do("resign")
    run("gtp", "-l", 2, typed=f"loadsgf {game.path}\nundo\nundo\ng\nsavesgf {game.path}\n")
    assert (moves_in(game.path), bf.Game.load(game.path).result) == (played, "W+R")
    ending = "genmove b\ngenmove w\n" * 21
    run("gtp", "-l", 2, "--noresign", typed=f"loadsgf {early}\n{ending}savesgf {early}\n")
    ((listed,), rated) = library()
    assert (listed["verdict"], rated) == ("Blue resigned. Yellow won.", 1)


def test_copies_of_a_game_are_rated_once(server):
    game = Hosted(server, RATED)
    game.move()
    shutil.copy(game.path, folder() / "early.blksgf")
    game.do("resign")
    run("review", game.path, "--nodes", 5, "--sgf", folder() / "annotated.blksgf")
    assert library()[1] == 1
    assert Hosted(server, position=game.get("/record").text, study=True).name == game.name
    assert "Blue resigned" in run("play", folder() / "early.blksgf").stdout
    assert (len(library()[0]), library()[1]) == (1, 1)


def test_somebody_elses_game_is_not_rated_when_it_is_opened(server):
    game = Hosted(server, RATED)
    game.do("resign")
    text = game.path.read_text()
    game.path.unlink()
    Hosted(server, position=text, study=True)
    ((listed,), rated) = library()
    assert (listed["verdict"], rated) == ("Blue resigned. Yellow won.", 0)


def test_a_watchers_review_leaves_a_game_rated(server):
    game = Hosted(server, RATED)
    game.move()
    watcher = game.tokens()[-1]
    early = game.post("/review", watcher)
    game.do("resign")
    assert library()[1] == 1
    assert (early.status_code, game.post("/review", watcher).status_code) == (403, 200)


def test_a_game_keeps_the_rating_that_its_opponent_had(server, monkeypatch):
    Hosted(server, RATED).do("resign")
    before = run("games").stdout.partition(";")[0]
    folder().with_name("index.json").unlink()
    monkeypatch.setattr("blokus_fast._play.rating.level_ratings", lambda _: {1: 2000, 2: 2200})
    assert run("games").stdout.partition(";")[0] == before


def test_studying_an_outside_record_invents_nothing(server):
    game = Hosted(server, position="(;GM[Blokus Duo];B[e10];W[j5])", study=True)
    game.move(2)
    server.kill()
    server.start()
    assert game.get().json()["studying"]
    saved = bf.Game.loads(game.get("/record").content)
    assert (set(saved.root.properties), moves_in(game.path)) == ({"GM", "CA"}, ["e10", "j5"])
