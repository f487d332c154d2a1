import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from rimward.operations import encounters, fights
from rimward.operations.contests import roll_contest
from rimward.operations.draws import name_winner
from rimward.operations.game_sessions import end_session, start_session
from rimward.operations.log import add_note, set_note, set_secret
from rimward.queries.characters import everyone, party
from rimward.queries.log import latest
from rimward.rules.characters.character import Kind
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.rolling.dice import Die
from rimward.rules.rolling.throwing import Throwing
from rimward.ui.kit.tray.motion import DURATION
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.runs import typeset
from rimward.ui.shell.screens import CONTEST, TABLE
from tests.helpers.driving import click, find, menu, pick, press, reads, settle, shortcut, type_into
from tests.helpers.fighting import fight_of
from tests.helpers.fixtures import add


def open_tv(window):
    click(window, "Player screen")
    window.activateWindow()
    settle()
    return window.workspace.audience.player_screen


@pytest.fixture
def tv(window):
    return open_tv(window)


def set_up(window, who, **more):
    window.context.check_wanted.emit(CheckPlan(Approach(who, window.context.book.skills[1].key), 2, **more))
    settle()


def npc(window):
    return next(each for each in everyone(window.campaign) if each.kind is not Kind.PC)


def test_it_idles_then_shows_a_pcs_pool_then_the_result(window, tv):
    assert "The Long Debt" in reads(tv.board) and "pick up" not in reads(tv.board)
    click(window, "Kessa")
    pick(window, "Skill", "Astrogation")
    assert "Kessa Varn Astrogation · pick up" in reads(tv.board)
    assert find(window, "The pool").text() in reads(tv.board)
    assert "%" not in reads(tv.board)
    shortcut(window, "Ctrl+R")
    assert "pick up" not in reads(tv.board)
    assert window.go(TABLE).rolls.headline.text() in reads(tv.board).splitlines()
    assert tv.board.dice.stage.trays[0].dice == latest(window.campaign, 1)[0].record.rolls[0].known


def test_an_npcs_check_is_not_shown_while_it_is_set_up(window, tv):
    before = tv.grab().toImage()
    set_up(window, npc(window).id)
    assert tv.grab().toImage() == before


def test_the_dice_tumble_together_and_a_skip_lands_both(window, tv, settings):
    settings.change(animate=True)
    shortcut(window, "Ctrl+R")
    ours, theirs = window.go(TABLE).rolls.stage.trays[0], tv.board.dice.stage.trays[0]
    assert theirs.is_rolling() and theirs.dice == ours.dice
    assert "Rolling…" in reads(tv.board) and "Success" not in reads(tv.board)
    press(window, Qt.Key.Key_Space)
    assert not theirs.is_rolling() and theirs.top_faces() == ours.top_faces()
    assert window.go(TABLE).rolls.headline.text() in reads(tv.board).splitlines()


@pytest.mark.parametrize("animate", [False, True])
def test_secret_rolls_by_any_route_and_notes_leave_it_unchanged(window, tv, settings, animate):
    shortcut(window, "Ctrl+R")
    settings.change(animate=animate)
    before, words = tv.grab().toImage(), reads(tv.board)
    shortcut(window, "Ctrl+Shift+H")
    assert find(window, "Roll in secret").isChecked()
    for route in (
        lambda: (set_up(window, party(window.campaign)[1].id), shortcut(window, "Ctrl+R")),
        lambda: type_into(window, "Command", "2y1p"),
        lambda: (window.go(CONTEST), click(window, "Roll all")),
    ):
        count = len(latest(window.campaign, 9))
        route()
        assert tv.grab().toImage() == before
        window.context.presenter.land()
        assert len(latest(window.campaign, 9)) == count + 1 and latest(window.campaign, 1)[0].is_secret
    click(window, "Roll in secret")
    assert "secret" in reads(window.go(TABLE).log)
    add_note(window.campaign, "The butler did it")
    set_note(window.campaign, latest(window.campaign, 9)[-1].id, "She is lying")
    assert (tv.grab().toImage(), reads(tv.board)) == (before, words)


def test_hiding_and_revealing_afterwards_reach_it(window, tv):
    shortcut(window, "Ctrl+R")
    (roll,) = latest(window.campaign, 1)
    set_secret(window.campaign, roll.id, True)
    assert roll.title not in reads(tv.board)
    shortcut(window, "Ctrl+Z")
    assert roll.title in reads(tv.board)


def test_it_shows_standings_and_how_a_draw_was_settled(window, tv):
    pcs = party(window.campaign)[:3]
    plans = [CheckPlan(Approach(each.id, "COOL"), 1) for each in pcs]
    contest = roll_contest(window.campaign, "Sabacc", plans, Throwing(("1s", "3s", "3s")))
    assert f"3rd {pcs[0].name}" in reads(tv.board) and "A draw between" in reads(tv.board)
    name_winner(window.campaign, contest.id, 2)
    assert f"names {pcs[2].name} the winner" in reads(tv.board)


