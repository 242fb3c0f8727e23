import json
import subprocess
import sys
import time

import pytest
from click.testing import CliRunner

import blokus_fast as bf
from blokus_fast import _core, _networks
from blokus_fast._training.checkpoint import Checkpoint
from blokus_fast.cli import main
from blokus_fast.match import Entrant, play_match

TINY = ["--effort", "0", "--seed", "1", "--gate-games", "2", "--gate-time", "0.001"]


def train(folder, *arguments):
    return CliRunner().invoke(main, ["train", str(folder), *TINY, *arguments])


def test_the_whole_loop_learns_to_play(tmp_path):
    result = train(tmp_path, "-g", "duo", "--games", "480", "-j", "2", "--json")
    assert result.exit_code == 0, result.output
    summary = json.loads(result.stdout)
    assert len(summary["gates"]) == 2
    assert summary["recipe"][0]["games"] >= 480
    assert len((tmp_path / "curves.csv").read_text().splitlines()) == len(summary["curves"]) + 1
    learnt = Entrant.engine(nodes=30, network=tmp_path / "latest.blknet")
    assert play_match([learnt, "largest"], "duo", games=20, seed=1).standings[0].score.value > 0.85


@pytest.mark.parametrize("variant", ["classic", "teams", "three-player", "junior"])
def test_training_goes_on_from_a_shipped_network(tmp_path, variant):
    options = ["--games", "2", "--init", "shipped", "-j", "1", "--gates", "1"]
    assert train(tmp_path, "-g", variant, *options).exit_code == 0
    *earlier, _ = _networks.recipe_of(_networks.load(tmp_path / "latest.blknet"))
    assert earlier == _networks.recipe_of(_networks.shipped(variant))
    board = bf.Board(variant)
    assert bf.Engine(network=tmp_path / "best.blknet").play(board, nodes=5) in board.legal_moves


def learn(optimiser, games, steps, rate, teachers=()):
    """The mean losses of each step."""
    memory, losses = _core.Memory(optimiser.learning().variant), []
    memory.add(games, 1000)
    for step in range(steps):
        gradient, sums = _core.study(optimiser.learning(), memory.draw(256, step), list(teachers))
        optimiser.add(gradient)
        optimiser.step(256, rate)
        losses.append([total / max(lessons, 1) for total, lessons in sums])
    return losses


def from_nothing(variant, **extent):
    return _core.Optimiser(variant, _core.Network(), _core.Extent(**extent), 1)


def play(variant, *, league=False, examples=0):
    return _core.self_play(_networks.shipped(variant), 1, 8, 0, league, examples, 1)


def test_what_a_network_gains_changes_nothing_until_it_has_learnt(tmp_path):
    optimiser, games = from_nothing("junior", packing=False), play("junior")

    def evaluation():
        _networks.save(tmp_path / "net", optimiser.playing())
        return bf.Engine(network=tmp_path / "net").evaluate([bf.Board("junior")]).scores.tolist()

    for gain in {"blocks": 5}, {"channels": 64}, {"blocks": 7}, {"packing": True, "rivals": True}:
        learn(optimiser, games, 2, 0.1)
        before, fields = evaluation(), optimiser.playing().extent.fields() | gain
        optimiser = _core.Optimiser("junior", optimiser.playing(), _core.Extent(**fields), 1)
        assert (optimiser.playing().extent.fields(), evaluation()) == (fields, before)


def test_a_network_learns_to_imitate_a_searcher():
    optimiser = from_nothing("three-player", inputs=32, rivals=True)
    first, *_, last = learn(optimiser, play("three-player", examples=1), 24, 0.03)
    assert first[:2] == [0, 0]  # Examples teach nothing else.
    assert last[2] < first[2] * 0.8


def test_a_network_learns_from_its_teachers():
    teacher, games = _networks.shipped("duo"), play("duo")
    (itself,) = learn(_core.Optimiser("duo", teacher, teacher.extent, 1), games, 1, 0, [teacher])
    first, *_, last = learn(from_nothing("duo"), games, 24, 0.03, [teacher])
    assert max(itself) < 0.01
    assert last[0] < first[0] / 2


