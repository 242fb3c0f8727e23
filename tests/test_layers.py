"""Each layer uses only those before it, as docs/architecture.md says."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CPP = ["simd", "rules", "movegen", "eval", "search", "solo", "learn", "batch", "bindings"]
PYTHON = """
    _core _text _files _checks _decoding _executors _kernel errors variants pieces move legal_moves
    _positions board analysis walks levels networks _summary explanation pictures records
    _sources solo engine vector aec reviews match _gtp training ui cli __main__
""".split()  # noqa: SIM905
# A board draws itself, and imports the drawing only then.
ALLOWED = {("board", "pictures")}


def test_cpp_includes_point_one_way():
    for path in (ROOT / "cpp").glob("*/*"):
        for layer in re.findall(r'#include "(\w+)/', path.read_text()):
            assert CPP.index(layer) <= CPP.index(path.parent.name), path


def imported_layers(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("blokus_fast"):
            inner = node.module.split(".")[1:2] or [alias.name for alias in node.names]
            yield from set(inner) - {"__version__"}


def test_python_imports_point_one_way():
    package = ROOT / "python/blokus_fast"
    for path in package.rglob("*.py"):
        own = path.relative_to(package).parts[0].removesuffix(".py")
        for layer in imported_layers(path) if own != "__init__" else ():
            assert PYTHON.index(layer) <= PYTHON.index(own) or (own, layer) in ALLOWED, (
                path,
                layer,
            )
