"""The installed C library. tests/native/c_library.cpp tries its guards under the sanitizers."""

import subprocess

import pytest

from builds import ROOT, run

pytestmark = pytest.mark.embedding


@pytest.mark.parametrize("kind", ["shared", "static"])
def test_cmake_finds_it(prefix, selfplay, tmp_path, kind):
    (tmp_path / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.20)
        project(user C CXX)
        find_package(blokus-fast REQUIRED)
        add_executable(game "{ROOT / "examples/c/selfplay.c"}")
        target_link_libraries(game blokus-fast::{kind})
    """)
    run("cmake", "-S", tmp_path, "-B", tmp_path / "b", "-GNinja", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", tmp_path / "b")
    assert run(tmp_path / "b/game", "duo", 3, 1) == run(selfplay, "duo", 3, 1)
    assert ("libblokus-fast" in run("ldd", tmp_path / "b/game")) == (kind == "shared")


def test_it_exports_just_what_its_header_declares(prefix):
    (library,) = prefix.glob("**/libblokus-fast.so")
    lines = run("nm", "--dynamic", "--defined-only", library).splitlines()
    exported = {line.split()[-1] for line in lines if line.split()[1] == "T"}
    header = (prefix / "include/blokus_fast.h").read_text().splitlines()
    declared = {line.split("(")[0].split()[-1] for line in header if line.startswith("BF_API")}
    assert exported == declared


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("{} chess 3 1", "unknown variant 'chess'"),
        ("{} duo 10 1", "level must be from 0 to 9"),
        ("ulimit -v 100000; {} duo 3 1", "out of memory"),
    ],
)
def test_the_example_reports_an_error(selfplay, command, message):
    result = subprocess.run(command.format(selfplay), shell=True, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith(message)
