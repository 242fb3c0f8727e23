import re
import runpy
from pathlib import Path


def test_the_learning_loop_learns(capsys):
    runpy.run_path(str(Path(__file__).parents[2] / "examples" / "learn.py"))
    wins = [int(share) for share in re.findall(r"(\d+)%", capsys.readouterr().out)]
    assert wins[0] < 70 and wins[-1] > 80
