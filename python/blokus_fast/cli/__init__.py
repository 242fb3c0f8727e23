"""The `blokus-fast` command. Each subcommand is the `command` of the module with its name."""

import contextlib
import importlib
import sys
from typing import Any

import click

from blokus_fast._safe_text import describe_error
from blokus_fast._version import __version__

_COMMANDS = (
    "play",
    "serve",
    "analyse",
    "review",
    "games",
    "puzzles",
    "explore",
    "show",
    "solve",
    "gtp",
    "match",
    "tournament",
    "train",
    "network",
    "selfplay",
    "bench",
)
_SPELLINGS = {"analyze": "analyse"}
# No shell of Windows expands `*`. Click does it in every argument, which suits only these.
_FOR_FILES = {"analyse", "analyze", "explore", "gtp", "network", "review", "show", "solve"}


class InputError(click.ClickException):
    """Bad input: one line on stderr and exit status 2."""

    exit_code = 2


def _drop_unwritable_output() -> None:
    """Python would try to write it again on exit, and complain a second time."""
    try:
        sys.stdout.flush()
    except OSError:
        with contextlib.suppress(OSError):
            sys.stdout.close()


class _Commands(click.Group):
    """Imports a subcommand only when it is wanted, so that each starts quickly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = _SPELLINGS.get(cmd_name, cmd_name)
        if name not in _COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{name}").command
        return command

    def main(self, *args: Any, **options: Any) -> Any:
        expands = not _FOR_FILES.isdisjoint(sys.argv[1:2])
        return super().main(*args, **{"windows_expand_args": expands, **options})

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly on this one.
        except (OSError, ValueError) as error:
            _drop_unwritable_output()
            raise InputError(describe_error(error)) from None
        except ImportError as error:
            raise InputError(str(error)) from None
        except MemoryError:
            raise InputError("out of memory: try a lower --memory, or fewer --threads") from None
        except RuntimeError as error:
            if "can't start new thread" not in str(error):
                raise
            raise InputError("the system has no more threads to give") from None


def serve_options() -> dict[str, Any]:
    """Those that the environment sets, and the defaults of the others."""
    from blokus_fast.cli.serve import command

    return command.make_context("serve", []).params


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="blokus-fast")
def main() -> None:
    """Play and analyse Blokus."""
    if sys.stdout is None:
        raise InputError("standard output is closed")
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="backslashreplace")
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()