def test_a_d20_roll_shows_its_total_and_not_its_bonus(d20_window, dice):
    tv = open_tv(d20_window)
    set_up(d20_window, npc(d20_window).id)
    dice.load([Die.D20], [12])
    shortcut(d20_window, "Ctrl+R")
    total = latest(d20_window.campaign, 1)[0].record.rolls[0].tally.total
    assert total != 12 and f"{total} against 2" in reads(tv.board)
    assert "+" not in reads(tv.board) and "Destiny" not in reads(tv.board)


def test_destiny_follows_the_pool(window, tv):
    before = reads(tv.board).count("Dark")
    shortcut(window, "Ctrl+L")
    assert reads(tv.board).count("Dark") == before + 1


def test_it_scales_fills_the_tv_by_key_and_closes_with_the_campaign(window, tv):
    tv.resize(3840, 2160)
    settle()
    assert (tv.board.width(), tv.transform().m11()) == (800, 4.8)
    shortcut(window, "F11")
    assert tv.isFullScreen()
    press(tv, Qt.Key.Key_Escape)
    assert not tv.isFullScreen()
    menu(window, "Close the campaign")
    assert [each for each in QApplication.topLevelWidgets() if each.isVisible()] == [window]


def test_it_can_be_closed_and_opened_again(window, tv):
    tv.close()
    shortcut(window, "Ctrl+R")
    assert not find(window, "Player screen").isChecked()
    assert latest(window.campaign, 1)[0].title in reads(open_tv(window).board)


def test_a_fight_shows_its_turn_order_and_nothing_of_a_hidden_combatant(window, tv):
    campaign = window.campaign
    fight = encounters.add_encounter(campaign, "Ambush", "They wait on the roof")
    sniper = encounters.add_copy(campaign, fight.id, add(campaign, "Sniper", Kind.RIVAL), hidden=True)
    encounters.add_copy(campaign, fight.id, npc(window).id)
    fights.start_encounter(campaign, fight.id)
    fights.roll_initiative(campaign)
    words = reads(tv.board)
    assert "Round 1" in words and words.count("NPC slot") == 1
    assert not any(each in words for each in ("Sniper", "Ambush", "roof", npc(window).name))
    before = tv.grab().toImage()
    set_up(window, sniper)
    shortcut(window, "Ctrl+R")
    assert "Sniper" in latest(campaign, 1)[0].title and tv.grab().toImage() == before


def test_a_large_pool_is_counted_for_the_players(window, tv):
    window.context.check_wanted.emit(CheckPlan(Approach(party(window.campaign)[0].id, "COOL"), 9))
    assert "9 Difficulty" in reads(tv.board)


def test_a_session_opens_with_its_dice_and_ends_on_the_idle_screen(window, tv):
    opening = start_session(window.campaign, [each.id for each in party(window.campaign)], "Landfall")
    assert "Session 1 · Landfall" in reads(tv.board) and opening.text in reads(tv.board)
    assert tv.board.dice.stage.trays[0].dice == opening.record.rolls[0].known
    end_session(window.campaign, 10, "", "")
    assert "Landfall" not in reads(tv.board) and not tv.board.dice.isVisible()


def test_the_secret_switch_is_as_it_was_left_after_a_restart(window, open_window):
    for is_secret in (True, False):
        menu(window, "Roll in secret")
        window.close()
        window = open_window()
        assert find(window, "Roll in secret").isChecked() is is_secret
        shortcut(window, "Ctrl+R")
        assert latest(window.campaign, 1)[0].is_secret is is_secret


def test_of_a_fight_and_a_race_it_shows_the_one_last_rolled_for(window, tv):
    turns, race = tv.board.sides
    for label in ("Start a fight", "Roll", "Race"):
        menu(window, label)
    click(window, "Start the race")
    assert (turns.isHidden(), race.isHidden()) == (False, True)
    for _ in range(8):
        menu(window, "Roll")
    assert (turns.isHidden(), race.isHidden()) == (True, False)


@pytest.mark.parametrize("name", ["Master Bounty Hunter 1", "Imperial Security Bureau Field Agent 12"])
def test_a_long_name_in_the_turn_order_is_shown_whole(window, tv, name):
    fight_of(window.campaign, add(window.campaign, name, Kind.NEMESIS), first=len(party(window.campaign)))
    settle()
    (line,) = tv.board.sides[0].findChildren(Line)
    page = typeset(line.runs, line.width(), True)
    assert line.hasHeightForWidth() and page.size.height() <= line.height()
    assert name in " ".join(word for run, _ in page.placed for word in run.text.split())


def test_on_a_large_screen_moving_dice_are_coarse_and_the_landed_ones_sharp(window, tv, settings):
    def is_coarse():
        settle()
        image = tv.grab().toImage()
        return all(image.pixel(x, y) == image.pixel(x + 1, y) for x in range(0, 2560, 4) for y in rows)

    rows = range(0, 1440, 90)
    tv.resize(2560, 1440)
    settings.change(animate=True)
    shortcut(window, "Ctrl+R")
    assert is_coarse()
    press(window, Qt.Key.Key_Space)
    assert not is_coarse()


def test_dice_that_land_by_themselves_keep_their_afterglow(window, settings):
    settings.change(animate=True)
    shortcut(window, "Ctrl+R")
    tray = window.go(TABLE).rolls.stage.trays[0]
    tray._show_moment(DURATION)
    assert not window.context.presenter.is_holding
    assert tray.findChild(QTimer).isActive()
