import random

import click
import numpy as np
import pytest
from click.testing import CliRunner

from blokus_fast import VARIANTS, Board, Color, pictures
from blokus_fast.cli.position import load_board, position_options


def played(variant, *moves, **rules):
    board = Board(variant, **rules)
    for move in moves:
        board.push(move)
    return board


def drawn(variant, **pieces):
    """A grid with these squares for each colour, legal or not."""
    grid = Board(variant).to_numpy()
    for color, squares in pieces.items():
        for name in squares.split():
            grid[int(name[1:]) - 1, ord(name[0]) - ord("a")] = Color[color.upper()]
    return grid


DUO = played("duo", "e10,f10,f9", "j5,j6", "g8")
ROWS = [row[3:] for row in str(DUO).splitlines()[1:-1]]


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("start", ["own-corner", "any-corner"])
def test_every_position_of_a_game_is_rebuilt_from_its_squares(variant, start):
    board, chooser = Board(variant, scoring="basic", start=start), random.Random(2)
    while not board.is_game_over():
        board.push(chooser.choice(board.moves()))
        assert Board.from_text(board.to_text()) == board
        rebuilt = Board.from_numpy(board.to_numpy(), variant, scoring="basic", start=start)
        assert rebuilt == board
    assert Board.from_diagram(str(board), variant, scoring="basic", start=start) == board


def test_the_variant_and_start_rule_are_inferred():
    junior = played("junior", "e10", "j5", "f9")
    assert Board.from_numpy(junior.to_numpy().tolist()) == junior
    elsewhere = played("classic", "a1", start="any-corner")
    assert Board.from_diagram(str(elsewhere)) == elsewhere


@pytest.mark.parametrize(
    ("pieces", "cause"),
    [
        ({"blue": "e10 f10 g10 h10 i10 i11"}, "6 blue squares are joined at e10"),
        ({"blue": "e10 f9", "yellow": "j5"}, "e10: blue has already used the piece 1 on f9"),
        ({"blue": "a1"}, "a1 cannot be reached: blue's first piece must cover .* e10"),
        ({"blue": "e10 a1 a2", "yellow": "j5"}, "a1,a2 cannot be reached: does not touch blue"),
        ({"blue": "e10 f9 f8"}, "blue has placed 2 pieces and yellow, which can move, only 0"),
        ({"yellow": "j5"}, "yellow has placed 1 piece and blue"),
        ({"red": "a1"}, "red is on a1, but duo has no such colour"),
    ],
)
def test_an_impossible_board_is_explained(pieces, cause):
    with pytest.raises(ValueError, match=cause):
        Board.from_numpy(drawn("duo", **pieces), "duo")


def test_a_composed_position_needs_a_turn_or_waived_rules():
    assert Board.from_numpy(drawn("duo", blue="e10 f9 f8"), turn=Color.BLUE).turn == Color.BLUE
    assert Board.from_numpy(drawn("duo", blue="a1"), strict=False).scores() == [-88, -89]


@pytest.mark.parametrize(
    ("grid", "error"),
    [
        (np.zeros((14, 14)), TypeError),
        ("grid", TypeError),
        (None, TypeError),
        (np.zeros((14, 14), int), ValueError),
        (np.full((14, 14), 4), ValueError),
        (np.full((14, 20), -1), ValueError),
        ([[1, 2], [3]], ValueError),
    ],
)
def test_a_grid_of_the_wrong_kind_is_refused(grid, error):
    with pytest.raises(error):
        Board.from_numpy(grid)


def test_the_bonus_for_ending_on_the_single_square_is_stated_not_seen():
    # Unopposed, blue places everything: the largest piece each time, keeping its options open.
    board = Board("classic")
    while moves := board.moves(Color.BLUE):
        largest = [move for move in moves if len(move) == max(map(len, moves))]
        board.push_as(Color.BLUE, largest[len(largest) // 2])
    assert board.scores()[0] == 20
    assert Board.from_text(board.to_text()) == board
    assert board.to_text().endswith(":last=B")
    grid = board.to_numpy()
    assert Board.from_numpy(grid, turn=board.turn).scores()[0] == 15
    assert Board.from_numpy(grid, turn=board.turn, single_last=[Color.BLUE]) == board
    with pytest.raises(ValueError, match="yellow cannot have placed all"):
        Board.from_numpy(grid, turn=board.turn, single_last=[Color.YELLOW])


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(ROWS),
        "\ufeff" + "\r\n".join(row.replace(" ", "").lower() for row in ROWS),
        "\n".join(row.replace(" ", "\t").replace(".", "-") for row in ROWS),
        "\n".join(f"{y + 1} {row} {y + 1}" for y, row in enumerate(reversed(ROWS))),
        "\n".join(["Our table", "+" + "-" * 27 + "+", *(f"|{row}|  Blue: 4" for row in ROWS)]),
        "\n".join(ROWS).replace("B", "X").replace("Y", "O").replace(" O", ">O"),
        pictures.text(DUO, ansi=True, territory=True),
    ],
)
def test_diagrams_may_be_drawn_in_many_ways(text):
    assert Board.from_diagram(text) == DUO


