"""Many games as one tree."""

import json
import os
import random
import subprocess

import pytest
from click.testing import CliRunner

import blokus_fast as bf
from blokus_fast._play import games_folder
from blokus_fast.cli import main
from blokus_fast.openings import _reading
from recount import as_counted, recount

MIRROR = 7  # It keeps both of duo's start squares.


def run(*arguments):
    given = ["explore", "--nodes", "5", *map(str, arguments)]
    return CliRunner().invoke(main, given, catch_exceptions=False)


def board_of(variant, *moves, **rules):
    board = bf.Board(variant, **rules)
    for move in moves:
        board.push(move)
    return board


def narrow_game(variant, seed):
    """Its first moves come from so few that games meet. Some are mirrored, and some unfinished."""
    board, rng = bf.Board(variant), random.Random(seed)
    while not board.is_game_over() and (seed % 9 or board.move_number < 4):
        board.push(rng.choice(board.legal_moves[: 3 if board.move_number < 7 else None]))
    if variant == "duo" and seed % 2:
        return board_of(variant, *(move.transformed(MIRROR, 14) for _, move in board.history))
    return board


def save(path, boards):
    path.write_text("".join(bf.Game.from_board(board).dumps() for board in boards))
    return path


@pytest.mark.parametrize("variant", ["duo", "classic", "three-player"])
def test_the_counts_equal_a_plain_recount(variant, tmp_path):
    boards = [narrow_game(variant, seed) for seed in range(40)]
    tree = bf.explore(save(tmp_path / "all.blksgf", boards))
    for end in boards[1:3]:
        for ply in (0, 1, 2, 3, 5, len(end.history)):
            board = board_of(variant, *(move for _, move in end.history[:ply]))
            assert as_counted(tree.at(board).to_json(), board) == recount(boards, board)


def test_transpositions_mirror_images_and_the_other_start_square_are_joined():
    one, two = "f11,f12", "d9,c9,c8"
    games = [
        board_of("duo", "e10", "j5", one, "k4,l4", two, "i6,i7,h7"),
        board_of("duo", "e10", "j5", two, "k4,l4", one, "i6,h6,g6"),
    ]
    games.append(board_of("duo", *(m.transformed(MIRROR, 14) for _, m in games[0].history)))
    turned = (move.rotated(14, 2) for _, move in games[0].history)
    games.append(board_of("duo", *turned, start="any-corner"))
    games[0].pop()
    tree = bf.explore(map(bf.Game.from_board, games))
    fork = tree.at(games[0])
    assert fork.games == 4 and [branch.games for branch in fork.moves] == [2, 1]
    assert fork.moves[0].move == bf.Move("i6,h7,i7")


def test_a_resignation_counts_and_an_unfinished_game_has_no_result():
    results = ("RE[W+R]", "RE[B+T]", "RE[B+R]", "RE[0]", "")
    games = [bf.Game.loads(f"(;GM[Blokus Duo]{result};B[e10])") for result in results]
    (branch,) = bf.explore(games).at().moves
    assert (branch.games, branch.wins, branch.ties, branch.losses) == (5, 2, 1, 1)


def test_a_bad_file_or_game_is_named_and_skipped(tmp_path):
    good = "(;GM[Blokus Duo]C[not a game: (;GM[Blokus\\]]\n;B[e10])\n"
    (tmp_path / "deep").mkdir()
    (tmp_path / "deep/mixed.sgf").write_text(f"{good}(;GM[Blokus Duo]\n;B[a1])\n{good}")
    (tmp_path / "cut.blksgf").write_text("(;GM[Blokus Duo];B[e1")
    (tmp_path / "empty\x1b.blksgf").write_text("")
    (tmp_path / "wide.blksgf").write_text(good * 2, encoding="utf-16")
    (tmp_path / "classic.blksgf").write_text("(;GM[Blokus];1[a20])")
    (tmp_path / "notes.txt").write_text("1. e10,e11 j5")
    named = (tmp_path, tmp_path / "notes.txt", tmp_path / "gone.sgf", tmp_path / "wide.blksgf")
    result = run(*named, "--json")
    fields = json.loads(result.stdout)
    assert (result.exit_code, fields["games"], len(fields["skipped"])) == (0, 5, 4)
    assert "mixed.sgf, the game from line 3: line 4, move 1: a1" in result.stderr
    assert all(name in result.stderr for name in ("cut.blksgf", "gone.sgf", "1 classic game"))
    assert "\x1b" not in result.stderr
    assert run(tmp_path / "cut.blksgf").exit_code == 2


def test_other_processes_read_a_file_in_pieces_to_the_same_counts(tmp_path, monkeypatch):
    path = save(tmp_path / "all.blksgf", [narrow_game("duo", seed) for seed in range(30)])
    whole = bf.explore(path).at()
    monkeypatch.setattr(_reading, "_BATCH_BYTES", 777)
    assert bf.explore(path, jobs=2).at() == whole and whole.games == 30


def test_the_table_has_results_and_verdicts_and_your_own_games_count(tmp_path):
    assert "name some FILES" in run().stderr
    good, bad = "e10,f10,g10,f9,f11", "e10"
    path = save(tmp_path / "a.sgf", [board_of("duo", move, "j5") for move in (good, good, bad)])
    games_folder().mkdir(parents=True, exist_ok=True)
    (games_folder() / "own.blksgf").write_text(
        "(;GM[Blokus Duo]BFPLAY[1][seats=human,engine];B[e10];W[j5,j6])"
    )
    assert json.loads(run("--json").stdout)["games"] == 1
    rows = run(path, "--mine", "--nodes", 100).stdout.splitlines()[-2:]
    assert all(row.split()[3] == "2" and len(row) <= 80 for row in rows)
    assert next(row for row in rows if " e10 " in row).split()[-1] in ("mistake", "blunder")
    assert "2 of 4 duo games reached" in run(path, "--mine", "-p", bad, "-g", "duo").stdout


@pytest.fixture
def sound_line(tmp_path):
    """The one good line of the games from which it writes book.blksgf."""
    board, engine = bf.Board("duo"), bf.Engine(seed=1)
    for _ in range(3):
        board.push(engine.analyse(board, nodes=200, top=1)[0].move)
    rare = board_of("duo", "e10,e11")
    path = save(tmp_path / "a.sgf", [board, board, rare, *[board_of("duo", "e10")] * 3])
    assert run(path, "--book", path).exit_code == 2
    run(path, "--book", tmp_path / "book.blksgf", "--nodes", 115)
    return board


def test_the_book_has_the_common_moves_and_marks_the_sound_ones(tmp_path, sound_line):
    board = sound_line
    book = bf.Game.load(tmp_path / "book.blksgf")
    marks = {str(node.move): "TE" in node.properties for node in book.root.variations}
    assert marks == {"e10": False, str(board.history[0].move): True}
    assert book.root.variations[1].end().board() == board


def test_pentobi_plays_from_the_book(tmp_path, sound_line):
    board = sound_line
    if not (pentobi := os.environ.get("PENTOBI_GTP")):
        pytest.skip("PENTOBI_GTP is not set")
    command = [pentobi, "-g", "duo", "-l", "1", "-q", "--book", tmp_path / "book.blksgf"]
    said = subprocess.run(command, input="genmove b\n", capture_output=True, text=True, check=True)
    assert board_of("duo", said.stdout.split()[1]).canonical_key() == (
        board_of("duo", board.history[0].move).canonical_key()
    )
