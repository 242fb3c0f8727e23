"""The line interface, driven as a pipe would drive it."""

import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import blokus_fast as bf
from blokus_fast._play.library import games_folder
from blokus_fast.cli import main

HUMANS = ("--game", "duo", "--players", "human")
DUO_NETWORK = str(Path(__file__).parents[2] / "networks/duo.blknet")


def play(*arguments, typed=""):
    return CliRunner().invoke(main, ["play", "--nodes", "10", "--seed", "1", *arguments], typed)


def saved_board():
    (path,) = games_folder().iterdir()
    return bf.Game.load(path).board()


def saved_moves():
    return [str(move) for _, move in saved_board().history]


@pytest.mark.parametrize("variant", bf.VARIANTS)
def test_engines_play_a_whole_game_and_each_score_is_explained(variant):
    result = play("--game", variant, "--players", "engine")
    board = saved_board()
    assert result.exit_code == 0
    assert board.is_game_over() and board.variant == variant
    ending = result.stdout.partition("Game over.")[2]
    for color, score in zip(board.colors, board.scores(), strict=True):
        assert f"{str(color).title()} scores {f'{score:+d}' if score else 0}:" in ending


def test_humans_type_a_whole_game_in_both_notations():
    board, lines = bf.Board("duo"), []
    while not board.is_game_over():
        move = board.legal_moves[-1]
        by_piece = f"{move.piece.lower()} {move.orientation} {move.squares[0]}"
        lines.append(by_piece if len(lines) % 2 else " ".join(move.squares).upper())
        board.push(move)
    result = play(*HUMANS, typed="\r\n".join(lines))
    assert saved_board().history == board.history
    assert "Try again" not in result.stdout and "has no move left" in result.stdout


def test_a_move_may_be_typed_with_its_labels():
    play(*HUMANS, typed="Blue e10\n2. P2: I2 j5 j6\nL3 f9,f8,g8\n")
    assert [str(move) for _, move in saved_board().history] == ["e10", "j5,j6", "f8,g8,f9"]


@pytest.mark.parametrize(
    ("typo", "answer"),
    [
        ("a1", "must cover the start square e10"),
        ("e10,g10", "do not form a piece"),
        ("e1o", "cannot read the move"),
        ("Yellow e10", "given to Yellow, but blue is to move"),
        ("[O4] e10", "is the piece 1"),
        ("hnit", "neither a move nor a command"),
        ("V3 9 e10", "orientation must be from 0 to 3"),
        ("pieces Q", "unknown piece"),
        ("moves z99", "off the board"),
        ("undo", "nothing to undo"),
        ("undo 3", "takes nothing"),
        ("pass", "can move must"),
        ("save /", "Try again"),
        ("\x1b[2J\x00", r"\x1b[2J"),
        pytest.param("e10," * 5000, "too long", id="long"),
    ],
)
def test_a_typo_is_explained_and_asks_again(typo, answer):
    result = play(*HUMANS, typed=f"{typo}\ne10\n")
    assert result.exit_code == 0
    assert answer in result.stdout and "\x1b" not in result.stdout
    assert saved_moves() == ["e10"]


def test_undo_takes_back_the_engine_reply_too_and_redo_restores_both():
    result = play("--game", "duo", typed="e10\nundo\nredo\nredo\n")
    assert "Now at move 1." in result.stdout and "Now at move 3." in result.stdout
    assert "nothing to redo" in result.stdout
    assert len(saved_moves()) == 2


def test_an_engine_may_move_first():
    assert "1. Blue plays" in play("--game", "duo", "--players", "engine:1,human").stdout
    assert len(saved_moves()) == 1


def test_the_shared_colour_goes_to_each_player_in_turn():
    result = play("--game", "three-player", "--players", "h,e,e", typed="a20\na1\nb19,c19\n")
    assert "4. Green (for blue) plays a1." in result.stdout
    assert "8. Green (for yellow) plays" in result.stdout


