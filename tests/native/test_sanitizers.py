"""Builds the C++ under each sanitizer, and runs it natively and from Python."""

import shutil
import subprocess
import sys
from pathlib import Path

import pybind11
import pytest

import blokus_fast as bf
from builds import ROOT, build, compile_c, run

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("g++"), reason="needs Linux and GCC"
)


def build_sanitized(folder, sanitizers, runtime):
    """Returns the environment in which Python imports the sanitized package."""
    build(
        folder,
        "-DBLOKUS_TOOLS=ON",
        "-DCMAKE_CXX_COMPILER=g++",
        f"-DBLOKUS_SANITIZE={sanitizers}",
        f"-DBLOKUS_SANITIZE_KERNEL={bf.kernel()}",
        f"-DPython_EXECUTABLE={sys.executable}",
        f"-Dpybind11_DIR={pybind11.get_cmake_dir()}",
    )
    package = shutil.copytree(ROOT / "python/blokus_fast", folder / "site/blokus_fast")
    shutil.copy(next(folder.glob("_core*.so")), package)
    libraries = [
        run("g++", f"-print-file-name={name}").strip() for name in (runtime, "libstdc++.so")
    ]
    return {"PYTHONPATH": str(package.parent), "LD_PRELOAD": " ".join(libraries)}


@pytest.mark.sanitizers
def test_addresses_and_undefined_behaviour(tmp_path):
    environment = build_sanitized(tmp_path, "address,undefined", "libasan.so")
    assert "passed" in run(tmp_path / "native_tests")
    # Python itself never frees everything.
    environment["ASAN_OPTIONS"] = "detect_leaks=0:allocator_may_return_null=1"
    script = Path(__file__).with_name("random_calls.py")
    assert "5000 calls" in run(sys.executable, script, 5000, 1, **environment)

    build(tmp_path, "-DBLOKUS_PYTHON=OFF")
    run("cmake", "--install", tmp_path, "--prefix", tmp_path / "user/prefix")
    source, sanitizers = ROOT / "examples/c/selfplay.c", "-fsanitize=address,undefined"
    selfplay = compile_c(source, tmp_path / "user/prefix", sanitizers)
    for variant, level in ("duo", 7), ("classic", 5.5), ("solo", 0):
        assert len(run(selfplay, variant, level, 7).split()) > 20


@pytest.mark.sanitizers
def test_threads(tmp_path):
    environment = build_sanitized(tmp_path, "thread", "libtsan.so")
    # The sanitizer cannot start under the wide address randomisation of recent kernels.
    fixed = ["setarch", "-R"] if subprocess.run(["setarch", "-R", "true"]).returncode == 0 else []
    assert "passed" in run(*fixed, tmp_path / "native_tests", "threads")
    # It can misread the size of a loaded module's thread-local storage, and then aborts.
    suppressions = Path(__file__).with_name("threads.supp")
    environment["TSAN_OPTIONS"] = f"suppressions='{suppressions}' intercept_tls_get_addr=0"
    settings = [f"{name}={value}" for name, value in environment.items()]
    soak = [sys.executable, ROOT / "bench/soak.py", "--seconds", 5, "--threads", 2]
    assert "cancelled" in run(*fixed, "env", *settings, *soak)


@pytest.mark.slow
@pytest.mark.skipif(
    not (shutil.which("aarch64-linux-gnu-g++") and shutil.which("qemu-aarch64")),
    reason="needs g++-aarch64-linux-gnu and qemu-user",
)
def test_neon_under_emulation(tmp_path):
    build(
        tmp_path,
        "-DBLOKUS_TOOLS=ON",
        "-DBLOKUS_PYTHON=OFF",
        "-DCMAKE_BUILD_TYPE=Release",
        "-DCMAKE_SYSTEM_NAME=Linux",
        "-DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++",
        "-DCMAKE_EXE_LINKER_FLAGS=-static",
    )
    assert "passed with the kernel neon" in run("qemu-aarch64", tmp_path / "native_tests")
