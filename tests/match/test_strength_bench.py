import json
import random
import runpy
from pathlib import Path

import pytest
from click.testing import CliRunner

from blokus_fast.match import GameResult, Seat


@pytest.fixture(scope="module")
def bench():
    return runpy.run_path(str(Path(__file__).parents[2] / "bench" / "strength.py"))


@pytest.mark.parametrize("usage", [0.75, 1.0, 1.1])
@pytest.mark.parametrize("jobs", [1, 4])
def test_the_budget_ends_just_under_the_share(bench, usage, jobs):
    generator = random.Random(1)
    budget = bench["Budget"](share=0.1, games=100, jobs=jobs, calibration=7.0)
    results = []
    for number in range(100):
        ours = usage * budget(results[: max(number + 1 - jobs, 0)])
        seats = (Seat(0, ours, None), Seat(1, generator.gauss(5, 1), None))
        results.append(GameResult(number, 1, (0, 1), (0, 0), (), seats, ()))
    ours, theirs = (sum(game.seats[side].cpu_seconds for game in results) for side in (0, 1))
    assert 0.094 < ours / theirs <= 0.1


def test_it_plays_any_gtp_opponent_and_resumes(bench, faulty, tmp_path):
    arguments = ["duo", "--opponent", faulty(), "--share", "0.005", "-n", "2", "-o", str(tmp_path)]
    first = CliRunner().invoke(bench["main"], [*arguments, "--json"])
    ours, theirs = json.loads(first.stdout)["duo"]["engines"]
    assert ours["games"] == 2 and ours["cpu_seconds"] > 0
    asked = faulty.heard("genmove")
    second = CliRunner().invoke(bench["main"], arguments)
    assert f"{ours['cpu_seconds']:.3f} : {theirs['cpu_seconds']:.3f}" in second.stdout
    assert faulty.heard("genmove") == asked
