"""Lists of moves, grids and records in the forms that people really bring."""

import json
import re

import pytest

import blokus_fast as bf
from blokus_fast._positions.codes import read_code
from blokus_fast.records._sources import read_game

MOVES = [("f9,e10,f10", "V3"), ("j5,j6", "2"), ("g8,h8", "2"), ("k7,k8,l8", "V3")]
BOARD = read_game(" ".join(move for move, _ in MOVES), "duo", None, None).board()
ROWS = [row.split()[1:] for row in str(BOARD).splitlines()[1:-1]]
PLAIN = "\n".join(map(" ".join, ROWS))
DRESSED = {
    "plain": lambda text: text,
    "mark": lambda text: f"\ufeff{text}",
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "title": lambda text: f"Junior solo night, table 2\n{text}",
    "empty": lambda text: "\n\n" + text.replace("\n", "\n\n") + "\n\n",
    "empty cells": lambda text: ",,,\n" + text + "\n,,,\n" if "," in text[:20] else text,
}


def read(text, variant=None):
    return read_game(text.encode(), variant, None, None).board()


def listed(line, head=""):
    colors = ["Blue", "Yellow"] * 2
    rows = (line.format(n=i + 1, c=colors[i], m=m, p=p) for i, (m, p) in enumerate(MOVES))
    return "\n".join([head, *rows])


def grid(separator, symbols=".BY", labels=None):
    rows = [[symbols[".BY".index(cell)] for cell in row] for row in ROWS]
    if labels:
        numbered = ([str(label), *row] for label, row in zip(labels, rows, strict=True))
        rows = [["", *"ABCDEFGHIJKLMN"], *numbered]
    return "\n".join(map(separator.join, rows))


@pytest.mark.parametrize("dress", DRESSED.values(), ids=DRESSED)
def test_outside_samples_give_their_position(shared, dress):
    index = json.loads((shared / "inputs/index.json").read_text())
    assert index
    for name, expected in index.items():
        text = dress((shared / "inputs" / name).read_text())
        assert read(text, expected.get("game")).to_text() == expected["position"], name


@pytest.mark.parametrize("dress", DRESSED.values(), ids=DRESSED)
@pytest.mark.parametrize(
    "text",
    [
        listed("#{n} {m}"),
        listed("{n} {c}: {m}"),
        listed("{n}) {c[0]} [{p}]{m}"),
        listed("{n}: {p} {m}"),
        listed("{p}: {m}"),
        listed("{n},{c},{m}"),
        listed('{n},{c},{p},"{m}",a1 was better', "No,Colour,Piece,Squares,Comment"),
        listed("{m};{p};{c};Ann;0:12", "Move;Piece;Color;Player;Time"),
        listed("{n}\t{c}\t{m}", "move\tcolour\tsquares"),
        'Round,Blue,Yellow\n1,"f9,e10,f10","j5,j6"\n2,"g8,h8","k7,k8,l8"',
        "1. f9 e10 f10 2. j5 j6\n3. g8 h8 4. k7 k8 l8",
        "65d4 a9b0 77b6 b7d2",
    ],
)
def test_lists_of_moves(text, dress):
    assert read(dress(text), "duo").history == BOARD.history


@pytest.mark.parametrize("dress", DRESSED.values(), ids=DRESSED)
@pytest.mark.parametrize(
    "text",
    [
        *(grid(separator) for separator in ",;\t|"),
        *(grid(separator, ["", "B", "Y"]) for separator in ";\t"),
        *(grid(separator, "012") for separator in ("", " ", ",")),
        *(grid(separator, "012", range(14, 0, -1)) for separator in " ,"),
        grid(",", ["", "1", "2"], range(14, 0, -1)),
        grid(";", ["", "b", "y"], range(1, 15)),
        re.sub(",+$", "", grid(",", ["", "B", "Y"], range(14, 0, -1)), flags=re.MULTILINE),
        f"ROBBY BRYGGS - Bob Grigg\n{PLAIN}\nLast move: k7,k8,l8",
        f"Rules: not basic scoring\n{PLAIN.replace('Y', 'y').replace('.', '+', 1)}",
    ],
)
def test_grids(text, dress):
    assert read(dress(text)) == BOARD


