"""The full-screen interface."""

from blokus_fast._full_screen.app import BlokusApp

__all__ = ["BlokusApp"]
