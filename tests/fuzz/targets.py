"""What must hold for any bytes given to a parser. The fuzzer and the property tests share it."""

import contextlib
import io
import json
import re
import tempfile
import traceback
from pathlib import Path

from hypothesis import strategies as st

from blokus_fast import Board
from blokus_fast._gtp.chooser import Chooser, Settings
from blokus_fast._gtp.interpreter import COMMANDS, Interpreter
from blokus_fast._gtp.protocol import parse, read_lines
from blokus_fast._positions import is_text
from blokus_fast.levels import Limits
from blokus_fast.records import Game, RecordError, _sources

RECORD = b"(;GM[Blokus Duo]CA[UTF-8]PB[A\\]]X[a\\:b];B[e10,f10]C[x](;W[j5];B[g9,g8])(;W[j5,j6]))"
TEXT = b"bf1:duo:14/14/14/14/4BB8/5B8/14/14/14/9Y4/14/14/14/14:B"


def check_record(data):
    """A record is refused in one line, or else every node replays and saving changes nothing."""
    try:
        games = Game.loads_all(data)
    except RecordError as error:
        assert str(error).isprintable()
        return
    assert Game.loads(data) == games[0]
    for game in games:
        again = Game.loads(game.dumps())
        assert again.dumps() == game.dumps()
        assert again.board() == game.board() == Game.from_board(game.board()).board()
        pairs = [(game.root, again.root)]
        for first, second in pairs:
            assert (first.properties, first.move) == (second.properties, second.move)
            pairs += zip(first.variations, second.variations, strict=True)
        for node, _ in pairs[-3:]:
            node.board()


def check_position(data):
    """A position in any form is refused with ValueError, or survives its position text."""
    told = []
    try:
        game = _sources.read_game(data, None, None, None, told.append)
    except ValueError as error:
        assert str(error).isprintable()
        assert not isinstance(error, UnicodeError)
        # Python's own errors, such as those of int() and max(), name no cause in the input.
        last = traceback.extract_tb(error.__traceback__)[-1]
        assert last.line.startswith("raise") or "_core." in last.line
        assert not re.search(r"invalid literal|empty sequence|to unpack|\bzip\(", str(error))
        return
    board = game.board()
    again = Board.from_text(board.to_text())
    assert again == board == Game.loads(game.dumps()).board()
    assert again.to_text() == board.to_text()
    assert len(told) < 2 and "".join(told).isprintable()


class _HastyPlayer(Chooser):
    def _limits(self):
        return Limits(nodes=2)

    def analyse(self, board, options):
        return super().analyse(board, {"top": options.get("top", 1)})


class _ConfinedSession(Interpreter):
    """Maps every file name to one of a few inside its own folder."""

    folder = Path()

    def _confine(self, arguments):
        name = "".join(arguments[:1])
        return [str(self.folder / str(len(name) % 3)), *arguments[1:]] if arguments else []

    def do_loadsgf(self, arguments):
        inline = arguments and is_text(arguments[0])
        return super().do_loadsgf(arguments if inline else self._confine(arguments))

    def do_savesgf(self, arguments):
        return super().do_savesgf(self._confine(arguments))

    def state(self):
        return (
            self.board.to_text(),
            self._cursor.game.dumps(),
            repr(self._player.settings),
            repr(vars(self._clocks)),
        )


