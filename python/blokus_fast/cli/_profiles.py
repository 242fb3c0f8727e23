"""The option that says who is playing."""

import click

from blokus_fast._play import profile_named

profile_option = click.option(
    "--profile",
    metavar="NAME",
    callback=lambda context, parameter, name: profile_named(name),
    help="Whose games and ratings. A new name makes a profile.  [default: the first]",
)
"""Passes `profile`, a Profile."""
