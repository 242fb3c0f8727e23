import json

import pytest

from blokus_fast import Board, Color, Game, RecordError
from blokus_fast.records import final_score

CLEAN = "(;GM[Blokus Duo]PB[Grün]\n;B[f9,e10,f10]C[one\ntwo]\n;W[j5,j6]\n)\n"
CAUSES = {
    "bad_cut_short": "ends inside a value",
    "bad_off_board": "move 2: .*o5 is off the board",
    "bad_piece_twice": "move 3: .*already used",
    "book_nexos": "Nexos' is another game",
    "book_trigon_2": "Trigon Two-Player' is another game",
}


def test_outside_records_give_what_their_index_states(shared, tmp_path):
    index = json.loads((shared / "games" / "index.json").read_text())
    assert index
    for name, expected in index.items():
        path = shared / "games" / name
        if "refuse" in expected:
            with pytest.raises(RecordError, match=CAUSES.get(path.stem)):
                Game.load(path)
            continue
        game = Game.load(path)
        game.save(tmp_path / name)
        again = Game.load(tmp_path / name)
        assert again == game, name
        for board in game.board(), again.board():
            assert board.variant == expected["variant"], name
            assert [board.count_moves(c) for c in board.colors] == expected["legal_moves"], name
            assert board.scores() == expected["scores"], name
            if "final_score" in expected:
                assert final_score(board) == expected["final_score"], name


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("declared", ["", "CA[UTF-8]", "CA[ISO-8859-1]"])
def test_a_byte_order_mark_overrules_the_declaration(encoding, declared):
    assert Game.loads(CLEAN.replace("PB", declared + "PB").encode(encoding)) == Game.loads(CLEAN)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("declared", ["", "CA[UTF-16]"])
def test_text_without_a_true_declaration_is_utf_8_or_windows_text(encoding, declared):
    assert Game.loads(CLEAN.replace("PB", declared + "PB").encode(encoding)) == Game.loads(CLEAN)


@pytest.mark.parametrize(
    "head", [b"(;CA[UTF-8]", b"\xef\xbb\xbf(;", b"\xef\xbb\xbf(;CA[ISO-8859-1]"]
)
@pytest.mark.parametrize("stray", [b"\xe9", b"\x81", b"\xf0\x9f"])
def test_a_stray_byte_is_marked_and_the_rest_is_intact(head, stray):
    game = Game.loads(head + "GM[Blokus]P1[Grün]P2[Caf".encode() + stray + b"];1[a20])")
    assert (game.players[:2], game.board().move_number) == (["Grün", "Caf\ufffd"], 2)


def test_a_byte_that_no_usual_set_has_spoils_nothing_else():
    assert Game.loads(b"(;GM[Blokus]P1[caf\xe9 \x81])").players[0] == "caf\xe9 \x81"


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_keeps_its_codec_past_a_bad_byte(encoding):
    text = "\ufeff(;GM[Blokus]P1[Grün]P2[Caf\ud800];1[a20])"
    game = Game.loads(text.encode(encoding, "surrogatepass") + b"\n")
    assert (game.players[:2], game.board().move_number) == (["Grün", "Caf\ufffd"], 2)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_needs_its_mark(encoding):
    with pytest.raises(RecordError, match="no byte-order mark: save it as UTF-8"):
        Game.loads(CLEAN.encode(encoding))


@pytest.mark.parametrize(
    ("charset", "name"),
    [("Shift_JIS", "表ソ"), ("ISO-2022-JP", "表ソ"), ("KOI8-R", "Синий"), ("latin1", "Ã©")],
)
def test_a_declared_character_set_is_followed(charset, name):
    # In Shift JIS the second byte of each of these characters is a backslash.
    game = Game.loads(f"(;GM[Blokus Duo]CA[{charset}]PB[{name}])".encode(charset))
    assert game.players[0] == name
    assert Game.loads(game.dumps().encode()).players[0] == name


