"""Other processes: pools of workers, users' programs and their functions."""

from blokus_fast._processes.executors import as_finished, first_done, open_executor, usable_cores
from blokus_fast._processes.fingerprints import code_digest, digest, file_digest, plugin_digests
from blokus_fast._processes.plugins import Plugin, describe_fault, load_plugin
from blokus_fast._processes.reaper import family, kill, start

__all__ = [
    "Plugin",
    "as_finished",
    "code_digest",
    "describe_fault",
    "digest",
    "family",
    "file_digest",
    "first_done",
    "kill",
    "load_plugin",
    "open_executor",
    "plugin_digests",
    "start",
    "usable_cores",
]
