"""Each kind of input in many spellings: it reads as meant, or is refused with its cause."""

import io
import json

import numpy as np
import pytest
from click.testing import CliRunner

import blokus_fast as bf
from blokus_fast.cli import main
from blokus_fast.records import read_game


def played(variant, moves, opener=0, **rules):
    board = bf.Board(variant, **rules)
    board.turn = opener
    for move in moves.split():
        board.push(move)
    return board


DUO = played("duo", "f9,e10,f10 j5,j6 g8,h8 k7,k8,l8")
FOUR = played("classic", "a20,b20,b19 t20,t19 t1,s1,r1 a1,a2,b1,b2 c18,d18 s18")
RED = played("classic", "t1,t2 a1 a20,b20,c20 t20,t19 s3,r3,q3", opener=2)


def read(text, variant=None, start=None):
    return read_game(text.encode(), variant, None, start).board()


def assumed(text, variant=None, start=None):
    told = []
    read_game(text, variant, None, start, told.append)
    return "".join(told)


def rows(board, symbols=".BYRG"):
    return [[symbols[color + 1] for color in row] for row in board.to_numpy()[::-1]]


def drawn(board, between=" ", symbols=".BYRG", order=1):
    return "\n".join(between.join(map(str, row)) for row in rows(board, symbols)[::order])


def listed(board, line, head="", between=","):
    lines = [head]
    for number, (color, move) in enumerate(board.history, 1):
        squares, name = between.join(move.squares), str(color).title()
        lines.append(line.format(n=number, c=name, i=color + 1, z=+color, m=squares, p=move.piece))
    return "\n".join(lines)


@pytest.mark.parametrize("board", [DUO, FOUR], ids=["duo", "classic"])
@pytest.mark.parametrize("between", [",", " ", ", ", "-"])
@pytest.mark.parametrize(
    ("line", "head"),
    [
        *(
            (line, "")
            for line in (
                "- {c}: {m}", "* **{c}**: `{m}`", "+ {m}", "\u2022 {c} \u2013 {m}", "> {n}. {m}",
                "Player {i}: {m}", "player{i} {m}", "P{i}: {m}", "P{i} {m}", "{n}. P{i} - {m}",
                "Player {z}: {m}", "P{z} {m}", "Player {i} ({c}): {m}", "[P{i}] {m}",
                "Move {n}: {c} plays {p} at {m}", "{m} ({c})", "{n}. {m} [{p}]", "({n}) {c} {m}",
                "{c[0]} {p} {m}", "{n}\t{c}\t{p}\t{m}", "Turn {n} - {c}: {m};", "{c} ({p}): {m}.",
                "{n} {p} {m}", "| {n} | {c} | {m} |", "{c} [{m}]",
            )
        ),
        ('{n},"{p} {m}"', "Move,Played"),
        ("{n}\t{p} {m}\t3", "Move\tPlacement\tMinutes"),
        ('{n};{c} {p}: {m};"a1, really"', "#;What happened;Notes"),
        ('{n},"{m}",', "No.,Note,"),
        ('{n},"{m}","better was\ng8,h8"', "Move #,Squares played,Comment"),
        ('{z},{n},"[{p}] {m}",blocks e9', ",Turn,Notation,Why"),
        ('{i},"{m}","a1,a2"', "Player,Squares,Best move"),
        ("| {n} | **{c}** | {p} | `{m}` |", "| # | Colour | Tile | Cells |\n|--:|:-:|---|:--|"),
        ("{n} | P{i} | {m}", "Move | Who | Where\n---- | ---- | ----"),
        ('"{m}";{c}', "Club evening;\n;\nsquares;color"),
        ('{n},"{p} {m}",2', "Step,Entry,Minutes"),
        ('{n},{c},"{m}"', "No,Colour,Notes"),
        ('{n},{c},"{m}",2,no', "Move,Colour,Squares,Pieces left,Blocked"),
        ("- [x] {c} player: {m}", ""),
        ("{c} puts {p} on {m}", ""),
    ],
)  # fmt: skip
def test_a_list_reads_however_it_is_labelled(board, between, line, head):
    assert read(listed(board, line, head, between)).history == board.history


