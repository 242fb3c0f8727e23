"""One game in progress, free of any interface.

A view draws the `Snapshot` of a `Controller` and passes on the user's commands. It decides nothing.
"""
