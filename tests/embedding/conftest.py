import shutil
import sys

import pytest

from builds import ROOT, build, compile_c, run


def need(*programs):
    if sys.platform != "linux" or not all(map(shutil.which, programs)):
        pytest.skip(f"needs Linux and {', '.join(programs)}")


@pytest.fixture(scope="session")
def prefix(tmp_path_factory):
    """Where the C library is installed. Its build folder is gone."""
    need("cc", "pkg-config")
    folder = tmp_path_factory.mktemp("c")
    build(folder / "build", "-DBLOKUS_PYTHON=OFF")
    run("cmake", "--install", folder / "build", "--prefix", folder / "prefix")
    shutil.rmtree(folder / "build")
    return folder / "prefix"


@pytest.fixture(scope="session")
def selfplay(prefix):
    return compile_c(ROOT / "examples/c/selfplay.c", prefix)


@pytest.fixture(scope="session")
def package(tmp_path_factory):
    """The JavaScript package."""
    need("node", "emcmake" if shutil.which("emcmake") else "micromamba")
    folder = tmp_path_factory.mktemp("js") / "package"
    run(ROOT / "js/build", folder)
    return folder


@pytest.fixture
def node(package, tmp_path):
    """Runs a script that has the package's classes, and gives the lines that it prints."""

    def run_script(script, *flags):
        head = f'import {{ load }} from "{package.as_uri()}/index.js";\n'
        (tmp_path / "script.mjs").write_text(
            f"{head}const {{ Board, Engine }} = await load();{script}"
        )
        return run("node", *flags, tmp_path / "script.mjs").splitlines()

    return run_script