def test_escape_sequences_are_decoded_after_a_mark_and_when_pasted():
    data = b"\xef\xbb\xbf" + "(;GM[Blokus Duo]CA[ISO-2022-JP]PB[表ソ])".encode("iso-2022-jp")
    assert Game.loads(data).players[0] == Game.loads(data.decode()).players[0] == "表ソ"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("(;", "\ufeff(;"),
        ("(;", "Subject: our game (the close one) [1 of 2] (; enjoy\n( ;"),
        ("\n)\n", ")j7])(;B[a1]))\x1a"),
        ("f9,e10,f10", " F10 , E10,\nf9 "),
        ("f9,e10,f10", "f9 e10 f10"),
        ("f9,e10,f10", "e10][f9] [f10"),
        (";B[", "; b ["),
        (";B[", ";BLUE["),
        (";W[", ";GREEN["),
        (";W[", ";2["),
        ("C[one", "Comment[o\\\nn\\e"),
        ("Blokus Duo", " blokus  duo "),
        (";W[", ";W[];B[pass];W["),
        ("\n)", ";B[];W[])"),
    ],
)
def test_ordinary_forms_read_like_the_clean_file(old, new):
    assert Game.loads(CLEAN.replace(old, new).encode()) == Game.loads(CLEAN)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "it is empty"),
        ("hello", "not a game record"),
        ("(;GM[1]SZ[19];B[pd])", "Go is another game"),
        ("(;SZ[19];B[pd])", "it is Go"),
        ("(;GM[Callisto])", "'Callisto' is another game"),
        ("(;GM[GembloQ Two-Player])", "'GembloQ Two-Player' is another game"),
        ("(;GM[Blokus]\n;1[a20]\n;2[t19])", "line 3, move 2: t19: .*start square t20"),
        ("(;GM[Blokus];1[a20](;2[t20])\n(;2[a20]))", "line 2, move 2 of a variation: .*occupied"),
        ("(;GM[Blokus];B[a20])", "'B' is not a colour in classic"),
        ("(;GM[Blokus];1[a20]2[t20])", "two moves"),
        ("(;GM[Blokus];1[a20]1[b20])", "holds 1 twice"),
        ("(;GM[Blokus];1[a20,b20][c20])", "several moves"),
        ("(;GM[Blokus];1[a20,c20])", "do not form a piece"),
        ("(;GM[Blokus];1[\x1b[2J])", r"cannot read the move '\\x1b"),
        ("(;GM[Blokus]A1[a1]A2[a1])", "already occupied"),
        ("(;GM[Blokus Duo];B[e10];R[j5])", "'R' is not a colour in duo"),
        ("(;GM[Blokus]\n;1;2[t20])", "line 2: the property '1' has no value"),
        ("(;GM[Blokus](;1[a20]);2[t20])", "unexpected ';'"),
        ("(;GM[Blokus]BFGAME[duo])", "classic game, not duo"),
        ("(;GM[Blokus]BFSCORING[golf])", "unknown scoring"),
        ("(;GM[Blokus]BFFORMAT[2])", "newer version"),
        ("(;GM[Blokus]CA[klingon]C[é])", "unknown character set"),
    ],
)
def test_a_bad_record_gets_one_line_naming_the_cause(text, cause):
    with pytest.raises(RecordError, match=cause) as raised:
        Game.loads(text.encode("latin-1"))
    assert str(raised.value).isprintable()


def test_a_file_cut_at_any_point_says_so():
    for length in range(1, CLEAN.rindex(")")):
        with pytest.raises(RecordError, match=r"line \d: the file is cut short"):
            Game.loads(CLEAN[:length])


def test_a_removed_piece_goes_back_to_the_hand():
    board = Game.loads("(;GM[Blokus Duo]AB[a1][c3,c4];W[j5];AE[a1][j5]PL[W])").board()
    assert board == Board.from_pieces("duo", [(Color.BLUE, "c3,c4")], turn=Color.YELLOW)


def test_given_rules_fill_gaps_but_may_not_contradict():
    text = "(;GM[Blokus Two-Player];1[a1])"
    board = Game.loads(text, variant="teams", start="any-corner").board()
    assert (board.variant, board.start) == ("teams", "any-corner")
    with pytest.raises(RecordError, match="two-player game, not duo"):
        Game.loads(text, variant="duo")
    with pytest.raises(RecordError, match="not own-corner"):
        Game.loads(Game.from_board(board).dumps(), start="own-corner")


@pytest.mark.parametrize(
    ("unit", "count", "cause"),
    [
        ("x", 2**24, "16 MiB"),
        (";", 1_000_000, "more nodes than"),
        ("(;", 10_000, "nested deeper"),
        (";AB[a1];AE[a1]", 5_001, "change the setup"),
    ],
)
def test_input_past_a_limit_is_refused(unit, count, cause):
    with pytest.raises(RecordError, match=cause):
        Game.loads(f"(;GM[Blokus Duo]{unit * count})")


def test_deep_and_long_trees_do_not_recurse():
    depth = 9_999
    game = Game.loads("(;GM[Blokus Duo]" + "(;C[x]" * depth + ";B[e10]" + ")(;)" * depth + ")")
    assert game.board().scores() == [-88, -89]
    assert Game.loads(game.dumps()) == game
