import json
from xml.etree import ElementTree

import pytest

import blokus_fast as bf

QUICK = ("--nodes", 100, "--seed", 1)


@pytest.fixture
def record(hostile_game, tmp_path):
    hostile_game.save(tmp_path / "game.blksgf")
    return tmp_path / "game.blksgf"


def test_show_draws_the_position_before_a_move(run, record, hostile_game):
    board = hostile_game.board(6)
    output = run("show", record, "--move", 6)
    assert output.startswith(f"{board}\n\nduo, move 6, yellow to move\n")
    assert " ".join(board.pieces_left()) in output


def test_show_json_describes_the_position(run):
    report = json.loads(run("show", "-g", "duo", "e10,f10 j5", "--territory", "--json"))
    assert report["rows"][4] == "....BB........"
    assert report["pieces"][1] == {"color": "yellow", "piece": "1", "move": "j5"}
    assert (report["turn"], report["last_move"], report["scores"]) == ("blue", "j5", [-87, -88])
    assert report["explanation"]["colors"][1]["corners"] == ["i4", "k4", "i6", "k6"]
    assert bf.Board.from_text(report["position"]).side_scores() == [-87, -88]


def test_show_writes_svg_with_candidates(run, tmp_path):
    arguments = ("show", "-g", "duo", "--candidates", 3, *QUICK)
    document = run(*arguments, "--svg")
    assert len(ElementTree.fromstring(document).findall("*[@class='candidate']")) == 3
    assert run(*arguments, "-o", tmp_path / "board.svg") == ""
    assert (tmp_path / "board.svg").read_text() == document


def test_analyse_lists_what_the_engine_finds(run):
    found = bf.Engine(seed=1).analyse(bf.Board("duo"), nodes=100, top=3)
    report = json.loads(run("analyse", "-g", "duo", "--top", 3, "--json", *QUICK))
    assert report["candidates"] == found.to_json()["candidates"]
    assert report["explanation"] == bf.explain(bf.Board("duo")).to_json()
    output = run("analyse", "-g", "duo", "--top", 3, *QUICK)
    assert "reserved" in output
    for rank, candidate in enumerate(found, 1):
        (row,) = (line for line in output.splitlines() if line.startswith(f" {rank}  "))
        assert str(candidate.move) in row and f"{candidate.win_chance:.0%}" in row
        assert all(str(move) in output for move in candidate.line[:7])


def test_analyse_marks_proven_moves(run, record, hostile_game):
    last = len(hostile_game.board().history)
    assert "proven" in run("analyse", record, "--move", last, "--nodes", 5000)
    assert "proven" not in run("analyse", record, "--move", 1, *QUICK)


def test_analyse_reports_a_finished_game(run, record, hostile_game):
    board = hostile_game.board()
    assert f"game over. {board.colors[board.winners()[0]].name.title()} wins by" in run(
        "analyse", record
    )
    report = json.loads(run("analyse", record, "--json"))
    assert (report["game_over"], report["turn"], report["candidates"]) == (True, None, [])
    assert report["winners"] == board.winners()


def test_review_writes_every_form_in_one_run(run, record, hostile_game, tmp_path):
    page, annotated = tmp_path / "review.html", tmp_path / "review.blksgf"
    report = json.loads(run("review", record, "--json", "--html", page, "--sgf", annotated, *QUICK))
    history = hostile_game.board().history
    assert [move["move"] for move in report["moves"]] == [str(move) for _, move in history]
    assert report["players"] == hostile_game.players
    assert page.read_text(encoding="utf-8").count("&quot;verdict&quot;") == len(history)
    worst = report["key_moves"][0]
    node = list(bf.Game.load(annotated).mainline())[worst - 1]
    assert f"better: {report['moves'][worst - 1]['alternative']['move']}" in node.comment


def test_annotating_a_collection_in_place_keeps_its_other_games(run, tmp_path):
    path = tmp_path / "games.blksgf"
    path.write_text("(;GM[Blokus Duo];B[e10])(;GM[Blokus];1[a20])")
    run("review", path, "--sgf", path, *QUICK)
    first, second = bf.Game.load_all(path)
    assert "review" in first.end().comment
    assert second.end().move == bf.Move("a20")


@pytest.mark.parametrize("command", ["review", "analyse", "show"])
@pytest.mark.parametrize("form", [(), ("--json",)])
def test_control_characters_never_reach_the_terminal(run, record, command, form):
    assert run(command, record, *QUICK, *form).replace("\n", "").isprintable()


def test_names_and_comments_are_shown_with_their_control_characters_escaped(hostile_review):
    text = hostile_review.to_text()
    assert text.replace("\n", "").isprintable()
    assert "\\x1b]0;title\\x07\\x9b31m\\u202e é" in text
    assert "\\x1b[2J" in text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["review", "absent.blksgf"], "absent.blksgf"),
        (["review", "game.blksgf", "--html", "game.blksgf"], "would replace the game"),
        (["review", "game.blksgf", "--html", "out", "--sgf", "out"], "different files"),
        (["review", "game.blksgf", "--sgf", "absent/out.blksgf"], "no folder absent"),
        (["show", "game.blksgf", "-o", "game.blksgf"], "would replace the game"),
        (["show", "--candidates", 10], "--candidates"),
        (["analyse", "--network", "absent.net"], "absent.net"),
        (["analyse", "--top", 0], "--top"),
    ],
)
def test_bad_input_is_refused_and_the_game_kept(run, record, monkeypatch, arguments, message):
    monkeypatch.chdir(record.parent)
    before = record.read_bytes()
    assert message in run(*arguments, status=2)
    assert record.read_bytes() == before
