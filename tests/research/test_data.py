import json
import subprocess
import sys
import time

import numpy as np
import pytest
from click.testing import CliRunner

import blokus_fast as bf
from blokus_fast.cli import main
from blokus_fast.data import Dataset, selfplay
from blokus_fast.vector import SYMMETRIES, Actions, observe
from referee import SIDES, Referee, parse

EVALUATOR = """
import numpy as np
def flat(leaves): return np.zeros(len(leaves.actions)), np.zeros((len(leaves), 2))
def broken(leaves): return 1 / 0
"""


def whole(data):
    (samples,) = data.batches(10**6, shuffle=False, augment=False)
    return samples


@pytest.mark.parametrize("variant", ["duo", "three-player", "solo"])
def test_games_replay_in_the_referee_and_policies_sum_to_one(tmp_path, variant):
    samples, actions = whole(selfplay(tmp_path, variant, games=1, nodes=12)), Actions(variant)
    referee, board = Referee(variant), bf.Board(variant)
    for row, action in enumerate(samples.played):
        own = slice(*samples.offsets[row : row + 2])
        color, legal = referee.turn()
        assert {parse(actions.to_move(a)) for a in samples.actions[own]} == legal
        assert (samples.color[row], samples.side[row]) == (color, referee.side(color))
        assert samples.policy[own].sum() == pytest.approx(1)
        assert (samples.planes[row] == observe(board).planes).all()
        referee.place(color, parse(actions.to_move(action)))
        board.push(actions.to_move(action))
    assert referee.turn()[0] is None and (samples.scores == referee.scores()).all()
    won = [side in referee.winners() for side in range(len(SIDES[variant]))]
    assert ((samples.result > -1) == won).all() and (abs(samples.value) <= 1).all()


def test_batches_are_shuffled_and_turned_as_a_whole(tmp_path):
    data = selfplay(tmp_path, "duo", games=30, nodes=2, seed=1)
    plain, symmetries, rows = whole(data), set(), []
    placed = plain.planes[:, :2].sum((1, 2, 3))
    for batch in data.batches(100, seed=1, window=1):
        for i, game in enumerate(batch.game):
            (row,) = np.flatnonzero((plain.game == game) & (placed == batch.planes[i, :2].sum()))
            ours, theirs = (slice(*s.offsets[r : r + 2]) for s, r in ((batch, i), (plain, row)))
            assert (batch.policy[ours] == plain.policy[theirs]).all()
            (turn, *_) = (
                s
                for s in SYMMETRIES
                if (s.planes(plain.planes[row]) == batch.planes[i]).all()
                and (s.actions(plain.actions[theirs], "duo") == batch.actions[ours]).all()
            )
            assert turn.actions(plain.played[row], "duo") == batch.played[i]
            symmetries.add(turn)
            rows.append(row)
    assert len(symmetries) == 8 and sorted(rows) == list(range(len(data))) != rows


def test_leaves_are_gathered_across_games(tmp_path):
    sizes, shipped = [], bf.NetworkEvaluator()
    selfplay(
        tmp_path,
        "duo",
        games=32,
        nodes=4,
        batch=32,
        evaluator=lambda x: sizes.append(len(x)) or shipped(x),
    )
    assert max(sizes) == 32 and np.median(sizes) > 28


def test_a_killed_export_resumes_without_a_lost_or_doubled_game(tmp_path):
    flags = ["--game", "duo", "--games", "210", "--nodes", "4", "--seed", "1", "-j", "2", "-q"]
    command = [sys.executable, "-m", "blokus_fast", "selfplay", tmp_path / "a", *flags]
    with subprocess.Popen(command) as process:
        while not list(tmp_path.glob("a/*.npz")):
            assert process.poll() is None
            time.sleep(0.002)
        process.kill()
    report = json.loads(subprocess.check_output([*command, "--json"]))
    resumed, unbroken = (
        Dataset(tmp_path / "a"),
        selfplay(tmp_path / "b", "duo", games=210, nodes=4, seed=1),
    )
    assert (report["games"], report["positions"]) == (210, len(unbroken))
    assert all((a == b).all() for a, b in zip(whole(resumed), whole(unbroken), strict=True))
    longer = whole(selfplay(tmp_path / "a", "duo", games=215, nodes=4))
    assert list(longer.game[longer.planes[:, :2].sum((1, 2, 3)) == 0]) == list(range(1, 216))


def test_other_settings_and_damaged_shards_are_refused(tmp_path):
    selfplay(tmp_path, "duo", games=1, nodes=2)
    with pytest.raises(ValueError, match="differ in nodes"):
        selfplay(tmp_path, "duo", games=2, nodes=3)
    (shard,) = tmp_path.glob("*.npz")
    data = shard.read_bytes()
    for damaged in (data[:100], b"", b"text"):
        shard.write_bytes(damaged)
        with pytest.raises(ValueError, match="is damaged"):
            Dataset(tmp_path)
    np.savez(shard, version=3)
    with pytest.raises(ValueError, match="newer"):
        Dataset(tmp_path)


@pytest.mark.parametrize(
    ("name", "words"), [("flat", "holds 2 games"), ("broken", "net.py, line 4")]
)
def test_the_command_takes_an_evaluator(tmp_path, name, words):
    (tmp_path / "net.py").write_text(EVALUATOR)
    flags = [
        "-g",
        "duo",
        "-n",
        "2",
        "--nodes",
        "2",
        "-j",
        "1",
        "--evaluator",
        f"{tmp_path}/net.py:{name}",
    ]
    assert words in CliRunner().invoke(main, ["selfplay", str(tmp_path / "data"), *flags]).output


def test_an_export_spreads_over_dask(tmp_path):
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 2, "processes": False, "dashboard_address": None, "protocol": "tcp"}
    with distributed.LocalCluster(host="127.0.0.1", **options) as cluster:
        flags = ["-g", "duo", "-n", "30", "--nodes", "2", "--scheduler", cluster.scheduler_address]
        result = CliRunner().invoke(main, ["selfplay", str(tmp_path), *flags])
    assert "holds 30 games" in result.output
