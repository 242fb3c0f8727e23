"""What people come to the page for, from start to end, in each browser."""

import os
import subprocess

import pytest
from selenium.webdriver import Keys

import blokus_fast as bf
from hosting import eventually
from pages import MARKUP

in_both = pytest.mark.parametrize("page", ["chromium", "firefox"], indirect=True)


@in_both
def test_a_first_game_from_the_tutorial(page):
    page.click("#rules")
    assert page.wait("$$('.rules .board').length") == 6
    page.click("#try")
    for lesson in range(1, 5):
        page.wait(
            f"$('#heading').textContent.includes('{lesson} of') && $('#tray [tabindex=\"0\"]')"
        )
        if lesson == 3:
            assert page.run("return $$('#tray button:not(.stuck, .used)').length") <= 12
        page.move_by_pointer()
    page.click("#play-on")
    page.wait("$('#move-8')")
    page.finish_by_keys()
    page.assert_ended_as_saved()


@in_both
def test_a_rated_game_by_the_keyboard_alone(page):
    for control in ("#variant-junior", "#rated"):
        page.tab_to(control)
        page.press(Keys.ENTER)
    page.on_turn()
    assert page.run("return $('#hint, #undo, #territory, #study')") is None
    page.finish_by_keys()
    page.assert_ended_as_saved()
    rating = page.text("#rating-change b").strip()
    page.tab_to("#review")
    page.press(Keys.ENTER)
    page.wait("$('#advice')")
    page.click("#home")
    assert page.text("#rating-junior b") == rating and " won" in page.text(".outcome")


@in_both
def test_two_shared_games_joined_by_a_rematch(page):
    page.start("duo", "friends", name0="Ann", name1=MARKUP, clock="turn", seconds=600, opener=1)
    link = page.wait("$('.invitation input')?.value")
    assert "not joined" in page.text(".invitation")
    host, guest = page, page.another("window", link)
    host.front().wait("$('.invitation').textContent.includes('is here')")
    host.click("#close")
    path, board = host.path(), bf.Board("duo")
    while not board.is_game_over():
        mover = (guest, host)[board.turn].front()
        mover.wait(f"$('#heading').textContent.endsWith('move {board.move_number}')")
        mover.move_by_keys()
        board = bf.Game.load(path).board()
    host.front().assert_ended_as_saved()
    guest.front().assert_ended_as_saved()
    guest.click("#rematch")
    host.front().wait("$('#heading').textContent.includes('game 2')")
    host.move_by_keys()
    guest.front().go(link)
    guest.wait("$('#heading').textContent.endsWith('game 2 · move 2')")
    assert guest.text("#seat-yellow .name") == MARKUP and guest.text(".clock") == "10:00"
    guest.move_by_keys()
    assert guest.resign() == "Yellow resigned. Blue won."
    ann, other = {(0,): "11", (1,): "20", (0, 1): ("1½", "½")}[tuple(board.winners())]
    assert host.front().wait("$('#panel-ending #tally')?.textContent") == (
        f"Games won Ann {ann} {MARKUP} {other} "
    )
    assert host.run("return [window.broken, document.images.length]") == [None, 1]


def lines_of(game):
    def walk(node):
        return [(str(child.move), child.comment, walk(child)) for child in node.variations]

    return walk(game.root)