@pytest.mark.parametrize(
    "caption", ["Yellow's turn", "Yellow\u2019s move", "Turn: yellow", "Orange to play"]
)
def test_a_caption_or_a_note_gives_the_turn(caption):
    assert read(f"{PLAIN}\n{caption}").turn == read(f"{PLAIN}   {caption}").turn == bf.Color.YELLOW


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Blue e10\nBlue f9,f8", "line 2, move 2: .* but yellow is to move: add the missing"),
        ("[L4]e10,e11", "is the piece 2, not 'L4'"),
        ("e10 pass", "may not pass"),
        ("e10\nYellow", "'Yellow' has no move after it"),
        ("e10\nwell played", "line 2: cannot read 'well': put # before"),
        ("Dear all", "does not begin a list of moves"),
        (f"{PLAIN}\nYellow had the last turn", "line 15: .* unclear whose turn"),
        (f"Blue to move\n{PLAIN}\nYellow to move", "line 16: .* contradicts another caption"),
        (f"{PLAIN}\nthen i7,i6", "not drawn: add i7"),
        (grid(",", ["", "B", "Y"]) + "\n" + "," * 13, "number the rows"),
        (PLAIN.replace(".", "1", 1), "'1' on a14"),
    ],
)
def test_what_stays_ambiguous_is_refused_with_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        read(text, "duo")


def test_a_pass_is_read_where_a_colour_is_blocked():
    board, words = bf.Board("duo"), []
    while not board.is_game_over():
        words += ["pass"] * (len(words) % 2 != board.turn) + [str(board.legal_moves[0])]
        board.push(words[-1])
    assert "pass" in words and read(" ".join(words), "duo") == board


def test_codes_name_every_orientation_of_every_piece():
    moves = [
        read_code(f"77{piece}{turn}") for piece in "abcdefghijklmnopqrstu" for turn in range(8)
    ]
    assert len({(move.piece, move.orientation) for move in moves}) == 91
    assert all("g8" in move.squares for move in moves)
    assert read("55u0").variant == "duo"
    with pytest.raises(ValueError, match="if the variant is not classic"):
        read("55u0", "classic")


@pytest.mark.parametrize(
    ("nodes", "squares", "turn"),
    [
        ("AB[a20]AW[t20]PL[W]", [1, 1, 0, 0], 1),
        (";1[a20];PL[B]", [1, 0, 0, 0], 0),
        (";1[a20];PL[]", [1, 0, 0, 0], 1),
        (";1[a20];PL[5]", [1, 0, 0, 0], 1),
        (";1[a20]PL[4]", [1, 0, 0, 0], 1),
        (";1[a20,b20];AE[a20]", [2, 0, 0, 0], 1),
        ("A1[a20]AE[a20]", [0, 0, 0, 0], 0),
        (";1[a20];Yellow[t20];R[t1]", [1, 1, 1, 0], 3),
    ],
)
def test_setup_is_read_as_pentobi_reads_it(nodes, squares, turn):
    game = bf.Game.loads(f"(;GM[Blokus]{nodes})")
    for board in game.board(), bf.Game.loads(game.dumps()).board():
        assert ([89 + score for score in board.scores()], board.turn) == (squares, turn)


def test_a_duo_record_may_start_on_either_square():
    text = "(;GM[Blokus Duo](;B[e10];W[j5])(;B[j5];W[e10]))"
    assert bf.Game.loads(text).board().start == "any-corner"
    with pytest.raises(bf.RecordError, match="start square e10"):
        bf.Game.loads(text, start="own-corner")
