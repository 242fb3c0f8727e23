"""Runs the programs in examples/ as their users would."""

import re
import subprocess
import sys
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"


def test_the_bot_beats_the_baseline_in_its_match(tmp_path):
    output = subprocess.check_output([sys.executable, EXAMPLES / "bot.py"], cwd=tmp_path, text=True)
    lowest_score = re.search(r"bot.py:choose +20 +[\d.]+% \(([\d.]+)%", output)[1]
    assert float(lowest_score) > 50
