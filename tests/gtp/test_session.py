import json

import pytest

from blokus_fast import Board, Game, Move
from blokus_fast._gtp.chooser import Chooser, Settings
from blokus_fast._gtp.clocks import Clocks
from blokus_fast._gtp.interpreter import Interpreter
from blokus_fast.engine import ask as ask_engine


def start(variant="duo", book=None, **settings):
    player = Chooser(Settings(fixed_simulations=20, **settings), seed=1, book=book)
    return Interpreter(player, variant)


def ask(session, *lines):
    """The reply to the last line; all must succeed."""
    for line in lines:
        reply = session.answer(line)
        assert reply.startswith("= "), (line, reply)
    return reply[2:].strip()


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("7 name", "=7 blokus-fast\n\n"),
        ("\ufeff 7\tknown_command  p # why not\r\n", "=7 true\n\n"),
        ("8 dance", "?8 unknown command (dance)\n\n"),
        ("  # only a comment", ""),
        ("\r\n", ""),
    ],
)
def test_replies_are_framed_with_the_id(line, reply):
    assert start().answer(line) == reply


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("play b f9", "piece already played"),
        ("play w e10", "illegal move"),
        ("play w o5", "invalid move"),
        ("play w pass", "invalid move"),
        ("play 2 j5", "invalid color"),
        ("genmove", "missing argument 1"),
        ("clear_board now", "no arguments"),
        ("set_game Blokus Trigon", "another game"),
        ("set_position bf1:duo", "cut short"),
        ("loadsgf missing.blksgf", "missing.blksgf: "),
        ("loadsgf .", "not a regular file"),
        ("savesgf missing/game.blksgf", "game.blksgf: "),
        ("param level 10", "from 0 to 9"),
        ("param colour 1", "unknown parameter"),
        ("time_settings 1 nan 1", "number of seconds"),
        ("analyse depth 3", "unknown option"),
        ("analyse time 0", "positive"),
        pytest.param("undo" + " " * 70_000, "longer than the limit", id="long line"),
    ],
)
def test_a_bad_command_changes_nothing(line, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    session = start()
    before = ask(session, "play b e10", "get_position"), ask(session, "param")
    reply = session.answer(line)
    assert reply.startswith("? ")
    assert cause in reply
    assert (ask(session, "get_position"), ask(session, "param")) == before


def test_colours_may_move_out_of_turn():
    session = start("classic")
    ask(session, "play 3 t1", "p a1", "play 4 b2,b3")
    assert Move(ask(session, "genmove 2")) in Board().moves(1)
    assert [color for color, _ in session.board.history] == [2, 3, 3, 1]
    assert ask(session, "undo", "undo", "final_score") == "0 0 1 1"


def test_a_generated_game_ends_in_passes_and_saves_its_result(tmp_path):
    session = start(resign=False)
    while ask(session, "g") != "pass":
        assert 0 <= float(ask(session, "get_value")) <= 1
    assert ask(session, "genmove b") == ask(session, "genmove w") == "pass"
    ask(session, f'savesgf "{tmp_path / "a # game"}"')
    game = Game.load(tmp_path / "a # game")
    assert game.board().is_game_over()
    assert game.result == ask(session, "final_score")


def test_a_seed_repeats_the_moves_and_reg_genmove_plays_none():
    session = start()
    first = ask(session, "set_random_seed 5", "reg_genmove b")
    assert ask(session, "set_random_seed 5", "genmove b") == first
    assert len(session.board.history) == 1


@pytest.mark.parametrize("resign", [True, False])
def test_a_lost_game_is_resigned_unless_that_is_off(resign):
    # Blue wastes its turns on the smallest pieces until only its last few moves remain.
    session = start(resign=resign)
    while session.board.count_moves(1):
        ask(session, f"play w {max(session.board.moves(1), key=len)}")
    while session.board.count_moves(0) > 3:
        ask(session, f"play b {min(session.board.moves(0), key=len)}")
    assert session.board.count_moves(0)
    assert (ask(session, "param fixed_simulations 2000", "genmove b") == "resign") == resign


def test_places_follow_the_sides():
    session = start("classic")
    ask(session, "p a20", "p t20", "p t1,t2")
    places = [ask(session, f"get_place {color}") for color in "1234"]
    assert places == ["2 shared", "2 shared", "1", "4"]
    assert ask(session, "set_game Blokus Two-Player", "play 3 t1", "get_place 1") == "1"


def test_saving_keeps_what_was_loaded_with_new_moves_as_the_main_line(tmp_path):
    path = tmp_path / "game.blksgf"
    path.write_text("(;GM[Blokus Duo]PB[First];B[e10];W[j5]C[kept];B[f9,g9])")
    session = start("classic")
    assert ask(session, f'loadsgf "{path}" 99', "final_score") == "B+2"
    ask(session, f'loadsgf "{path}" 2', "p j5,j6", f'savesgf "{path}"')
    game = Game.load(path)
    assert (game.board(), game.players[0]) == (session.board, "First")
    assert game.root.variations[0].variations[1].comment == "kept"


def test_an_accepted_illegal_move_can_be_saved_and_undone(tmp_path):
    session = start()
    ask(session, "param_base accept_illegal 1", "play b a1", f'savesgf "{tmp_path / "game"}"')
    assert Game.load(tmp_path / "game").board() == session.board
    assert session.answer("play w a1").startswith("?")
    assert ask(session, "undo", "final_score") == "0"


@pytest.mark.parametrize("command", ["set_position", "loadsgf"])
def test_a_position_text_sets_the_rules_too(command):
    board = Board("teams", scoring="basic")
    board.push("a20")
    session = start()
    assert (
        Board.from_diagram(
            ask(session, f"{command} {board.to_text()}", "showboard"), scoring="basic"
        )
        == board
    )
    assert ask(session, "clear_board", "get_position") == board.root().to_text()


def test_analyse_answers_in_one_line_of_json():
    session = start()
    (line,) = ask(session, "analyse w nodes=50 top 2").splitlines()
    report = json.loads(line)
    assert (report["color"], len(report["candidates"])) == ("W", 2)
    assert all("j5" in Move(entry["move"]).squares for entry in report["candidates"])


def test_the_book_gives_only_moves_marked_good():
    book = Game.loads("(;GM[Blokus Duo](;B[e10,e11])(;B[e10]TE[1];W[j5]TE[1]))")
    session = start(book=book, use_book=True)
    assert [ask(session, "g"), ask(session, "g")] == ["e10", "j5"]
    assert ask(session, "clear_board", "param use_book 0", "g") != "e10"


@pytest.mark.parametrize("avoid", [True, False])
def test_the_second_colour_does_not_keep_mirroring(avoid, monkeypatch):
    def between_two_moves(*question, **options):
        return ask_engine(*question, moves=["k6,k7,k8", "h1,i1,h2"], **options)

    monkeypatch.setattr("blokus_fast.engine.ask", between_two_moves)
    session = start(avoid_symmetric_draw=avoid)
    for move in "e10", "j5", "f11,f12", "i3,i4", "d7,d8,d9":
        ask(session, f"p {move}")
    assert (ask(session, "g") != "k6,k7,k8") == avoid


def test_the_clock_of_the_player_to_move_reaches_the_engine(monkeypatch):
    clocks = []

    def noting_the_clock(*question, clock, **options):
        clocks.append((clock.remaining, clock.moves_to_go))
        return ask_engine(*question, **options)

    monkeypatch.setattr("blokus_fast.engine.ask", noting_the_clock)
    session = start("two-player")
    ask(session, "time_settings 60 0 0", "time_left w 7 3", "genmove 3", "genmove 4")
    ask(session, "clear_board", "genmove 4")
    assert clocks == [(60, None), (7, 3), (60, None)]


def test_main_time_runs_into_overtime_which_renews():
    clocks = Clocks(10, 6, 2)
    assert clocks.allowance(0) == (13, 3, None)
    clocks.spend(0, 11)
    assert (clocks.allowance(0), clocks.allowance(1)) == ((5, 0, 1), (13, 3, None))
    clocks.spend(0, 4)
    assert clocks.allowance(0) == (6, 0, 2)
    assert Clocks(10, 1, 0).allowance(0) is Clocks().allowance(0) is None


def test_move_values_lists_the_moves_of_the_last_search():
    session = start()
    assert ask(session, "move_values") == ""
    move = ask(session, "param fixed_simulations 100", "reg_genmove b")
    rows = [line.split() for line in ask(session, "move_values").splitlines()]
    assert rows[0][3] == f"[{Move(move).piece}]{move}" and len(rows) > 1
    assert sum(int(row[0]) for row in rows) == 100 and all(0 < float(row[2]) < 1 for row in rows)
    ask(session, f"play b {rows[1][3]}")


def test_a_book_for_another_variant_is_an_error():
    session = start("junior", Game("duo"), use_book=True)
    assert session.answer("g") == "? the book is for duo, not junior\n\n"


def test_reg_genmove_never_resigns(monkeypatch):
    monkeypatch.setattr(Chooser, "resigns", lambda *_: True)
    assert ask(start(), "reg_genmove b") in Board("duo").legal_moves
    assert ask(start(), "genmove b") == "resign"


def test_the_board_in_pentobis_form_reads_back():
    session = start("junior", as_pentobi=True)
    assert ask(session, "name") == "Pentobi"
    picture = ask(session, "p e10,f10", "showboard")
    assert "10 . . . .>X X . . . . . . . .  (2) Orange(O): 0" in picture
    assert Board.from_diagram(picture) == session.board
