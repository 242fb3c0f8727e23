"""The exceptions that moves raise."""


class InvalidMoveError(ValueError):
    """Text that cannot be read as a move."""

    __module__ = "blokus_fast"


class IllegalMoveError(ValueError):
    """A move that breaks a rule; the message names the rule.

    Its `code` is one of:

        not-a-piece     the squares form no piece
        off-board       it crosses an edge, at `square` if that has a name
        not-in-set      the variant lacks the piece
        piece-used      the piece has been played
        occupied        it covers `square`, which is taken
        edge-contact    it touches its own colour along an edge at `square`
        start-square    it misses its start square
        corner-contact  it misses every corner of its colour
        game-over       it comes after the end
    """

    __module__ = "blokus_fast"

    code: str | None = None
    """The rule, for programs."""
    square: str | None = None
    """Where the rule is broken, if it is broken on one square."""


def illegal(message: str, code: str | None, square: str | None = None) -> IllegalMoveError:
    """An error with its code and square. For use inside the package."""
    error = IllegalMoveError(message)
    error.code, error.square = code, square
    return error
