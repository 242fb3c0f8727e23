"""The code has the design that docs/architecture.md describes."""

import ast
import graphlib
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PACKAGE = ROOT / "python/blokus_fast"
MODULES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): (
        ast.parse(path.read_text(encoding="utf-8"))
    )
    for pattern in ("*.py", "*.pyi")
    for path in PACKAGE.rglob(pattern)
}
CPP = """
    simd rules movegen text eval search proof solo rivals engine learn batch c bindings
""".split()  # noqa: SIM905
PYTHON = """
    _version _shapes _elo _core _safe_text _checks _kernel _threads _files _processes
    errors variants pieces move legal_moves _positions _drawing board analysis _playouts
    levels _networks _phrases explanation pictures records solo proofs engine vector _agents aec gym
    data reviews openings match _training _play
    _gtp _line_interface _full_screen _web cli asgi __main__
""".split()  # noqa: SIM905
VIEWS = PYTHON[PYTHON.index("_gtp") :]
TOP = "blokus_fast"


def layer_of(module):
    return [*module.split("."), TOP][1]


def nodes(tree, kind):
    return [node for node in ast.walk(tree) if isinstance(node, kind)]


def test_cpp_includes_point_one_way():
    for path in (ROOT / "cpp").glob("*/*.*"):
        for layer in re.findall(r'#include "(\w+)/', path.read_text()):
            assert CPP.index(layer) <= CPP.index(path.parent.name), path


def imports(tree):
    """Each of our modules that is imported, anywhere, and the name taken from it if any."""
    for node in nodes(tree, ast.Import):
        yield from ((alias.name, None) for alias in node.names if alias.name.startswith(TOP))
    for node in nodes(tree, ast.ImportFrom):
        assert not node.level, "imports are absolute"
        for alias in node.names if node.module.startswith(TOP) else ():
            whole = f"{node.module}.{alias.name}"
            yield (whole, None) if whole in MODULES else (node.module, alias.name)


def test_python_imports_point_one_way():
    assert {layer_of(module) for module in MODULES} == {*PYTHON, TOP}
    order = [*PYTHON, TOP]
    for module, tree in MODULES.items():
        for other, _ in imports(tree):
            assert order.index(layer_of(other)) <= order.index(layer_of(module)), (module, other)


def test_no_imports_form_a_circle():
    graph = {module: {other for other, _ in imports(tree)} for module, tree in MODULES.items()}
    assert sum(map(len, graph.values())) > 500
    graphlib.TopologicalSorter(graph).prepare()


def test_a_package_is_entered_only_by_its_front_door():
    for module, tree in MODULES.items():
        used = list(imports(tree))
        for node in nodes(tree, ast.Attribute):  # As in `_networks.load`.
            whole = f"{TOP}.{getattr(node.value, 'id', '')}"
            if (whole, None) in used and whole != f"{TOP}._core":
                inner = f"{whole}.{node.attr}"
                used.append((inner, None) if inner in MODULES else (whole, node.attr))
        for other, name in used:
            if layer_of(other) not in (layer_of(module), "_core"):
                assert other == f"{TOP}.{layer_of(other)}", (module, other)
                assert not re.match("_[^_]", name or ""), (module, other, name)


def test_only_views_use_a_library_for_interfaces():
    for module, tree in MODULES.items():
        names = [node.module for node in nodes(tree, ast.ImportFrom)]
        names += [alias.name for node in nodes(tree, ast.Import) for alias in node.names]
        used = {name.partition(".")[0] for name in names} & {"click", "fastapi", "rich", "textual"}
        assert not used or layer_of(module) in VIEWS, module


def test_no_module_reaches_into_the_private_members_of_another():
    for module, tree in MODULES.items():
        own = {node.name for node in nodes(tree, ast.FunctionDef | ast.AsyncFunctionDef)}
        own |= {n.id for n in nodes(tree, ast.Name) if isinstance(n.ctx, ast.Store)}
        attributes = nodes(tree, ast.Attribute)
        own |= {n.attr for n in attributes if getattr(n.value, "id", "") in ("self", "cls")}
        private = {n.attr for n in attributes if re.fullmatch(r"_[a-z]\w*", n.attr)}
        assert private - own <= {"_asdict", "_replace", "_fields", "_exit"}, module
