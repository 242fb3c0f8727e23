import json
import os
import signal
import subprocess
import sys

import pytest

from blokus_fast.match import Entrant, play_match, resume_match


def test_the_report_records_each_engines_settings(cli, tmp_path):
    engines = ["engine memory=16", "name=deep engine nodes=3 memory=16", "random"]
    result = cli(*engines, "-g", "duo", "-n", 1, "--nodes", 2, "--json")
    report = json.loads(result.stdout)
    assert [(e["name"], e["options"], e["games"]) for e in report["engines"]] == [
        ("engine", {"nodes": 2, "memory": 16}, 4),
        ("deep", {"nodes": 3, "memory": 16}, 4),
        ("random", {}, 4),
    ]
    (folder,) = tmp_path.glob("match-*")
    assert "6/6" in result.stderr and folder.name in result.stderr
    text = cli("--resume", folder, "--quiet")
    assert "deep: engine nodes=3 memory=16" in text.stdout and not text.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["random"], "two to four engines, not 1"),
        (["random", "engine speed=9"], "unknown option 'speed'"),
        (["random", "engine nodes=lots"], "nodes must be a whole number"),
        (["random", "engine time=nan"], "time must be finite"),
        (["random", "engine time"], "time=VALUE"),
        (["random", "engine 'time"], "No closing quotation"),
        (["random", "random level=3"], "takes no options"),
        (["random", ""], "names no engine"),
        (["random", "./absent-engine"], "cannot start './absent-engine'"),
        (["random", "absent.py:choose"], "cannot load the bot absent.py:choose"),
        (["random", "engine network=absent.net"], "absent.net"),
        (["random", "engine tune.absent=1"], "absent"),
        (["random", "random", "--sprt", 5, 0], "elo0 below elo1"),
        (["--resume", "nowhere"], "holds no match.json"),
        (["--resume", "nowhere", "--seed", 0], "takes --seed from the folder"),
    ],
)
def test_bad_input_gets_one_line(cli, arguments, message):
    result = cli(*arguments, "--quiet")
    assert result.exit_code == 2
    assert message in result.stderr and len(result.stderr.splitlines()) == 1


@pytest.mark.parametrize(
    ("text", "kind", "command"),
    [
        ("package.bots:best", "bot", ("package.bots:best",)),
        ("'my bots/one.py:best'", "bot", ("my bots/one.py:best",)),
        ("gtp random --fast", "gtp", ("random", "--fast")),
        ("'/opt/my engine' --tag '#1'", "gtp", ("/opt/my engine", "--tag", "#1")),
    ],
)
def test_engines_are_told_apart(text, kind, command):
    entrant = Entrant.parse(text)
    assert (entrant.kind, entrant.command) == (kind, command)


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGKILL", "SIGINT"])
def test_a_killed_match_leaves_nothing_running_and_resumes(
    name, gated_bot, tmp_path, wait_until, ended
):
    import psutil

    out = tmp_path / "out"
    arguments = [gated_bot, "random", "-g", "duo", "-n", "40", "-r", "3", "-j", "2", "-o", out]
    with subprocess.Popen(
        [sys.executable, "-m", "blokus_fast", "match", *arguments],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as match:
        try:
            wait_until(lambda: len(list(tmp_path.glob("stalled-*"))) == 2)
            family = [child.pid for child in psutil.Process(match.pid).children(recursive=True)]
        finally:
            match.send_signal(getattr(signal, name))
        errors = match.communicate()[1]
    assert "Traceback" not in errors and (name == "SIGKILL" or "--resume" in errors)
    wait_until(lambda: all(map(ended, family)))
    saved = {file: file.read_bytes() for file in out.glob("game-*.json")}
    assert 3 <= len(saved) < 40

    (tmp_path / "gate").touch()
    resumed = resume_match(out)
    assert all(file.read_bytes() == data for file, data in saved.items())
    unbroken = play_match([gated_bot, "random"], "duo", games=40, seed=3)
    assert [game.moves for game in resumed.games] == [game.moves for game in unbroken.games]