def check_gtp(data):
    """Each command gets one well-framed reply, and one that fails changes nothing."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        session = _ConfinedSession(_HastyPlayer(Settings(), seed=1), "duo")
        Path("1").write_bytes(RECORD)
        for line in read_lines(io.BytesIO(data)):
            before = session.state()
            request, reply = parse(line), session.answer(line)
            if request is None:
                assert reply == ""
                continue
            assert reply[0] in "=?"
            assert reply[1:].startswith(f"{request.id} ")
            assert reply.index("\n\n") == len(reply) - 2
            if reply[0] == "?":
                assert reply[:-2].isprintable()
                assert session.state() == before
            elif request.name == "analyse":
                json.loads(reply.partition(" ")[2])
        recorded = session._cursor.node.board()
        recorded.turn = session.board.turn  # Before a move made out of turn, it is that colour's.
        assert recorded == session.board
        Game.loads(session._cursor.game.dumps())


def _diagram():
    return str(Board.from_text(TEXT.decode())).encode()


def _report():
    board = Board.from_text(TEXT.decode())
    board.push("g8,h8")
    return json.dumps(board.to_json()).encode()


_WORDS = (
    b"B Y R G 1 2 a20 e10 j5 , ; : = | \n \t \" # blue Green Player 's to move turn last after next"
    b" opens duo junior classic two-player any-corner \xe2\x80\x93 \xc2\xb2 \xd9\xa3 \xc4\xb0"
).split(b" ")


# For each target: its check, inputs to start from, and words to splice into them.
TARGETS = {
    "record": (
        check_record,
        [
            RECORD,
            RECORD.decode().encode("utf-16"),
            b"x(;GM[Blokus]BFGAME[solo]BFSTART[any-corner];BLUE[a1][a2];2[];RED[t1])" + RECORD,
            b"(;GM[Blokus Junior]CA[Shift_JIS]C[\x90\xc2]AB[e10][a1]AW[j5]PL[W];AE[a1];B[f9])",
        ],
        b"( ) ; [ ] \\ \\: , \r \n \xff \xef\xbb\xbf GM CA AE AB A3 PL B W 1 4 GREEN [] [pass] "
        b"[e10] [j5] [a20] BFFORMAT BFSCORING[basic] Two-Player Three-Player".split(b" "),
    ),
    "position": (
        check_position,
        [
            TEXT,
            TEXT + b":basic:piece=f9",
            b"```json\n" + _report() + b"```",
            b'{"position":"%s"}' % TEXT,
        ],
        b'B Y R G / : 14 20 last=B piece= any-corner junior a1 " , { } [ ] null true -1 1e9 '
        b'"pieces" "turn" "move_number" "color" "rows" \xef\xbb\xbf \xff\xfe CA[utf-7]'.split(b" "),
    ),
    "list": (
        check_position,
        [
            b"1. a20,b20 t20; t1 t2\nI3 1 a1",
            b'Title\nNo,Colour,Piece,Squares\n1,blue,2,"a20,b20"\n#2 Y [1]t20 # x',
            b"Blokus Junior, any corner\n- Player 2: I2 j5 j6\n- P1 e10 (Blue)\nYellow to move",
            b"Red opens\n|Round|Red piece|Red|Green|Notes|\n|-|-|\n| 1 | O1 | t1 | a1 | a2 |",
            b"Variant\tMove\tPlayed\nduo\t1\t55u0\nduo\t2\taau0",
        ],
        _WORDS + b"pass 0000 55u0 [1] L4 P1 p0 1. #2 Move Squares Piece Notes Best Round".split(),
    ),
    "diagram": (
        check_position,
        [
            _diagram() + b"\nLast move: j5\nbasic scoring",
            _diagram().replace(b" ", b",").replace(b".", b"") + b"\nYellow's turn",
            _diagram().replace(b" ", b"|").replace(b"B", b"P") + b"\nP = blue, Y: yellow",
            b"(1) Green(X): 2\n" + b"0 " * 14 + b"\n00000000000000" * 13,
            b"bottom row first\n" + str(Board.from_text(TEXT.decode()).to_numpy()).encode(),
            b"B" + b";" * 19 + b"Y\n" + (b";" * 19 + b"\n") * 21,
            b'["%s"]' % b'","'.join([b"1" + b"." * 19, *[b"." * 20] * 19]),
        ],
        _WORDS + b". - + x 0 -1 14 20 5 [ ] < (2) null row top bottom first rotated empty".split(),
    ),
    "gtp": (
        check_gtp,
        [
            b"1 play b e10,f10\n2 genmove w\nundo\np j5\nsavesgf ab\nloadsgf ab 2\nshowboard\n",
            b"set_game Blokus Two-Player\ntime_settings 9 3 2\ntime_left b 1 0\ng\nget_place 1\n",
            b"param_base accept_illegal 1\nplay w a1\nanalyse b top 2\nundo\nparam level 2\n",
            b"set_position " + TEXT + b"\nall_legal b\nloadsgf a\nget_position\nfinal_score\n",
        ],
        [name.encode() for name in COMMANDS]
        + b'b w 0 1 4 -1 1e-3 e10 j5 a20 , " # \n \r \t \xff time nodes teams junior'.split(b" ")
        + [b" "],
    ),
}


@st.composite
def mutations(draw, target):
    """One of a target's inputs, with a few stretches replaced by its words or by any bytes."""
    _, seeds, words = TARGETS[target]
    data = draw(st.sampled_from(seeds))
    for _ in range(draw(st.integers(0, 4))):
        at = draw(st.integers(0, len(data)))
        new = draw(st.lists(st.sampled_from(words) | st.binary(max_size=2), max_size=3))
        data = data[:at] + b"".join(new) + data[at + draw(st.integers(0, 6)) :]
    return data
