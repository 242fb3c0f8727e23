"""Runs compilers and the programs that they make."""

import os
import subprocess
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SEARCH_PATH = sysconfig.get_path("scripts") + os.pathsep + os.environ.get("PATH", "")


def run(*command, cwd=None, **environment):
    result = subprocess.run(
        list(map(str, command)),
        capture_output=True,
        text=True,
        cwd=cwd,
        env=os.environ | {"PATH": SEARCH_PATH} | environment,
    )
    assert result.returncode == 0, (result.stdout + result.stderr)[-6000:]
    return result.stdout


def build(folder, *options):
    run("cmake", "-S", ROOT, "-B", folder, "-GNinja", *options)
    run("cmake", "--build", folder, "--parallel", min(os.cpu_count(), 4))


def compile_c(source, prefix, *flags):
    """Compiles a copy of `source` against the library installed in `prefix`."""
    copy = prefix.parent / source.name
    copy.write_bytes(source.read_bytes())
    (found,) = prefix.glob("**/pkgconfig")
    library = run("pkg-config", "--cflags", "--libs", "blokus-fast", PKG_CONFIG_PATH=str(found))
    strict = ["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror"]
    run("cc", copy, *strict, *flags, *library.split(), "-o", copy.with_suffix(""))
    return copy.with_suffix("")
