"""The machine: its files, its processes and its processor."""

POLL_SECONDS = 0.1
"""The longest single wait. On Windows, Ctrl-C is not noticed during one."""
