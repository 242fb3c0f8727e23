"""Checks on arguments, and text that is safe to show. Every layer uses these."""
