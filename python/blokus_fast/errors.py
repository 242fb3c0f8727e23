"""The exceptions that moves raise."""


class InvalidMoveError(ValueError):
    """Text that cannot be read as a move."""

    __module__ = "blokus_fast"


class IllegalMoveError(ValueError):
    """A move that breaks a rule; the message names the rule."""

    __module__ = "blokus_fast"