@pytest.mark.parametrize(
    "text",
    [
        "Round\tP1\tP2\n1\tf9 e10 f10\tj5 j6\n2\tg8 h8\tk7 k8 l8\n3\t\t\n4\t\t",
        'Player 1,Player 2\n"f9,e10,f10","j5,j6"\n"g8,h8","k7,k8,l8"',
        "| Round | Purple (Ann) | Orange (Bo) |\n|-|-|-|\n|1|f9,e10,f10|j5,j6|\n|2|g8,h8|k7,k8,l8|",
        "Round;Ann;Bo\n1;f9,e10,f10;j5,j6\n2;g8,h8;k7,k8,l8",
        "Blue;Piece;Yellow;Piece\nf9,e10,f10;L3;j5,j6;I2\ng8,h8;2;k7,k8,l8;V",
        "No,Colour,A,B,C\n1,Blue,f9,e10,f10\n2,Yellow,j5,j6,\n3,Blue,g8,h8,\n4,Yellow,k7,k8,l8",
        "Colour,Squares,Notes\nBlue,f9,e10,f10\nYellow,j5,j6\nBlue,g8,h8\nYellow,k7,k8,l8",
        "P1: Ann\nP2: Bo\n1. P1 f9,e10,f10 P2 j5,j6\n2. P1 g8,h8 P2 k7,k8,l8\nP1 to move",
        "Player One f9,e10,f10; Player Two j5,j6; Player One g8,h8; Player Two k7,k8,l8",
        "L3 f9,e10,f10; domino j5,j6; D2 g8,h8; V-tromino k7,k8,l8",
        "L3 F9 E10 F10\nI2 J5 J6\nI2 G8,H8\n3V K7,K8,L8",
        "f9,e10,f10 (Blue); j5,j6 (Yellow); g8,h8 (Blue); k7,k8,l8 (Yellow)",
        '["f9,e10,f10", "j5,j6", "g8,h8", "k7,k8,l8"]',
        '[["f9", "e10", "f10"], ["j5", "j6"], ["g8", "h8"], ["k7", "k8", "l8"]]',
        "```\nf9e10f10\nj5j6\ng8h8\nk7k8l8\n```",
        "\uff46\uff19\uff0ce10\uff0cf10\u00a0j5,j6\u3000g8,h8 k7,k8,l8",
        "F9 E10 F10\nJ5 J6\nG8 H8\nK7 K8 L8",
        "f9,e10,f10; 2 1 j5; 2 0 g8; k7,k8,l8",
        "Squares;Played;Corner\n3;f9,e10,f10;e10\n2;j5,j6;j5\n2;g8,h8;g8\n3;k7,k8,l8;k7",
        "[corner] f9,e10,f10; [domino] j5,j6; g8,h8; k7,k8,l8",
    ],
)
def test_other_shapes_of_list(text):
    assert read(text).history == DUO.history


@pytest.mark.parametrize(
    ("title", "variant"),
    [
        *((title, "two-player") for title in (
            "Blokus Two-Player", "# Two player game", "Our 2-player game, 3 May", "Players: 2",
            "Blokus Classic (2 players)", "variant=classic_2", '[Variant "two-player"]',
            "Game,Two-Player", "**BLOKUS TWO\u2013PLAYER**", "Blokus Two\u2011Player",
            "Blokus for two", "Players: two", "Two-handed Blokus", "Game for 2 players",
        )),
        ("Three players", "three-player"), ("Friday: teams", "teams"), ("Blokus solo", "solo"),
        ("Teams match", "teams"), ("Junior club night", "classic"), ("2024-05-01T10:30", "classic"),
        ("Blokus Solitaire", "solo"), ("One player", "solo"), ("Team play", "teams"),
        ("Top 2 players of the club", "classic"), ("Blokus for three", "three-player"),
    ],
)  # fmt: skip
def test_a_title_names_the_variant(title, variant):
    for body in listed(FOUR, "{m}"), drawn(FOUR):
        assert read(f"{title}\n{body}").variant == variant


