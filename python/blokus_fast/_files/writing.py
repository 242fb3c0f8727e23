"""Writes files so that neither a crash nor a second writer leaves half of one."""

import contextlib
import errno
import itertools
import os
import stat
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from blokus_fast._files.decoding import read_file

# A folder has one of each, so its next writer takes over any that a killed one left.
_SCRATCH = ".blokus-fast.tmp"
_WRITING = ".blokus-fast.lock"
_IN_USE = ".in-use.lock"
_WAIT_SECONDS = 60
_READER_PAUSES = (0.01, 0.02, 0.05, 0.1)

RECORD_SUFFIXES = (".blksgf", ".sgf")
# Other programs trust these endings to tell what a file holds.
_TELLING = """.blksgf .sgf .blknet .svg .html .htm .json .csv .pdf .png .jpg .jpeg .gif .webp .bmp
.tif .tiff .zip .gz .docx .xlsx"""


def check_kind(path: Path, suffixes: tuple[str, ...]) -> None:
    """Refuse a name that promises another kind of file than those with these endings."""
    if path.suffix.lower() in set(_TELLING.split()) - set(suffixes):
        raise ValueError(f"{path}: cannot write a {path.suffix} file: use {' or '.join(suffixes)}")


def write_atomic(path: str | os.PathLike[str], data: bytes | memoryview) -> None:
    """Replace the file at `path`, keeping its permissions and following a symbolic link."""
    _write(Path(path), lambda: data)


def rewrite(path: str | os.PathLike[str], change: Callable[[bytes], bytes]) -> None:
    """As `write_atomic`, with what `change` makes of the file's bytes. It may raise instead.

    No other writer of ours comes between the reading and the writing.
    """
    _write(Path(path), lambda: change(contents(path)))


def set_aside(path: str | os.PathLike[str], data: bytes) -> None:
    """During `rewrite`, keep a file's bytes beside it, as NAME.~1~ or with the next free number."""
    names = (Path(f"{os.path.realpath(path)}.~{number}~") for number in itertools.count(1))
    _replace(next(name for name in names if not os.path.lexists(name)), data)


def contents(path: str | os.PathLike[str]) -> bytes:
    """What a file holds; nothing if it is absent, or a pipe or device."""
    return read_file(path) if Path(path).is_file() else b""


def write_secret(path: Path, data: bytes) -> bytes:
    """Make a file that only its owner reads, unless it is there already. Returns its content."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with _lock(path.parent, _WRITING, _WAIT_SECONDS):
        path.touch(0o600)
        if not path.read_bytes():
            path.write_bytes(data)
        return path.read_bytes()


def claim(folder: Path) -> contextlib.AbstractContextManager[None]:
    """Make a folder, and keep other runs out of it. Raises OSError if one is there."""
    folder.mkdir(parents=True, exist_ok=True)
    return _lock(folder, _IN_USE, 0)


def _write(given: Path, data: Callable[[], bytes | memoryview]) -> None:
    target = Path(os.path.realpath(given))
    try:
        if given.exists() and not given.is_file():
            given.write_bytes(data())  # A device or pipe must not be replaced; a folder raises.
            return
        with _lock(target.parent, _WRITING, _WAIT_SECONDS):
            _replace(target, data())
    except OSError as error:
        raise type(error)(error.errno, error.strerror, str(given)) from None


def _replace(target: Path, data: bytes | memoryview) -> None:
    scratch = target.with_name(_SCRATCH)
    scratch.unlink(missing_ok=True)
    try:
        with scratch.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(FileNotFoundError):
            scratch.chmod(stat.S_IMODE(target.stat().st_mode))
        if sys.platform == "win32":
            _replace_on_windows(scratch, target, data)
        else:
            scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)


def _replace_on_windows(scratch: Path, target: Path, data: bytes | memoryview) -> None:
    """No open file can be replaced there. One that stays open is overwritten in place."""
    for pause in _READER_PAUSES:
        with contextlib.suppress(PermissionError):
            scratch.replace(target)
            return
        time.sleep(pause)
    scratch.chmod(stat.S_IWRITE)  # The copy of a read-only file could not be deleted.
    with target.open("r+b") as file:
        file.write(data)
        file.truncate()
        os.fsync(file.fileno())


@contextlib.contextmanager
def _lock(folder: Path, name: str, seconds: float) -> Iterator[None]:
    import filelock  # It takes as long to import as all of this package.

    folder.stat()  # Or the lock would make a missing folder.
    try:
        held = filelock.FileLock(folder / name).acquire(seconds, poll_interval=0.005)
    except filelock.Timeout:
        raise OSError(errno.EBUSY, "another blokus-fast is writing there", str(folder)) from None
    with held:
        try:
            yield
        finally:
            with contextlib.suppress(OSError):  # Whoever waits for it notices, and makes another.
                (folder / name).unlink()