@in_both
def test_a_study_is_commented_promoted_and_pruned_and_pentobi_opens_it(page, tmp_path):
    page.fill(pasted="(;GM[Blokus Duo];B[e10](;W[j5];B[f11,f12])(;W[j5,j6];B[f8,f9]))")
    page.click("#open-pasted")
    page.wait("$('#line-0-1') && $('#chances text') && $('.candidate')")
    page.click("#engine")
    page.click("#move-1")
    page.wait("$$('#board .piece').length === 1")
    page.move_by_keys()
    page.move_by_keys()
    page.click("#annotate")
    page.press(f"Zoë ] {MARKUP}")
    page.fill(mark="!")
    page.click("#keep")
    assert page.text(".variation .comment") == f"Zoë ] {MARKUP}" and page.text(".badge") == "!"
    page.click("#promote")
    page.wait("$('p.comment')")
    page.click("#move-7")
    page.wait("$('#move-7[aria-current=true]')")
    page.click("#cut")
    page.click("#really-delete")
    page.wait("!$('#move-6') && !$('dialog')")

    def check(game):
        ((first, _, (promoted, kept)),) = lines_of(game)
        assert (first, kept) == ("e10", ("j5", "", [("f11,f12", "", [])]))
        assert promoted[2][0][1] == f"Zoë ] {MARKUP}" and game.end().properties["TE"] == ["1"]

    check(study := bf.Game.load(page.path()))
    if not (pentobi := os.environ.get("PENTOBI_GTP")):
        pytest.skip("the study is right, but PENTOBI_GTP does not name Pentobi's engine")
    commands = f"loadsgf {page.path()}\nfinal_score\nsavesgf {tmp_path / 'again.blksgf'}"
    flags = ["--nobook", "--quiet"]
    done = subprocess.run([pentobi, *flags], input=commands, capture_output=True, text=True)
    assert done.stdout.split() == ["=", "=", bf.records.final_score(study.board()), "="]
    check(bf.Game.load(tmp_path / "again.blksgf"))


@pytest.mark.parametrize("page", ["webkit"], indirect=True)
def test_a_whole_game_in_webkit(page):
    page.start("junior", seat1=0)
    page.on_turn()
    page.move(
        lambda: (page.drag(page.centre("#piece-O"), page.square("e10")), page.click("#place"))
    )
    page.on_turn()
    page.move_by_pointer()
    page.finish_by_keys()
    page.assert_ended_as_saved()
    assert page.run("return getComputedStyle($('.board')).webkitUserSelect") == "none"


@pytest.mark.parametrize("page", ["firefox"], indirect=True)
def test_a_hidden_tab_chimes_and_changes_its_title_until_the_sound_is_off(page, site):
    page.start("duo", "friends", opener=1)
    guest = f"games/{page.wait('$(`.invitation input`)?.value').partition('game=')[2]}"
    page.click("#close")
    page.run(
        """window.tones = 0;
        OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => tones++;
        new MutationObserver(() => {
          if (document.hidden) localStorage.seen = JSON.stringify([document.title, tones > 0]);
        }).observe($('title'), {childList: true});"""
    )

    def guest_moves():
        with site.client() as client:
            path = guest.replace("&", "?")
            client.post(
                path, json={"do": "move", "move": client.get(path).json()["legal_moves"][0]}
            )

    cover = page.another("tab", f"{site.url}/page/icon.svg")
    guest_moves()
    assert (
        eventually(lambda: cover.run("return localStorage.seen")) == '["Your move · Blokus",true]'
    )
    page.front().move_by_keys()
    page.click("#sound")
    tones = page.run("return tones")
    guest_moves()
    assert page.on_turn() and page.run("return tones") == tones


def test_two_profiles_take_turns_and_keep_their_own_ratings(page):
    page.click("#add-profile")
    page.press(MARKUP, Keys.ENTER)
    other = page.wait("$$('.person')[1]?.id")
    for profile in (other, "profile-first", other):
        page.click(f"#{profile}")
        page.wait(f"$('#{profile}[aria-pressed=true]')")
        page.click("#rated")
        page.on_turn()
        page.resign()
        page.wait("$('#rating-change')")
        page.click("#home")
    assert "Over 2 games" in page.text("#rating-duo") and MARKUP in page.text(".saved")
    lower = int(page.text("#rating-duo b"))
    page.click(".saved [id^=delete]")
    page.wait("$('.gone') && $('#rating-duo').textContent.includes('After 1 game')")
    page.click(".gone button")
    page.wait(f"!$('.gone') && $('#rating-duo b').textContent === '{lower}'")
    page.fill(result="won")
    page.wait("!$('.saved li')")
    page.click("#profile-first")
    page.wait("$$('.saved li').length === 1")
    assert int(page.text("#rating-duo b")) > lower
    assert page.run("return [window.broken, document.images.length]") == [None, 1]