def test_a_note_that_is_only_a_variant_names_it():
    for text in (
        listed(FOUR, "{m}") + "\n# Blokus Two-Player",
        listed(FOUR, 'Two-Player,{n},"{m}"', "Game,Move,Squares"),
    ):
        assert read(text).variant == "two-player"
    assert read(listed(FOUR, "{m} # as in duo")) == FOUR


@pytest.mark.parametrize("title", ["Blokus Junior", "Blokus Jr.", "Junior, two players"])
def test_a_title_names_junior(title):
    assert read(f"{title}\ne10 j5").variant == read(f"e10 j5\n{title}").variant == "junior"


@pytest.mark.parametrize(
    "caption",
    [
        "The board after Red's move", "Last turn: Red", "last move: red", "Red just moved",
        "Red has played", "Red moved last", "Position after Red\u2019s second move.",
        "last_player=3", "Greens turn", "After move 6 (Red)", "lastTurn: red",
        "Previous move by Red", "After red played", "Last move: r1,s1,t1", "after I3 r1,s1,t1",
        "Green to move", "It's Green's turn", "Next: green", "Turn,Green", "Player 4 to play",
        "Ann (Green) to move", "Green is next", "G to move", "current_player: 4", "P4's go",
        "Before Green's move", "After Red's move, Green to play", "Puzzle 3. Green to move!",
        "Ann is blue, to move: green", "Red moved last; next turn: Green", "**Green** to move",
        "Red made the last move", "Most recent move: Red", "Last turn was Red's", "Red played",
        "Red moved. Green's turn.", "After Red's blunder", "End of Red's turn", "Moved: Red",
        "After Red's move it is Green's turn", "Green to reply", "What should Green play?",
        "After Red plays", "Green must move", "Red moved, now Green", "Turn of Green",
    ],
)  # fmt: skip
def test_a_caption_gives_the_turn(caption):
    for text in f"{caption}\n{drawn(FOUR)}", f"{drawn(FOUR)}\n\n{caption}":
        assert read(text).turn == bf.Color.GREEN
        assert "to move" not in assumed(text)


def saved(array, **options):
    np.savetxt(text := io.StringIO(), array, **options)
    return text.getvalue()


def labelled(board, numbers, letters, between=" ", symbols=".BYRG", ys=1, xs=1):
    table = [
        [str(n), *row[::xs]] for n, row in zip(numbers, rows(board, symbols)[::ys], strict=False)
    ]
    table.insert(0, ["", *map(str, list(letters)[: board.size][::xs])])
    return "\n".join(between.join(cell.rjust(2 * (between == " ")) for cell in r) for r in table)


