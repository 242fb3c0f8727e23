"""The exceptions that moves raise."""


class InvalidMoveError(ValueError):
    """Text that cannot be read as a move."""

    __module__ = "blokus_fast"


class IllegalMoveError(ValueError):
    """A move that breaks a rule; the message names the rule."""

    __module__ = "blokus_fast"

    code: str | None = None
    """The rule, for programs; docs/api.md lists the codes."""
    square: str | None = None
    """Where the rule is broken, if it is broken on one square."""


def illegal(message: str, code: str | None, square: str | None = None) -> IllegalMoveError:
    """An error with its code and square. For use inside the package."""
    error = IllegalMoveError(message)
    error.code, error.square = code, square
    return error
