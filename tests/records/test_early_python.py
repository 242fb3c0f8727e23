"""Debian 12's Python, 3.11.2, has a fault in possessive patterns that the readers must avoid."""

import shutil
import site
import subprocess
import sys
from pathlib import Path

import pytest

PYTHON = "/usr/bin/python3"
TESTS = Path(__file__).resolve().parents[1]


def test_the_readers_work_before_python_3_11_5():
    check = "import sys; sys.exit(not (3, 11) < sys.version_info < (3, 11, 5))"
    early = shutil.which(PYTHON) and subprocess.run([PYTHON, "-c", check]).returncode == 0
    if sys.version_info[:2] != (3, 11) or not early:
        pytest.skip(f"{PYTHON} is not an early 3.11 that can load these packages")
    packages = site.getsitepackages()[0]
    script = f"import site, sys; site.addsitedir({packages!r})\n"
    script += "import pytest; sys.exit(pytest.main())"
    files = [TESTS / "records/test_spellings.py", TESTS / "coach/test_openings.py"]
    options = ["-q", "-p", "no:cacheprovider", "-k", "laid_out or bad_file"]
    result = subprocess.run(
        [PYTHON, "-S", "-c", script, *files, *options],
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr
