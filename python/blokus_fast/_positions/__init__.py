"""Positions given by what is on the board, not by the moves that led there."""
