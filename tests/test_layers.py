"""The code has the design that docs/architecture.md describes."""

import ast
import collections
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PACKAGE = ROOT / "python/blokus_fast"
MODULES = {
    path: ast.parse(path.read_text(encoding="utf-8"))
    for pattern in ("*.py", "*.pyi")
    for path in PACKAGE.rglob(pattern)
}
CPP = ["simd", "rules", "movegen", "eval", "search", "solo", "learn", "batch", "bindings"]
PYTHON = """
    _core _basics _system errors variants pieces move legal_moves _positions board analysis walks
    levels networks _words explanation pictures records solo engine vector aec data reviews match
    training _controller _gtp ui _web cli __main__
""".split()  # noqa: SIM905
# A board draws itself, and imports the drawing only then.
ALLOWED = {("board", "pictures")}
VIEWS = ("_gtp", "ui", "_web", "cli", "__main__")


def layer_of(path):
    return path.relative_to(PACKAGE).parts[0].removesuffix(".py")


def nodes(tree, kind):
    return [node for node in ast.walk(tree) if isinstance(node, kind)]


def test_cpp_includes_point_one_way():
    for path in (ROOT / "cpp").glob("*/*"):
        for layer in re.findall(r'#include "(\w+)/', path.read_text()):
            assert CPP.index(layer) <= CPP.index(path.parent.name), path


def imported_layers(tree):
    for node in nodes(tree, ast.ImportFrom):
        if node.module.startswith("blokus_fast"):
            inner = node.module.split(".")[1:2] or [alias.name for alias in node.names]
            yield from set(inner) - {"__version__"}


def test_python_imports_point_one_way():
    assert {layer_of(path) for path in MODULES} == {*PYTHON, "__init__"}
    for path, tree in MODULES.items():
        own = layer_of(path)
        for layer in imported_layers(tree) if own != "__init__" else ():
            assert PYTHON.index(layer) <= PYTHON.index(own) or (own, layer) in ALLOWED, path


def test_only_views_use_a_library_for_interfaces():
    for path, tree in MODULES.items():
        names = [node.module for node in nodes(tree, ast.ImportFrom)]
        names += [alias.name for node in nodes(tree, ast.Import) for alias in node.names]
        used = {name.partition(".")[0] for name in names} & {"click", "fastapi", "rich", "textual"}
        assert not used or layer_of(path) in VIEWS, path


def test_no_module_reaches_into_the_private_members_of_another():
    for path, tree in MODULES.items():
        own = {node.name for node in nodes(tree, ast.FunctionDef | ast.AsyncFunctionDef)}
        own |= {n.id for n in nodes(tree, ast.Name) if isinstance(n.ctx, ast.Store)}
        attributes = nodes(tree, ast.Attribute)
        own |= {n.attr for n in attributes if getattr(n.value, "id", "") in ("self", "cls")}
        private = {n.attr for n in attributes if re.fullmatch(r"_[a-z]\w*", n.attr)}
        assert private - own <= {"_asdict", "_replace", "_fields", "_exit"}, path


def test_no_name_stands_for_two_classes():
    python = [node.name for tree in MODULES.values() for node in nodes(tree, ast.ClassDef)]
    definition = r"(?m)^ *(?:struct|class) (?:alignas\(\w+\) )?(\w+) (?:final )?[{:]"
    cpp = [
        name for p in (ROOT / "cpp").glob("*/*") for name in re.findall(definition, p.read_text())
    ]
    for names in (python, cpp):
        assert len(names) > 50
        assert [name for name, count in collections.Counter(names).items() if count > 1] == []
