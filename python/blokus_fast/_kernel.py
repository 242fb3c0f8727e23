"""Which vector kernel runs."""

import os
import warnings

from blokus_fast import _core
from blokus_fast._safe_text import quote

VARIABLE = "BLOKUS_FAST_KERNEL"


def kernel() -> str:
    """The kernel in use: `avx512`, `avx2`, `neon` or `portable`."""
    return _core.kernel()


if _wanted := os.environ.get(VARIABLE, "").strip():
    try:
        _core.use_kernel(ascii(_wanted.lower())[1:-1])
    except ValueError as _error:
        # Results are the same on every kernel, so this is no reason to refuse the import.
        warnings.warn(f"ignoring {VARIABLE}={quote(_wanted)}: {_error}", stacklevel=1)
