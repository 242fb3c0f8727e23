"""What only Windows or macOS gets wrong. Most of it must hold everywhere."""

import contextlib
import os
import socket
import struct
import subprocess
import sys
import textwrap

import httpx
import pytest

import blokus_fast as bf
from blokus_fast.match import play_match
from hosting import folder, moves_in, run

windows = pytest.mark.skipif(sys.platform != "win32", reason="it needs a Windows console")
COMMAND = [sys.executable, "-m", "blokus_fast"]


@pytest.fixture
def western(monkeypatch):
    """Python gives pipes this encoding on most Windows machines."""
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")


def in_a_console(script, tmp_path):
    """What a script leaves in `result`, when it runs in a console of its own."""
    ending = "\nopen('result', 'w').write(repr(result))"
    command = [sys.executable, "-c", textwrap.dedent(script) + ending]
    subprocess.run(command, cwd=tmp_path, creationflags=subprocess.CREATE_NO_WINDOW, timeout=120)
    return (tmp_path / "result").read_text()


def test_a_game_stays_in_its_file_while_another_program_has_that_open(tmp_path):
    path = tmp_path / "game.blksgf"
    bf.Game.from_board(bf.Board("duo")).save(path)
    with path.open("rb"):
        result = run("play", "--save", path, "-p", "human", typed="e10\nj5\n")
    assert moves_in(path) == ["e10", "j5"] and "Cannot save" not in result.output
    assert all(moves_in(copy) == ["e10", "j5"] for copy in folder().glob("*.blksgf"))


def test_piped_commands_may_begin_with_a_byte_order_mark(western, tmp_path):
    path = tmp_path / "Łódź.blksgf"
    typed = f"e10\r\nsave {path}\r\nj5\r\n".encode("utf-8-sig")
    subprocess.run([*COMMAND, "play", "-g", "duo", "-p", "human"], input=typed, capture_output=True)
    assert moves_in(path) == ["e10", "j5"]


def test_a_bot_may_print_any_character(western, tmp_path):
    bot = tmp_path / "bot.py"
    bot.write_text("def move(board):\n print('\\u265f')\n return min(board.legal_moves)\n")
    (game,) = play_match([f"{bot.as_posix()}:move", "random"], "duo", games=2).games[:1]
    assert not game.forfeits and len(game.moves) > 10


@windows
def test_a_classic_console_is_told_to_obey_escape_codes(tmp_path):
    script = """
        import ctypes, msvcrt, sys
        from blokus_fast.cli import main
        sys.stdout = open("CONOUT$", "w")
        handle, mode = msvcrt.get_osfhandle(sys.stdout.fileno()), ctypes.c_uint()
        ctypes.windll.kernel32.SetConsoleMode(handle, 3)
        main(["show"], standalone_mode=False)
        ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode))
        result = mode.value & 4  # ENABLE_VIRTUAL_TERMINAL_PROCESSING
    """
    assert in_a_console(script, tmp_path) == "4"


@windows
def test_ctrl_c_in_a_console_does_not_reach_a_bot(tmp_path):
    script = """
        import ctypes, os, signal, sys, time
        from blokus_fast import _processes
        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
        heard = []
        signal.signal(signal.SIGINT, lambda *_: heard.append(1))
        child = "import time; print(flush=True); time.sleep(3); print('alive')"
        bot = _processes.start([sys.executable, "-c", child])
        bot.stdout.readline()
        os.kill(0, signal.CTRL_C_EVENT)
        result = bot.stdout.read().strip(), heard
    """
    assert in_a_console(script, tmp_path) == "(b'alive', [1])"


def test_the_server_goes_on_accepting_after_aborted_connections(server):
    server.start("--api-only")
    for _ in range(200):
        with socket.create_connection(("127.0.0.1", server.port)) as connection:
            linger = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
    assert server.client().get("catalogue", timeout=30).is_success


def test_the_server_outlasts_more_connections_than_select_can_watch(server):
    server.start(
        "--api-only", prelude="from blokus_fast._web import server; server._MOST_CONNECTIONS = 20"
    )
    with contextlib.ExitStack() as stack:
        for _ in range(40):
            last = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 30))
        with contextlib.suppress(ConnectionError):
            assert last.recv(1) == b""
    assert server.client().get("catalogue").is_success


@pytest.mark.parametrize(("taken", "wanted"), [("0.0.0.0", []), ("127.0.0.1", ["--share"])])
def test_a_port_is_taken_although_by_another_address(taken, wanted, monkeypatch):
    monkeypatch.setattr("blokus_fast._web.server._Server.run", lambda *_: None)
    with socket.socket() as other:  # It does not listen, so nobody can reach it.
        other.bind((taken, 0))
        result = run("serve", "--no-browser", "--port", other.getsockname()[1], *wanted)
    assert result.exit_code == 2 and "try --port" in result.stderr


def test_only_names_of_files_are_expanded(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    board = bf.Board("duo")
    board.push("e10")
    bf.Game.from_board(board).save("game.blksgf")
    server.start("--api-only", "--origin", "*")
    headers = {"origin": "https://example.org"}
    assert httpx.get(f"{server.url}/api/v1/catalogue", headers=headers, trust_env=False).is_success
    if os.name == "nt":  # Elsewhere the shell does it.
        assert b"e10" in subprocess.check_output([*COMMAND, "explore", "*.blksgf", "--json"])
