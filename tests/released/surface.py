"""Lists what the manual lets programs rely on, one fact a line.

    cd tests && XDG_STATE_HOME=$(mktemp -d) python -m released.surface

At a release, that adds them to surface.txt. Between releases the file only stays as it is.
"""

import importlib
import inspect
import json
import re
import tempfile
from pathlib import Path

import click
from click.testing import CliRunner

import blokus_fast
from blokus_fast.cli import main
from servers import Server

ROOT = Path(__file__).resolve().parents[2]
MODULES = ("aec", "asgi", "data", "gym", "match", "pictures", "records", "reviews", "vector")
FOR_DEVELOPERS = ("architecture.md", "development.md")
KEYED_BY_THE_GAME = ("errors", "faults", "geometry", "legal", "scores")
GAME = "e10,f10,f9 j5,j6"
QUICK = ("--nodes", "20", "--seed", "1")


def manual():
    """The code that the users' pages, the examples and --help show."""
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    text = "\n".join(p.read_text(encoding="utf-8") for p in pages if p.name not in FOR_DEVELOPERS)
    examples = (p for p in (ROOT / "examples").rglob("*") if p.suffix in (".py", ".js"))
    code = re.findall(r"(?s)```.*?```|`[^`]+`", text)
    code += (run(name, "--help") for name in main.list_commands(None))
    return "\n".join([*code, *(path.read_text(encoding="utf-8") for path in examples)])


# Each function yields facts, and with each the text that shows it in the manual.


def parameters(name, function):
    """A positional parameter keeps its place, and an optional one its default."""
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        positional, shown = parameter.kind is not parameter.KEYWORD_ONLY, [parameter.name]
        if parameter.name == "self":
            continue
        yield f"parameter {name} {parameter.name}" + (f" at {place}" if positional else ""), shown
        if parameter.default is parameter.empty:
            yield f"required {name} {place if positional else parameter.name}", ()
        else:
            yield f"default {name} {parameter.name} = {parameter.default!r}", shown


def members(name, value):
    yield f"name {name}", name.split(".")[-1:]
    if inspect.isfunction(value):
        yield from parameters(name, value)
    if not inspect.isclass(value):
        return
    if not issubclass(value, BaseException | int):
        called = name.rpartition(".")[2] + "("  # Results are read, and never made by programs.
        yield from ((fact, [called, *shown]) for fact, shown in parameters(name, value))
    for base in (base for base in value.__mro__ if base.__module__.startswith("blokus_fast")):
        for member, item in (inspect.get_annotations(base) | dict(vars(base))).items():
            if not member.startswith("_"):
                yield from members(f"{name}.{member}", getattr(item, "__func__", item))


def python():
    for module in (blokus_fast, *(importlib.import_module(f"blokus_fast.{m}") for m in MODULES)):
        for name in module.__all__:
            yield from members(f"{module.__name__}.{name}", getattr(module, name))


def flags():
    context = click.Context(main)
    for name in main.list_commands(context):
        for parameter in main.get_command(context, name).params:
            takes = "switch" if getattr(parameter, "is_flag", False) else parameter.nargs
            for flag in parameter.opts + parameter.secondary_opts:
                if flag.startswith("-"):
                    yield f"flag {name} {flag} {takes}", [flag]


def run(*arguments, text=None):
    result = CliRunner().invoke(main, list(map(str, arguments)), text, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def gtp():
    for kind in ("list_commands", "param", "param_base"):
        for line in run("gtp", text=kind).lstrip("= ").strip().splitlines():
            yield f"gtp {kind} {line.split()[0]}", line.split()[:1]


def fields(name, value):
    if isinstance(value, list):
        for item in value:
            yield from fields(f"{name}[]", item)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield f"json {name}.{key}", [key]
            if key not in KEYED_BY_THE_GAME:
                yield from fields(f"{name}.{key}", item)


def json_fields():
    with tempfile.TemporaryDirectory() as folder:
        duo, alone = ("-g", "duo"), ("-j", "1", "--seed", "1")
        match = ("largest", "random", "-n", "2", "--sprt", "0", "9", "-o", f"{folder}/match")
        tournament = ("largest", "--anchor", "1", "-n", "2", "-o", f"{folder}/tournament")
        train = (f"{folder}/run", "--games", "1", "--gates", "1", "--gate-games", "2")
        run("play", *duo, "-p", "human,engine:1", text="e10\nresign\n")
        for command in (
            ("show", GAME, *duo, "--svg", "--territory", "--candidates", "1", *QUICK),
            ("analyse", GAME, *duo, *QUICK),
            ("review", GAME, *duo, *QUICK),
            ("solve", *QUICK),
            ("bench", *duo, *QUICK),
            ("games",),
            ("puzzles", "-g", "junior", "-n", "1", "--seed", "1"),
            ("match", *match, *duo, *alone),
            ("tournament", *tournament, *duo, *alone),
            ("selfplay", f"{folder}/data", "-n", "1", "--nodes", "2", *duo, *alone),
            ("train", *train, "--gate-time", "0.001", *duo, *alone),
        ):
            yield from fields(command[0], json.loads(run(*command, "--json")))
    yield from fields("gtp", json.loads(run("gtp", text="analyse nodes 20").lstrip("= ")))


def http():
    body = {"game": "duo", "position": GAME, "nodes": 20, "seed": 1}
    further = {
        "position": {"territory": True},
        "check": {"move": "a1"},
        "attempt": {"move": "g8", "solution": "g8,h8", "missed": None},
    }
    with Server().start("--api-only") as server, server.client() as client:
        described = client.get(f"{server.url}/openapi.json").json()
        for path, methods in described["paths"].items():
            route = path.removeprefix("/api/v1/")
            for method, about in methods.items():
                yield f"route {method} {route}", [route]
                if "requestBody" in about:
                    model = about["requestBody"]["content"]["application/json"]["schema"]["$ref"]
                    schema = described["components"]["schemas"][model.rpartition("/")[2]]
                    yield from (
                        (f"request {route} {name}", [name]) for name in schema["properties"]
                    )
        yield from fields("http/catalogue", client.get("catalogue").json())
        for route in ("position", "check", "move", "analyse", "review", "attempt"):
            reply = client.post(route, json=body | further.get(route, {})).raise_for_status()
            yield from fields(f"http/{route}", reply.json())


def surface():
    return [*python(), *flags(), *gtp(), *json_fields(), *http()]


def in_manual(facts):
    text = manual()

    def shows(word):
        return re.search(
            rf"(?<![\w-]){re.escape(word)}{'' if '(' in word else '(?![-_a-z])'}", text
        )

    found = {fact for fact, shown in facts if all(map(shows, shown))}
    of_functions = (f for f in found if f.startswith(("parameter", "default", "required")))
    return found - {fact for fact in of_functions if f"name {fact.split()[1]}" not in found}


if __name__ == "__main__":
    path = Path(__file__).with_name("surface.txt")
    facts = {*path.read_text().splitlines(), *in_manual(surface())}
    path.write_text("".join(f"{fact}\n" for fact in sorted(facts)))