ABC, BLANK, ZERO = "abcdefghijklmnopqrst", ["", *"BYRG"], [-1, 0, 1, 2, 3]
GRIDS = {
    "numpy": lambda b: str(b.to_numpy()),
    "numpy repr": lambda b: f">>> board.to_numpy()\n{b.to_numpy()!r}",
    "numpy floats": lambda b: str(b.to_numpy() + 1.0),
    "numpy, top first": lambda b: str(b.to_numpy()[::-1]),
    "numpy letters": lambda b: str(np.array(rows(b))),
    "savetxt": lambda b: saved(b.to_numpy()),
    "savetxt csv": lambda b: saved(b.to_numpy(), fmt="%d", delimiter=","),
    "json": lambda b: json.dumps(rows(b, range(5))),
    "json indented": lambda b: json.dumps({"board": rows(b, ZERO), "turn": str(b.turn)}, indent=2),
    "json null": lambda b: json.dumps(rows(b, [None, 0, 1, 2, 3]), separators=",:"),
    "json names": lambda b: json.dumps(rows(b, ["", "blue", "yellow", "red", "green"])),
    "json strings": lambda b: json.dumps(drawn(b, "").split()),
    "json flat": lambda b: json.dumps(b.to_numpy().ravel().tolist()),
    "python": lambda b: f"grid = {rows(b, [' ', *'BYRG'])}",
    "c": lambda b: "int b[][] = {\n{" + drawn(b, ", ", "01234").replace("\n", "},\n{") + "}};",
    "our json": lambda b: json.dumps(b.to_json()),
    "from zero": lambda b: drawn(b, " ", ".0123"),
    "from zero, packed": lambda b: drawn(b, "", "-0123"),
    "from zero, blanks": lambda b: drawn(b, ";", ["", *"0123"]),
    "from zero, a turn": lambda b: f"{drawn(b, ' ', ZERO)}\nPlayer {+b.turn} to move",
    "packed": lambda b: drawn(b, "", ".1234"),
    "packed zeros": lambda b: "2024-01-12 10:41\n" + drawn(b, "", "01234"),
    "emoji": lambda b: drawn(b, "", "⬜🟦🟨🟥🟩"),
    "legend": lambda b: drawn(b, " ", "02143") + "\n0 = empty, 2 = blue, 1=yellow, 4=red, 3=green",
    "trailing comma": lambda b: drawn(b, ",", "01234").replace("\n", ",\n") + ",",
    "trailing, blanks": lambda b: drawn(b, ";", BLANK).replace("\n", ";\n") + ";",
    "margin": lambda b: ",," + drawn(b, ",").replace("\n", ",,\n,,"),
    "markdown": lambda b: "|"
    + labelled(b, range(b.size, 0, -1), ABC, "|", [" ", *"BYRG"])
    .replace("\n", "|\n|")
    .replace("\n", "\n|" + "-|" * (b.size + 1) + "\n", 1)
    + "|",
    "box": lambda b: "┌────┐\n│" + drawn(b, "│").replace("\n", "│\n├────┤\n│") + "│",
    "rows from 0": lambda b: labelled(b, range(20), range(20)),
    "rows from 0, a1 first": lambda b: labelled(b, range(20), range(20), ",", "01234", ys=-1),
    "rows down to 0": lambda b: labelled(b, range(b.size - 1, -1, -1), range(20), "\t", BLANK),
    "reversed columns": lambda b: labelled(b, range(b.size, 0, -1), ABC, xs=-1),
    "reversed sheet": lambda b: labelled(b, range(b.size, 0, -1), ABC.upper(), ",", BLANK, xs=-1),
    "from the other side": lambda b: labelled(b, range(1, 21), ABC, ys=-1, xs=-1),
    "reversed footer": lambda b: f"{drawn(b, '')[::-1]}\n{ABC[: b.size][::-1]}\nbottom row first",
    "labels on the right": lambda b: "\n".join(
        f"{row} {y}" for y, row in enumerate(drawn(b, order=-1).split("\n"), 1)
    ),
    "labelled arrays": lambda b: "\n".join(f"{y}: {row}" for y, row in enumerate(rows(b, ZERO))),
    "row words": lambda b: "\n".join(
        f"Row {b.size - y:02}: {row}" for y, row in enumerate(drawn(b, "").split())
    ),
    **{
        caption: lambda b, caption=caption: f"{caption}\n{drawn(b, ' ', '01234', -1)}"
        for caption in (
            "# the bottom row comes first", "Rows go from bottom to top", "row 1 first",
            "First line is the bottom of the board", "row 0 is the bottom", "a1 is at the top left",
            "(upside down)", "origin: lower left", "top row last", "rows in reverse order",
        )
    },
}  # fmt: skip


@pytest.mark.parametrize("board", [DUO, FOUR], ids=["duo", "classic"])
@pytest.mark.parametrize("write", GRIDS.values(), ids=GRIDS)
def test_a_grid_reads_however_it_is_laid_out(board, write):
    assert read(write(board)) == board


@pytest.mark.parametrize("spare", ["{0}\n{1}", "{1}\n{0}\n{0}", "{0}\n{2}\n{0}"])
def test_a_large_sheet_may_have_spare_empty_rows(spare):
    sheet, empty = drawn(FOUR, ",", BLANK), "," * 19
    assert read(spare.format(empty, sheet, sheet.replace("\n", f"\n{empty}\n"))) == FOUR


