"""`line` and `screens`, the two views of a controller in a terminal. Nothing here is public."""

__all__: list[str] = []
