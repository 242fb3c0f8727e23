import os
import shlex
import sys

import pytest

import blokus_fast as bf
from blokus_fast.match import play_match
from blokus_fast.match._process import GtpProcess


def duo(engine, **options):
    return play_match([engine, "random"], "duo", **{"games": 2, "seed": 1, **options})


@pytest.mark.parametrize(
    ("fault", "reason", "detail"),
    [
        ("crash", "crashed", "exited with status 1 at 'genmove B', saying 'out of cheese'"),
        ("illegal", "illegal", "a1: "),
        ("garbage", "illegal", "cannot read the move"),
        ("pass", "illegal", "passed although blue has a move"),
        ("refuse", "protocol", "refused 'genmove B'"),
        ("stdout", "protocol", "flooded"),
    ],
)
def test_a_faulty_engine_loses_and_is_named(fault, reason, detail, faulty, tmp_path):
    report = duo(faulty(fault), folder=tmp_path)
    assert report.standings[0].score.value == 0
    assert [standing.forfeits for standing in report.standings] == [{reason: 2}, {}]
    assert f"faulty, {reason}: {detail}" in str(report)
    assert "\x1b" not in str(report)
    assert bf.Game.load(tmp_path / "game-00001.blksgf").result == "W+F"


def test_a_hung_engine_loses_and_is_killed_with_its_children(
    faulty, wait_until, ended, monkeypatch
):
    # Only the command that hangs gets the short limit, so a slow machine changes nothing.
    ask = GtpProcess.ask
    monkeypatch.setattr(
        GtpProcess, "ask", lambda p, line, limit: ask(p, line, limit if "genmove" in line else 120)
    )
    report = duo(faulty("hang", 1), timeout=0.1)
    assert report.standings[0].forfeits == {"timeout": 2}
    assert len(faulty.heard("child")) == 2
    for pid, line in faulty.heard("child"):
        pids = [pid] if os.name == "nt" else [pid, int(line.split()[1])]
        wait_until(lambda pids=pids: all(map(ended, pids)))


def test_resigning_loses_without_blame(faulty, tmp_path):
    report = duo(faulty("resign"), folder=tmp_path)
    assert report.standings[0].losses == 2
    assert "faulty forfeited: 2 resigned" in str(report)
    assert bf.Game.load(tmp_path / "game-00002.blksgf").result == "B+R"


@pytest.mark.parametrize("fault", ["stderr", "basic", "one-game"])
def test_noise_few_commands_and_dying_between_games_cost_nothing(fault, faulty):
    report = duo(faulty(fault))
    assert not any(game.forfeits for game in report.games)
    assert report.standings[0].cpu_seconds is not None or sys.platform != "linux"


def test_a_process_is_reused_and_its_start_is_not_counted(faulty):
    report = duo(faulty(), games=4)
    assert len({pid for pid, _ in faulty.heard()}) == 1
    assert report.standings[0].cpu_seconds == len(faulty.heard("genmove")) / 4
    assert report.standings[0].startup_seconds == 7


def test_each_seat_has_a_process_and_takes_its_turn_with_green(faulty):
    report = play_match(["random", faulty()], "three-player", games=3, seed=1)
    assert not any(game.forfeits for game in report.games)
    asked = {}
    for pid, line in faulty.heard():
        if line == "clear_board":
            asked.setdefault(pid, []).append([])
        elif line.startswith("genmove"):
            asked[pid][-1].append(line[-1])
    seats = [colors for games in asked.values() for colors in games]
    assert (len(asked), len(seats)) == (2, 6)
    for colors in seats:
        assert len(set(colors) - {"4"}) == 1 and 1 <= colors.count("4") <= 7


def test_the_others_play_on_after_a_forfeit(faulty):
    report = play_match([faulty("resign"), "largest", "random"], "three-player", games=3, seed=1)
    assert report.standings[0].score.value == 0
    assert sum(standing.score.value for standing in report.standings) == pytest.approx(1.5)
    assert all(len(game.moves) > 40 for game in report.games)


def test_rules_that_gtp_cannot_name_are_sent_as_a_record(faulty):
    report = duo(faulty(), scoring="basic", start="any-corner")
    assert not any(game.forfeits for game in report.games)
    assert [line for _, line in faulty.heard("rules")] == ["rules duo basic any-corner"] * 2


@pytest.mark.parametrize("variant", ["duo", "teams"])
def test_our_own_gtp_engine_plays(variant):
    command = shlex.join([sys.executable, "-m", "blokus_fast", "gtp", "--nodes", "2"])
    report = play_match([command, "random"], variant, games=2, seed=1, start="any-corner")
    assert not any(game.forfeits for game in report.games)


@pytest.mark.parametrize(
    ("body", "forfeits", "detail"),
    [
        ("print('= a1\\n'); board.push(m := board.legal_moves[0]); return m", {}, ""),
        ("return 1 / 0", {"crashed": 2}, "ZeroDivisionError: division by zero (bot.py, line 2)"),
        ("import os; os._exit(3)", {"crashed": 2}, "exited with status 3"),
        ("return None", {"illegal": 2}, "cannot read the move 'None'"),
        ("return 'resign'", {"resigned": 2}, ""),
    ],
    ids=["prints", "raises", "exits", "returns nothing", "resigns"],
)
def test_a_bot_cannot_harm_the_match(body, forfeits, detail, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bot.py").write_text(f"def choose(board):\n    {body}\n")
    report = duo("bot:choose" if forfeits else "bot.py:choose")
    assert report.standings[0].forfeits == forfeits
    assert detail in str(report)


@pytest.mark.skipif("PENTOBI_GTP" not in os.environ, reason="PENTOBI_GTP is not set")
@pytest.mark.parametrize("variant", ["duo", "junior", "two-player", "three-player", "classic"])
def test_pentobi_plays_whole_games(variant):
    pentobi = shlex.join([os.environ["PENTOBI_GTP"], "--level", "1", "--nobook", "--noresign"])
    report = play_match([pentobi, "random"], variant, games=1, seed=1)
    assert not any(game.forfeits for game in report.games)
    assert report.standings[0].score.value > 0.5


@pytest.mark.parametrize(
    ("fault", "options", "cause"),
    [
        ("variant", (), "refused 'set_game Blokus Duo'"),
        ("stillborn", (), "exited with status 1 at 'name', saying 'no licence'"),
        ("own-corner", ("--start", "any-corner", "-n", 40), "refused 'play "),
    ],
)
def test_an_engine_that_cannot_begin_stops_the_match(fault, options, cause, faulty, cli):
    result = cli(faulty(fault), "random", "-g", "duo", "-r", 1, *options)
    assert result.exit_code == 2 and f"faulty cannot begin a game: {cause}" in result.stderr


def test_set_game_comes_first_whatever_the_rules(faulty):
    duo(faulty("none"), scoring="basic")
    heard = [line.split()[0] for _, line in faulty.heard("")]
    assert heard[1:4] == ["set_game", "clear_board", "loadsgf"]


def test_a_reply_ends_only_at_an_empty_line():
    process = GtpProcess([sys.executable, "-c", "input(); print('= a\\n \\nb\\n')"])
    assert process.ask("showboard", 600).text.split() == ["a", "b"]
    process.kill()
