"""The exception that records raise."""


class RecordError(ValueError):
    """A record that cannot be read; the message names the cause and the place."""

    __module__ = "blokus_fast"