@pytest.mark.parametrize(
    "caption", ["rank 1 first", "y=0 first", "y up", "starts at a1", "not top row first"]
)
def test_letters_are_not_bent_to_any_corner_against_their_caption(caption):
    assert read(f"{caption}\n{drawn(FOUR, order=-1)}") == FOUR


@pytest.mark.parametrize(("board", "head"), [(FOUR, "BGRY"), (FOUR, "BRYG"), (RED, "RYGB")])
def test_the_colours_columns_may_stand_in_any_order(board, head):
    columns = {color.name[0]: [str(color), "", ""] for color in bf.Color}
    for number, (color, move) in enumerate(board.history):
        columns[color.name[0]][1 + number // 4] = str(move)
    text = "\n".join(map(";".join, zip(*map(columns.get, head), strict=True)))
    assert read(text).history == board.history


def test_another_colour_may_open():
    for text in listed(RED, "{c} {m}"), listed(RED, "P{i} {m}"), listed(RED, "{m}", "Red starts"):
        game = read_game(text, None, None, None)
        again = bf.Game.loads(game.dumps()).board()
        assert (again, again.history, again.root().turn) == (RED, RED.history, bf.Color.RED)
    assert read(json.dumps(RED.to_json())).history == RED.history
    assert read(f"{drawn(RED)}\nRed went first") == RED


EITHER_WAY = played("duo", "e10,e9,e8,e7 j5,j6,j7,j8 d6,d5,e5 k9,k10,j10")
ELSEWHERE = played("classic", "t1", start="any-corner")
MOVES = listed(DUO, "{n}. {c} {m}")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (MOVES.replace("1. Blue f9,e10,f10", ""), "line 3, move 1: the numbers jump to 2"),
        ("Blue: ???\nYellow: j5", "line 1: blue has no move"),
        ("e10\nj5\nf9,f8,g", "line 3: cannot read 'g'"),
        ("e10\nj5\nb,f9,f8", "line 3: cannot read 'b'"),
        ("e10\nj5\n2,f9,f8", "line 3: cannot read '2'"),
        ("No,Played\n1,e10\n2,j five", "line 3: cannot read 'five'"),
        ("No,Played,Best\n1,e10,\n2,,j5", "line 3: 'j5' may be a move, but it is under 'best'"),
        ("No,Played,Notes\n1,e10,\n2,,then came j5", "line 3: .* is under 'notes'"),
        ("Ann and Bo played 2 v 2\na20", "may mean the variant teams"),
        (f"t ... a\n{drawn(FOUR)}", "unclear how the board lies"),
        ("No,Played\n1,the long one", "does not begin a list"),
        ("# 1 a20\n# 2 t20", "does not begin a list"),
        ("[S4] e10,e11,f10,f11", "is the piece O, not 'S4'"),
        ("Player 1: e10\nPlayer 1: f9,f8", "given to Player 1, but yellow is to move"),
        ("V3 F9 E10 F10\nL4 J5 J4 K4 J6", "L4 may be a name or a square"),
        ("e10\n22\u01302", "cannot read '22\u01302'"),
        ("t1 a1", "another colour opens, or the start is any-corner"),
        (f"{MOVES}\nYellow to move", "line 6: 'Yellow to move' does not fit the moves"),
        (f"Blokus Duo\n{drawn(FOUR)}", "line 1: 'Blokus Duo' names duo, but this is classic"),
        ("Blokus Trigon\na20", "names trigon"),
        (f"My best junior effort\n{drawn(DUO)}", "may mean the variant junior"),
        *(
            (f"{drawn(FOUR)}\n{caption}", "line 21: .* unclear whose turn")
            for caption in (
                "Not Blue's turn", "Ann to move", "Blue's move was bad", "After Blue resigned",
                "The result of Blue's move", "Blue's turn is over", "It was Blue to move",
                "Before Blue's last move", "Move 6: Red", "Green is thinking", "Ann's move",
                "After: Red's move", "Last: Red's move", "Red's move: done", "Last turn: Ann",
                "Now playing: Green", "Side: Green", "After Green's next move",
            )
        ),
        (f"After Red's move\n{drawn(FOUR)}\nBlue to move", "contradicts another caption"),
        (f"{drawn(FOUR)}\nBlue then plays e17", "not drawn: add e17"),
        (f"seen from Red's side\n{drawn(FOUR)[::-1]}", "unclear how the board lies"),
        (f"board[x][y]\n{drawn(DUO)}", "unclear how the board lies"),
        (f"bottom row first\n{drawn(FOUR)}", "off its start square"),
        (f"bottom row first\n{FOUR}", "contradicts other lines"),
        (drawn(FOUR, " ", "01234", -1), "order is unclear"),
        (drawn(EITHER_WAY, ",", ZERO), "order is unclear"),
        (str(DUO).replace("e f", "f e", 1), "line 1: expected column e, not 'f'"),
        (drawn(DUO, ",", BLANK).replace("B,B", "B,B?", 1), "13 rows, .*: line 5 is no row"),
        (drawn(DUO, " ", [0, 1, -1]), "'-1' on j5 is neither"),
        (drawn(DUO, ",", "012").replace("\n", ",0\n", 1), "line 1: the row has 15 squares"),
        (json.dumps(DUO.to_json() | {"rows": []}), "'rows' does not agree"),
        (json.dumps(DUO.to_json())[:-9], "JSON does not hold a board"),
        (f"Look:\n{json.dumps(DUO.to_json(), indent=1)}", "JSON does not hold .* line 1"),
    ],
)  # fmt: skip
def test_what_cannot_be_accounted_for_is_named(text, cause):
    with pytest.raises(ValueError, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("a20 t20", "Assumed: classic."),
        ("Red t1", "Assumed: classic, red opens."),
        (drawn(DUO), "Assumed: duo, blue to move."),
        (str(FOUR.to_numpy()), "Assumed: classic, bottom row first, red to move."),
        (f"Classic, yellow to move\n{ELSEWHERE}", "Assumed: any-corner."),
        ("(;GM[Blokus Duo];B[j5])", "Assumed: any-corner."),
        ("Blokus Duo\ne10", ""),
        (f"Duo, blue to move\n{DUO}", ""),
        (DUO.to_text(), ""),
        ("", ""),
    ],
)  # fmt: skip
def test_the_command_says_in_one_line_what_it_assumed(text, line):
    result = CliRunner().invoke(main, ["show", "--json", text])
    assert (result.exit_code, result.stderr.strip()) == (0, line)