def test_a_league_needs_three_sides_and_a_network(tmp_path):
    assert "three or four sides" in train(tmp_path, "-g", "duo", "--league").stderr
    assert "needs --init" in train(tmp_path, "-g", "classic", "--league").stderr


@pytest.mark.parametrize("variant", ["classic", "three-player"])
def test_each_kind_of_run_leaves_the_other_weights_alone(tmp_path, variant):
    def parts(network):
        return network.weights, network.league.to_bytes()

    def run(folder, *options):
        given = ["-g", variant, "--games", "3", "-j", "1", "--gates", "0", *options]
        given += ["--rate", "0.1", "--reuse", "20"]
        assert train(tmp_path / folder, *given).exit_code == 0
        latest = _networks.load(tmp_path / folder / "latest.blknet")
        stored = Checkpoint.load(tmp_path / folder / "checkpoint.zip").playing()
        assert parts(stored) == parts(latest)
        return parts(latest)

    first = parts(_networks.shipped(variant))
    second = run("league", "--init", "shipped", "--league")
    third = run("plain", "--init", str(tmp_path / "league" / "latest.blknet"))
    assert second[0] == first[0] and second[1] != first[1]
    assert third[0] != second[0] and third[1] == second[1]


def test_a_run_keeps_its_depth_and_width(tmp_path):
    options = ["-g", "junior", "--games", "2", "-j", "1", "--gates", "0", "--json"]
    train(tmp_path / "first", *options, "--blocks", "6", "--channels", "64")
    optimiser = Checkpoint.load(tmp_path / "first" / "checkpoint.zip").optimiser
    assert optimiser.playing().extent.fields()["blocks"] == 6
    result = train(tmp_path / "next", *options, "--init", str(tmp_path / "first" / "latest.blknet"))
    runs = json.loads(result.stdout)["recipe"]
    assert [(run["blocks"], run["channels"]) for run in runs] == [(6, 64), (6, 64)]


def test_a_killed_run_resumes(tmp_path):
    options = ["-g", "duo", "--games", "320", "--gates", "5", "-j", "1"]
    command = [sys.executable, "-m", "blokus_fast", "train", str(tmp_path), *TINY, *options]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        while not (tmp_path / "curves.csv").exists():
            assert process.poll() is None
            time.sleep(0.01)
        process.kill()
    done = Checkpoint.load(tmp_path / "checkpoint.zip").progress.games
    assert done > 0

    changed = train(tmp_path, "--games", "999")
    assert (changed.exit_code, "has games 320" in changed.stderr) == (2, True)
    result = train(tmp_path, "-j", "1", "--json")
    assert f"Resuming after {done} games" in result.stderr
    summary = json.loads(result.stdout)
    assert (summary["recipe"][0]["games"], len(summary["gates"])) == (320, 5)


def test_a_damaged_checkpoint_is_named_and_kept(tmp_path):
    (tmp_path / "checkpoint.zip").write_bytes(b"PK")
    result = train(tmp_path)
    assert (result.exit_code, "checkpoint.zip: cannot resume" in result.stderr) == (2, True)
    assert (tmp_path / "checkpoint.zip").read_bytes() == b"PK"


def test_a_checkpoint_keeps_the_optimiser_and_the_games(tmp_path):
    train(tmp_path, "-g", "junior", "--games", "4", "-j", "1", "--gates", "0")
    state = Checkpoint.load(tmp_path / "checkpoint.zip")
    assert state.optimiser.steps() > 0
    assert len(state.memory.to_bytes()) == state.progress.plies * _core.PLY_BYTES
    latest = _networks.load(tmp_path / "latest.blknet")
    assert state.optimiser.playing().weights == latest.weights


def test_every_kernel_learns(kernel):
    first, *_, last = learn(from_nothing("classic"), play("classic"), 24, 0.03)
    assert last[0] < first[0] / 2
    assert last[1] < first[1] * 0.7


def test_damaged_games_are_never_remembered():
    games = play("duo")
    for bad in (games[:-1], games[: -_core.PLY_BYTES], games[_core.PLY_BYTES :], games[::-1]):
        with pytest.raises(ValueError, match="damaged"):
            _core.Memory("duo").add(bad, 1000)
