"""Self-play, learning and gating behind `blokus-fast train`. Private; the command is the API."""

__all__: list[str] = []
