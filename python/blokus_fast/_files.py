"""Writes files so that a crash never leaves half of one."""

import contextlib
import os
import stat
from pathlib import Path


def write_atomic(path: str | os.PathLike[str], data: bytes) -> None:
    """Replace the file at `path`, keeping its permissions and following a symbolic link."""
    given = Path(path)
    if given.exists() and not given.is_file():
        given.write_bytes(data)  # A device or pipe must not be replaced; a folder raises.
        return
    target = Path(os.path.realpath(given))
    temporary = target.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(FileNotFoundError):
            temporary.chmod(stat.S_IMODE(target.stat().st_mode))
        temporary.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(given)) from None
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()