@pytest.mark.parametrize("options", [[], ["--territory"], ["--json"]])
def test_what_show_prints_reads_back_with_nothing_assumed(options):
    board = played("teams", "t1,t2 a1 a20", scoring="basic", start="any-corner")
    shown = CliRunner().invoke(main, ["show", board.to_text(), *options]).stdout
    assert (read(shown), assumed(shown)) == (board, "")


@pytest.mark.parametrize("text", ["Blue a20", "P1: a20", "- Player 1 [I1] a20;", "1/0@a20"])
def test_a_typed_list_is_not_taken_for_a_file(text):
    result = CliRunner().invoke(main, ["show", "--json", "--", text])
    assert json.loads(result.stdout)["last_move"] == "a20"


@pytest.mark.parametrize("name", ["game a1.txt", "games/a20", "b2/game", "round-b2", "a20.blksgf"])
def test_a_missing_file_is_not_taken_for_a_list(name):
    assert "No such file" in CliRunner().invoke(main, ["show", name]).stderr


@pytest.mark.parametrize(("moves", "opener"), [("Red t1", "red"), ("Player 2: j5", "yellow")])
def test_a_game_that_another_colour_opens_is_played_saved_and_reviewed(moves, opener, tmp_path):
    path = str(tmp_path / "game.blksgf")
    options = ["--line", "--players", "engine:1", "--save", path]
    assert CliRunner().invoke(main, ["play", moves, *options]).exit_code == 0
    board = bf.Game.load(path).board()
    assert board.is_game_over() and str(board.root().turn) == str(board.history[0].color) == opener
    report = json.loads(CliRunner().invoke(main, ["review", path, "--nodes", "5", "--json"]).stdout)
    assert [move["color"] for move in report["moves"]] == [str(c) for c, _ in board.history]
