"""Drives the full screen by Textual's pilot."""

import asyncio
import contextlib
import functools

import blokus_fast as bf
from blokus_fast._full_screen.app import BlokusApp
from blokus_fast._play.opening import open_game
from blokus_fast._play.thinker import Thinker
from blokus_fast.levels import Limits

QUICK = Limits(nodes=10)


def synchronous(test):
    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(asyncio.wait_for(test(*args, **kwargs), 300))

    return run


def new(variant="duo", seats=None, limits=QUICK):
    return open_game(bf.Game(variant), Thinker(seed=1), seats=seats, limits=limits)


@contextlib.asynccontextmanager
async def running(game, size=(80, 24)):
    async with BlokusApp(game, Thinker(seed=1), pace=0).run_test(size=size) as pilot:
        await pilot.pause()
        yield pilot


def shown(pilot):
    return "\n".join(strip.text for strip in pilot.app.screen._compositor.render_strips())


async def until(pilot, condition):
    while not condition():
        await asyncio.sleep(0.02)
    await pilot.pause()


async def click_text(pilot, text):
    y, line = next((y, line) for y, line in enumerate(shown(pilot).split("\n")) if text in line)
    await pilot.click(offset=(line.index(text), y))
    await pilot.pause()
