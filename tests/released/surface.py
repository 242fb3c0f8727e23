"""Lists what programs may rely on, one fact a line.

    python tests/released/surface.py > tests/released/surface.txt

Run that at a release. Between releases the file only stays as it is.
"""

import importlib
import inspect
import json
import tempfile

import click
from click.testing import CliRunner

import blokus_fast
from blokus_fast.cli import main

MODULES = """aec analysis board engine errors explanation legal_moves levels match move pictures
pieces records reviews solo variants vector walks"""
INTERNAL = "For use inside the package."
GAME = "e10,f10,f9 j5,j6"
QUICK = ("--nodes", "20", "--seed", "1")


def parameters(name, function):
    """A positional parameter keeps its place, and an optional one its default."""
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.name.startswith("_"):
            continue
        positional = parameter.kind is not parameter.KEYWORD_ONLY
        yield f"parameter {name} {parameter.name}" + (f" at {place}" if positional else "")
        if parameter.default is parameter.empty:
            yield f"required {name} {parameter.name}"
        else:
            yield f"default {name} {parameter.name} = {parameter.default!r}"


def members(name, value):
    yield f"name {name}"
    if inspect.isfunction(value):
        yield from parameters(name, value)
    if not inspect.isclass(value):
        return
    if hasattr(value, "_fields"):
        yield f"tuple {name} {' '.join(value._fields)}"
    ours = [base for base in value.__mro__ if base.__module__.startswith("blokus_fast")]
    for base in ours:
        for member, item in vars(base).items():
            item = getattr(item, "__func__", item)
            special = member.endswith("__") and inspect.isfunction(item)
            if not member.startswith("_") or (special and item.__module__ == base.__module__):
                yield from members(f"{name}.{member}", item)


def python():
    submodules = (importlib.import_module(f"blokus_fast.{name}") for name in MODULES.split())
    for module in (blokus_fast, *submodules):
        if names := getattr(module, "__all__", None):
            for name in names:
                yield from members(f"{module.__name__}.{name}", getattr(module, name))
            continue
        for name, value in vars(module).items():
            own = getattr(value, "__module__", "") == module.__name__
            if own and not name.startswith("_") and INTERNAL not in value.__doc__:
                yield f"name {module.__name__}.{name}"


def flags():
    context = click.Context(main)
    for name in main.list_commands(context):
        for parameter in main.get_command(context, name).params:
            takes = "switch" if getattr(parameter, "is_flag", False) else parameter.nargs
            for flag in parameter.opts + parameter.secondary_opts:
                yield f"flag {name} {flag} {takes}"


def run(*arguments, text=None):
    result = CliRunner().invoke(main, arguments, input=text, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def gtp():
    for kind in ("list_commands", "param", "param_base"):
        for line in run("gtp", text=kind).lstrip("= ").strip().splitlines():
            yield f"gtp {kind} {line.split()[0]}"


def fields(name, value):
    if isinstance(value, list):
        for item in value:
            yield from fields(f"{name}[]", item)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield f"json {name}.{key}"
            yield from fields(f"{name}.{key}", item)


def json_fields():
    with tempfile.TemporaryDirectory() as folder:
        duo, alone = ("-g", "duo"), ("-j", "1", "--seed", "1")
        match = ("largest", "random", "-n", "2", "--sprt", "0", "9", "-o", f"{folder}/match")
        train = (f"{folder}/run", "--games", "1", "--gates", "1", "--gate-games", "2")
        for command in (
            ("show", GAME, *duo, "--svg", "--territory", "--candidates", "1", *QUICK),
            ("analyse", GAME, *duo, *QUICK),
            ("review", GAME, *duo, *QUICK),
            ("solve", *QUICK),
            ("bench", *duo, *QUICK),
            ("match", *match, *duo, *alone),
            ("train", *train, "--gate-time", "0.001", *duo, *alone),
        ):
            yield from fields(command[0], json.loads(run(*command, "--json")))
    yield from fields("gtp", json.loads(run("gtp", text="analyse nodes 20").lstrip("= ")))


def surface():
    return {*python(), *flags(), *gtp(), *json_fields()}


if __name__ == "__main__":
    print("\n".join(sorted(surface())))
