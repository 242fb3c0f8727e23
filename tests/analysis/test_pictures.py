import re
import struct
import sys
from xml.etree import ElementTree

import pytest

import blokus_fast as bf
from blokus_fast import pictures
from hosting import run


def marks(picture):
    """The character at each (x, y), found by the picture's own coordinates."""
    columns, *rows, _ = (line.split() for line in picture.splitlines())
    return {
        bf.parse_square(column + row[0]): mark
        for row in rows
        for column, mark in zip(columns, row[1:], strict=True)
    }


def marked(picture, character):
    return {cell for cell, mark in marks(picture).items() if mark == character}


def of_class(document, name):
    root = ElementTree.fromstring(document)
    return [element for element in root.iter() if name in element.get("class", "").split()]


def enclosed(document, path):
    """The squares inside an outline, found by the document's own coordinates."""
    labels = list(ElementTree.fromstring(document).iterfind(".//{*}g/{*}text"))
    columns = {e.text: float(e.get("x")) for e in labels if e.text.isalpha()}
    rows = {e.text: float(e.get("y")) - 4 for e in labels if e.text.isdigit()}
    points = [tuple(map(float, point.split())) for point in path.get("d")[1:-1].split("L")]
    edges = list(zip(points, points[1:] + points[:1], strict=True))
    return {
        bf.parse_square(column + row)
        for column, x in columns.items()
        for row, y in rows.items()
        if sum(x1 > x and (y1 > y) != (y2 > y) for (x1, y1), (_, y2) in edges) % 2
    }


@pytest.mark.parametrize("variant", ["classic", "duo"])
def test_text_shows_each_square_at_its_coordinates(random_board, variant):
    board = random_board(variant)
    grid = board.to_numpy()
    squares = range(board.size)
    assert marks(str(board)) == {(x, y): "BYRG."[grid[y, x]] for x in squares for y in squares}


def test_colour_changes_nothing_but_the_colour(random_board):
    board = random_board("classic", back=9)
    coloured = pictures.text(board, ansi=True, territory=True)
    assert "\x1b[" in coloured
    plain = [line.rstrip() for line in re.sub("\x1b\\[[0-9;]*m", "", coloured).splitlines()]
    assert plain == pictures.text(board, territory=True).splitlines()


def test_the_better_candidate_lies_on_top():
    picture = pictures.text(bf.Board("duo"), candidates=["e10,f10", bf.Move("e10,e11,e12")])
    assert marked(picture, "1") == {(4, 9), (5, 9)}
    assert marked(picture, "2") == {(4, 10), (4, 11)}


def test_territory_marks_follow_the_explanation(random_board):
    board = random_board("classic", back=10)
    explanation, picture = bf.explain(board), pictures.text(board, territory=True)
    corners = explanation.colors[board.turn].corners
    assert marked(picture, "+") == corners
    assert marked(picture, "x") == explanation.unreachable
    tints = of_class(pictures.svg(board, territory=True), "reserved")
    for prospects, letter, tint in zip(explanation.colors, "byrg", tints, strict=True):
        assert marked(picture, letter) == prospects.reserved - corners
        assert tint.get("d").count("M") == len(prospects.reserved)


def test_svg_outlines_enclose_exactly_their_pieces(random_board):
    board = random_board("classic", back=5)
    candidate = board.legal_moves[-1]
    document = pictures.svg(board, candidates=[candidate])
    for element, (color, move) in zip(of_class(document, "piece"), board.history, strict=True):
        assert element.get("class") == f"piece {color}"
        assert enclosed(document, element.find("{*}path")) == set(move.cells)
    assert enclosed(document, *of_class(document, "last")) == set(board.last_move.cells)
    assert enclosed(document, *of_class(document, "candidate")) == set(candidate.cells)


def test_a_set_up_board_draws_itself_in_jupyter():
    board = bf.Board.from_pieces("duo", [(0, "a1,a2"), (1, "n14")])
    assert len(of_class(board._repr_svg_(), "piece")) == 2
    assert marked(str(board), "Y") == {(13, 13)}


def test_piece_text_is_the_way_up_that_the_piece_lands():
    move = bf.Move("a1,b1,c1,a2")
    assert pictures.piece_text(move.piece, move.orientation) == ["#    ", "# # #"]


@pytest.mark.parametrize("draw", [pictures.text, pictures.svg])
@pytest.mark.parametrize(
    ("candidates", "error", "message"),
    [
        (["t20"], ValueError, "t20 is off the board"),
        (["<b>"], ValueError, "cannot read"),
        (["a1"] * 10, ValueError, "at most 9"),
        ("e10", TypeError, "list of moves"),
        ([5], TypeError, "must be a Move"),
    ],
)
def test_bad_candidates_are_refused(draw, candidates, error, message):
    with pytest.raises(error, match=message):
        draw(bf.Board("duo"), candidates=candidates)


def test_a_png_has_the_pieces_in_hand_unless_told_otherwise(tmp_path, monkeypatch):
    def size(*flags):
        path = tmp_path / "board.png"
        assert run("show", "a20,b20", "-o", path, *flags).exit_code == 0
        assert path.read_bytes().startswith(b"\x89PNG")
        return struct.unpack(">II", path.read_bytes()[16:24])

    assert size("--no-hands") == (800, 800) and size()[1] > 1200
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    assert 'pip install ".[png]"' in run("show", "-o", tmp_path / "other.png").stderr


def test_a_hand_shows_each_square_that_is_left():
    board = bf.Board("junior")
    board.push("e10,f10")
    hands = re.findall(r'class="hand (\w+)".*?<path d="([^"]*)"', pictures.svg(board, hands=True))
    squares = {color: len(set(path.split("M")[1:])) for color, path in hands}
    assert squares == {str(color): board.squares_left(color) for color in board.colors}