@pytest.mark.parametrize("variant", ["duo", "solo"])
def test_a_hint_is_legal_in_both_notations(variant):
    hint = play("--game", variant, typed="hint\n").stdout.partition("Hint: ")[2]
    squares, _, by_piece = hint.partition(")")[0].partition(" (")
    assert bf.Move(squares) == bf.Move(by_piece)
    assert squares in bf.Board(variant).legal_moves


def test_moves_lists_all_or_some():
    output = play(*HUMANS, typed="moves\nmoves x\nmoves 2 e11\nmoves any e14\n").stdout
    assert "414 moves." in output and "5 moves." in output
    assert "e10,e11 (2 1 e10)\n1 move." in output
    assert "e10,e11,e12,e13,e14 (I5 1 e10)\n1 move." in output


def test_many_moves_are_grouped_and_all_can_still_be_had():
    def answer(command):
        return play(*HUMANS, typed=command).stdout.split("Blue> \n")[1].splitlines()

    *pieces, total = answer("moves")
    assert len(pieces) == 21 and sum(int(line.split()[1]) for line in pieces) == 414
    assert total.startswith("414 moves.") and len(answer("moves all")) == 415
    groups = [line.split(": ") for line in answer("moves f")[:-1]]
    typed = {bf.Move(f"{name} {square}") for name, squares in groups for square in squares.split()}
    assert len(groups) == 8 and typed == set(bf.Board("duo").moves(piece="F"))


def test_a_newcomer_gets_the_rules_and_sees_the_start_square():
    output = play(*HUMANS, typed="rules\n").stdout
    assert "10 . . . . + . ." in output and "Cover your start square, marked +: e10" in output
    assert "2. Each later piece must touch one of your own at a corner." in output


def test_a_player_with_two_colours_is_named():
    output = play("-g", "two-player", "-p", "h", "--profile", "Ann", typed="a20\nt20\n").stdout
    assert "Yellow (player 2)> " in output and "Red (Ann)> " in output
    assert "Totals: Ann -177, player 2 -177" in output


def test_a_piece_is_drawn_with_the_square_that_names_its_move():
    lines = play(*HUMANS, typed="z4\n").stdout.splitlines()
    top = next(number for number, line in enumerate(lines) if line.startswith("Z4 0"))
    assert [line[:5] for line in lines[top + 1 : top + 3]] == ["# #  ", "  @ #"]


def test_a_square_that_is_also_a_piece_name_is_played_when_it_is_legal():
    play(*HUMANS, "e10,e9,e8,e7,f7 j5,j4", typed="g6,h6,h5,h4\nk6,k7\ni3\n")
    assert saved_moves()[-1] == "i3"


@pytest.mark.parametrize("seats", ["human,human,human", "robot", "engine:9.5", ""])
def test_bad_seats_exit_2(seats):
    result = play("--game", "duo", "--players", seats)
    assert result.exit_code == 2 and "--players" in result.stderr


def test_a_real_pipe_with_bad_bytes_ends_cleanly():
    command = [sys.executable, "-m", "blokus_fast", "play", *HUMANS]
    done = subprocess.run(command, input=b"\xef\xbb\xbfe10\n\xff\xfe\nj5", capture_output=True)
    assert done.returncode == 0 and done.stderr.startswith(b"Saved in ")
    assert b"\x1b" not in done.stdout
    assert saved_moves() == ["e10", "j5"]


def test_engines_play_with_the_network_given():
    options = ("--game", "duo", "--players", "engine")
    games = []
    for network in ((), ("--network", DUO_NETWORK), ("--network", "handmade")):
        assert play(*options, *network).exit_code == 0
        games.append(saved_moves())
        next(games_folder().iterdir()).unlink()
    assert games[0] == games[1] != games[2]


def test_a_network_for_another_variant_is_refused_before_the_game():
    result = play("--network", DUO_NETWORK)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "trained for duo, not classic" in result.stderr
