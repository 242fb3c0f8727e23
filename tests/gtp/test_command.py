import subprocess
import sys

from click.testing import CliRunner

from blokus_fast.cli import main


def gtp(*arguments, stdin=""):
    return CliRunner().invoke(main, ["gtp", *map(str, arguments)], input=stdin)


def test_each_reply_arrives_before_the_next_command_without_heavy_imports(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "blokus_fast", "gtp", "-g", "c2"]
    pipes, path = dict.fromkeys(["stdin", "stdout"], subprocess.PIPE), tmp_path / "imports"
    with path.open("w") as log, subprocess.Popen(command, stderr=log, **pipes) as engine:
        engine.stdin.write(b"1 final_score\n")
        engine.stdin.flush()
        assert engine.stdout.readline() == b"=1 0\n"
        output, _ = engine.communicate(b"\xff" + b"x" * 400_000 + b"\nquit\nname\n")
    assert output.split(b"\n\n")[1:] == [b"= ", b""]
    assert b"longer than the limit" in output
    assert engine.returncode == 0
    assert "click" in path.read_text() and "numpy" not in path.read_text()


def test_pentobis_flags_are_accepted():
    flags = "--game classic_3 --level 1 --threads 1 --seed 3 --nobook --noresign --quiet --color"
    result = gtp(*flags.split(), "--showboard", stdin="genmove 1\nplay 2 a1\nparam_base")
    assert "a20" in result.stdout
    assert result.stdout.endswith("? illegal move\n\n= accept_illegal 0\nresign 0\n\n")
    assert (result.exit_code, result.stderr) == (0, "")


def test_reasons_and_boards_go_to_stderr():
    result = gtp("--showboard", "--start", "any-corner", stdin="p a1\np b2\n")
    assert result.stdout == "= \n\n? illegal move\n\n"
    assert "yellow to move" in result.stderr
    assert "must cover the start square" in result.stderr


def test_what_loadsgf_assumes_goes_to_stderr(tmp_path):
    (tmp_path / "moves").write_text("e10,f10")
    result = gtp(stdin=f'loadsgf "{tmp_path / "moves"}"')
    assert result.stdout == "= \n\n" and "Assumed: duo" in result.stderr


def test_a_configuration_runs_silently_and_files_replace_stdin(tmp_path):
    config, script = tmp_path / "config", tmp_path / "script"
    config.write_text("set_game Blokus Duo\r\np e10\r\n", encoding="utf-16")
    script.write_text("final_score")
    assert gtp("-c", config, script, stdin="name").stdout == "= B+1\n\n"
    config.write_text("name\nparam speed 1")
    result = gtp("-c", config)
    assert result.exit_code == 2
    assert "line 2: unknown parameter" in result.stderr
