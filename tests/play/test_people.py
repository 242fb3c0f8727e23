"""Profiles, and who sits where."""

import asyncio
import json

import pytest

import blokus_fast as bf
from blokus_fast._full_screen import BlokusApp
from blokus_fast._play import (
    FIRST,
    HOST,
    Seat,
    Terms,
    Thinker,
    all_profiles,
    holder,
    open_game,
    own_games,
    profile_named,
    rated_plan,
    rating_change,
    rematch,
    remove_profile,
    saved_games,
)
from hosting import folder, run

MARKUP = "<b>[red]Zoë ]\\"
HUMAN = Seat(True)


def lose(*profile):
    return run("play", "-g", "duo", "-p", "human,engine:1", *profile, typed="e10\nresign\n")


def listed(*profile):
    return json.loads(run("games", "--json", *profile).stdout)


def test_profiles_that_play_alternately_have_their_own_games_and_ratings():
    lose()
    for name in ("Ann", MARKUP, " ANN "):
        lose("--profile", name)
    first, ann, other = listed(), listed("--profile", "ann"), listed("--profile", MARKUP)
    assert [len(found["ratings"][0]["history"]) for found in (first, ann, other)] == [1, 2, 1]
    assert [found["games"][0]["players"][0] for found in (first, other)] == ["Human", MARKUP]
    assert ann["profiles"] == ["Player", "Ann", MARKUP] and len(saved_games()) == 4
    assert len(list(own_games("duo", profile_named("Ann")))) == 2
    assert "no finished game" in run("review", "--profile", "New").stderr


def test_resuming_takes_ones_own_game_and_another_profiles_stays_theirs():
    run("play", "-g", "duo", "-p", "human,engine:1", "--profile", "Ann", typed="e10\n")
    assert "no unfinished game" in run("play", "--resume").stderr
    assert "Move 3" in run("play", "--resume", "--profile", "Ann").stdout
    run("play", saved_games()[0].path, "--profile", "Bob", typed="resign\n")
    assert [listed("--profile", name)["total"] for name in ("Ann", "Bob")] == [1, 0]


def test_a_renamed_profile_keeps_its_games_and_frees_its_name():
    lose("--profile", "Ann")
    assert listed("--profile", "Ann", "--rename", "Anna")["total"] == 1
    assert listed("--profile", "Ann")["total"] == 0
    assert "already" in run("games", "--rename", "anna").stderr
    with pytest.raises(ValueError, match="has games"):
        remove_profile(profile_named("Anna"))
    remove_profile(profile_named("Ann"))
    assert [profile.name for profile in all_profiles()] == ["Player", "Anna"]


@pytest.mark.parametrize("name", ["", "  ", "x" * 41, "a\x1b[2Jb", "\udcff"])
def test_a_bad_name_is_refused(name):
    result = run("games", "--profile", name)
    assert result.exit_code == 2 and "name" in result.stderr and "\x1b" not in result.stderr


@pytest.mark.parametrize(
    ("stored", "said"),
    [
        ("{", "damaged"),
        ('{"version": 1, "profiles": [{"key": "../x", "name": "A"}]}', "damaged"),
        ('{"version": 2}', "newer version"),
    ],
)
def test_a_list_that_cannot_be_read_is_named_and_can_be_made_again(stored, said):
    lose("--profile", "Ann")
    path = folder().with_name("profiles.json")
    path.write_text(stored)
    assert said in run("games", "--profile", "Bob").stderr and path.read_text() == stored
    path.unlink()
    assert listed("--profile", "Ann")["total"] == 1 and listed()["total"] == 0


def test_the_start_screen_switches_to_a_new_profile():
    async def drive():
        app = BlokusApp(None, Thinker())
        async with app.run_test() as pilot:
            await pilot.press("p", *"Ann", "enter")
            await pilot.pause()
            await pilot.press("enter")
            await pilot.pause()
            assert app.game.snapshot().players[0] == "Ann"

    asyncio.run(drive())


def test_a_rated_game_has_no_aids_takes_turns_to_open_and_tells_its_change():
    openers = []
    for _ in range(2):
        plan = rated_plan("duo", FIRST)
        game = open_game(bf.Game("duo"), Thinker(), **plan._asdict())
        assert game.snapshot().rated and not game.snapshot().can_help
        game.resign()
        openers.append(plan.seats[0].human)
    change = rating_change(game.snapshot().identity)
    history = listed()["ratings"][0]["history"]
    assert openers == [True, False] and f"from {history[0]} to {history[1]} (-" in str(change)


def test_a_rematch_rotates_the_seats_with_their_guests_and_wins():
    terms = Terms(False, 30, each_turn=True, invited=frozenset({1, 2}))
    seats = (HUMAN, HUMAN, HUMAN, Seat(False, 1))
    game = open_game(bf.Game("teams"), Thinker(), seats=seats, names="ABC", terms=terms)
    assert (game.snapshot().held, game.snapshot().awaited) == ([0], [1, 2])
    with pytest.raises(ValueError, match="yet"):
        rematch(game, HOST)
    game.resign(holder(1))
    record, plan = rematch(game, holder(1))
    state = open_game(record, Thinker(), **plan._asdict()).snapshot()
    assert state.players == ["B", "C", "blokus-fast level 1", "A"] and state.tally == [0, 1, 0, 1]
    assert (state.held, state.guests, state.awaited) == ([3], [0, 1], [1])
    assert plan.terms[:4] == terms[:4] and saved_games()[0].outcome == "A and C won"


def test_a_clock_for_each_turn_is_full_again_after_a_move():
    terms = Terms(seconds=30, each_turn=True)
    game = open_game(bf.Game("duo"), Thinker(), seats=(HUMAN,), terms=terms, timed=True)
    game.play("e10")
    game.play("j5")
    asyncio.run(asyncio.sleep(0.05))
    assert game.snapshot().seconds[0] < 30
    game.play("f11,f12")
    assert game.snapshot().seconds[0] == 30


def test_a_seat_changes_hands_in_mid_game_and_that_unrates_it():
    game = open_game(bf.Game("duo"), Thinker(), seats=(HUMAN, Seat(False, 2)))
    game.play("e10")
    game.change_seats(HOST, (HUMAN, Seat(False, 2)), ())
    assert game.snapshot().rated
    game.change_seats(HOST, (Seat(False, 3), HUMAN), [1])
    game.rename(holder(1), None, MARKUP)
    game.play("j5", holder(1))
    state = open_game(bf.Game.load(saved_games()[0].path), Thinker()).snapshot()
    assert state.players == ["blokus-fast level 3", MARKUP] and not state.rated
    with pytest.raises(ValueError, match="not your seat"):
        game.rename(holder(1), 0, "Other")
