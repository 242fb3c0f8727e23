"""The Go Text Protocol in Pentobi's dialect; `blokus-fast gtp` is its public face."""

from blokus_fast._gtp.chooser import Chooser, Settings
from blokus_fast._gtp.interpreter import Interpreter
from blokus_fast._gtp.protocol import read_lines

__all__ = ["Chooser", "Interpreter", "Settings", "read_lines"]