def test_captions_give_the_variant_and_turn():
    board = Board.from_diagram(f"Junior, basic scoring\n{DUO}\nBlue to move")
    assert (board.variant, board.scoring, board.turn) == ("junior", "basic", Color.BLUE)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("\n 1 . . . . . . . . . . . . . .", "", "13 rows"),
        ("B B .", "B B", "line 6: the row has 13 squares"),
        ("B B .", "B B ?", "line 6: '\\?' on g10"),
        ("\n 3", "\n 4", "expected row 3"),
    ],
)
def test_a_faulty_diagram_names_the_place(old, new, cause):
    with pytest.raises(ValueError, match=cause):
        Board.from_diagram(str(DUO).replace(old, new))


def test_the_first_version_of_the_position_text_is_fixed():
    text = "bf1:duo:14/14/14/14/4BB8/5B8/6B7/14/9Y4/9Y4/14/14/14/14:Y"
    assert (DUO.to_text(), Board.from_text(f" {text.upper()}\r\n")) == (text, DUO)


def test_the_position_text_tells_touching_pieces_apart():
    board = Board.from_pieces("duo", [(0, "a1,a2"), (0, "a3")], start="any-corner")
    assert board.to_text().endswith(":B:any-corner:piece=a3:piece=a1,a2")
    assert Board.from_text(board.to_text()) == board


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("bf1", "bf2", "newer version"),
        ("bf1:", "", "not a position text"),
        ("duo", "classic", "14 rows, but classic has 20"),
        ("4BB8", "4BB9", "row 10 .* 15 squares"),
        ("4BB8", "4BR8", "unknown colour 'R'"),
        (":Y", "", "cut short"),
        (":Y", ":Y:fast", "unknown field"),
        (":Y", ":Y:piece=a1", "does not match"),
    ],
)
def test_a_faulty_position_text_names_the_cause(old, new, cause):
    with pytest.raises(ValueError, match=cause):
        Board.from_text(DUO.to_text().replace(old, new))


@click.command()
@position_options
def echo_position(**arguments):
    click.echo(load_board(**arguments).to_text())


def run(*arguments, stdin=None):
    result = CliRunner().invoke(echo_position, arguments, input=stdin, catch_exceptions=False)
    return Board.from_text(result.stdout)


@pytest.mark.parametrize(
    "text",
    [
        "(;GM[Blokus Duo];B[e10,f10,f9];W[j5,j6];B[g8])",
        DUO.to_text(),
        str(DUO),
        "e10,f10,f9 j5,j6 g8",
        "1. E10, F10, F9 2. j5,j6 3. g8 # so far",
        "e10 f10 f9; 2 1 j5\ng8",
    ],
)
def test_commands_take_every_form_typed_piped_or_from_a_file(text, tmp_path):
    path = tmp_path / "position.txt"
    path.write_text(text, encoding="utf-16")
    assert run(text, "-g", "duo") == run("-", "-g", "duo", stdin=text) == DUO
    assert run(str(path), "-g", "duo") == DUO


def test_move_selects_the_position_before_it():
    assert run("a20 t20 t1", "--move", "3") == played("classic", "a20", "t20")
    assert run("a20 t20 t1", "--move", "1") == run() == Board()


def test_a_bad_position_argument_names_the_cause(tmp_path):
    with pytest.raises(FileNotFoundError):
        run(str(tmp_path / "missing.blksgf"))
    with pytest.raises(ValueError, match="move 2: a1: yellow's first piece"):
        run("a20 a1")
    with pytest.raises(ValueError, match="standard input: it is empty"):
        run("-", stdin="")
    with pytest.raises(ValueError, match="duo game, not classic"):
        run(DUO.to_text(), "--game", "classic")
