"""The Go Text Protocol in Pentobi's dialect; `blokus-fast gtp` is its public face."""
