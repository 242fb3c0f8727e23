"""Makes outside text safe to show."""


def printable(text: str) -> str:
    """`text` on one line, with control characters written as escapes."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def quote(text: str, limit: int = 40) -> str:
    """A short, printable excerpt in quotes, for an error message."""
    return f"'{printable(text[:limit])}{'...' if len(text) > limit else ''}'"


def describe_error(error: OSError | ValueError) -> str:
    """One printable line about bad input, or a file that could not be read or written."""
    if not isinstance(error, OSError):
        return printable(str(error))
    place = f"{str(error.filename)[:1000]}: " if error.filename else ""
    return printable(f"{place}{error.strerror or error}")


def utf8(text: str) -> bytes:
    """`text` for the core, even if it holds half a character."""
    return text.encode("utf-8", "surrogatepass")


def plain_lines(text: str) -> str:
    """`text` with every line ended the Unix way."""
    return text.replace("\r\n", "\n").replace("\r", "\n")
