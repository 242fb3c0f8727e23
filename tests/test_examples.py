"""Runs the programs in examples/ as their users would."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"


def test_the_bot_beats_the_baseline_in_its_match(tmp_path):
    output = subprocess.check_output([sys.executable, EXAMPLES / "bot.py"], cwd=tmp_path, text=True)
    lowest_score = re.search(r"bot.py:choose +20 +[\d.]+% \(([\d.]+)%", output)[1]
    assert float(lowest_score) > 50


def test_a_network_is_trained_on_exported_games_and_rated(tmp_path):
    pytest.importorskip("torch")
    script = EXAMPLES / "own_network.py"
    flags = ["--games=8", "--epochs=2", "--nodes=4", "--rated-games=2"]
    output = subprocess.check_output([sys.executable, script, tmp_path, *flags], text=True)
    first, last = map(float, re.findall(r"loss ([\d.]+)", output))
    assert last < first and "our network" in output and "forfeited" not in output
    assert len(script.read_text().splitlines()) < 150
