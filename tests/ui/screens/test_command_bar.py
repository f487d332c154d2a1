from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from rimward.queries.campaigns import overview
from rimward.queries.characters import character
from rimward.queries.log import latest_roll
from rimward.rules.characters.character import Kind
from rimward.rules.log import EntryKind
from rimward.ui.kit.widgets.messages import current_message
from rimward.ui.kit.widgets.stepper import NumberField
from rimward.ui.shell.screens import CHARACTERS, TABLE
from tests.helpers.driving import click, find, popover, press, reads, shortcut, shown, type_into
from tests.helpers.fighting import fighter


def typed(window, line, *, enter=True):
    return type_into(window, "Command bar", line, enter=enter)


def last(window, kind=EntryKind.ROLL):
    return latest_roll(window.campaign, kind)


def test_typing_fills_the_check_and_enter_rolls(window):
    assert window.go(TABLE).bar.hasFocus()
    window.go(CHARACTERS)
    shortcut(window, "Ctrl+K")
    bar = typed(window, "kes astro hard +tolo k", enter=False)
    assert bar.reading.text() == "Kessa Varn · Astrogation · Hard · helped by Tolo-9 · +1 Setback"
    assert last(window) is None
    press(bar, Qt.Key.Key_Return)
    assert (last(window).title, bar.text(), bar.hasFocus()) == ("Kessa Varn · Astrogation", "", True)
    shortcut(window, "Ctrl+Z")
    assert last(window) is None
    press(bar, Qt.Key.Key_Up)
    assert bar.text() == "kes astro hard +tolo k"


def test_an_ambiguous_word_waits_and_escape_puts_the_check_back(window):
    before = window.go(TABLE).check.draft.plan
    bar = typed(window, "tolo pilot")
    assert last(window) is None
    assert "“pilot”" in bar.reading.text()
    press(bar, Qt.Key.Key_Tab)
    assert bar.text().startswith("tolo Piloting")
    press(bar, Qt.Key.Key_Escape)
    assert (bar.text(), window.go(TABLE).check.draft.plan) == ("", before)


def test_destiny_is_spent_once(window):
    light = overview(window.campaign).destiny.light
    typed(window, "kes astro destiny")
    typed(window, "hard")
    assert overview(window.campaign).destiny.light == light - 1


def test_actions_pools_groups_and_contests(window):
    typed(window, "light theme")
    assert window.settings.now.theme == "light"
    typed(window, "2y1g 3p = 2s1a")
    assert last(window).record.rolls[0].tally.success == 2
    typed(window, "all cool")
    assert last(window).title == "Everyone · Cool"
    bar = typed(window, "kes tolo cool = 2s, q")
    assert "not a symbol" in bar.reading.text()
    typed(window, "kes tolo cool")
    assert not bar.isVisible()
    assert [each.name for each in last(window, EntryKind.CONTEST).record.attempts] == ["Kessa Varn", "Tolo-9"]


def test_a_real_d20(d20_window):
    bar = typed(d20_window, "17 +2 = 12", enter=False)
    press(bar, Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    (roll,) = last(d20_window).record.rolls
    assert (roll.pool.target, roll.showing) == (17, [12])


def test_a_meaning_is_chosen_by_a_click(window):
    bar = typed(window, "kes pilot", enter=False)
    meanings, second = bar.choices.list, bar.choices.terms[1]
    place = meanings.visualItemRect(meanings.item(1)).center()
    QTest.mouseClick(meanings.viewport(), Qt.MouseButton.LeftButton, pos=place)
    assert window.go(TABLE).check.draft.plan.approach.skill == second.key
    assert not bar.choices.isVisible()


def test_an_opposed_d20_check_shows_no_difficulty(d20_window):
    table = d20_window.go(TABLE)

    def has_difficulty():
        return "Difficulty" in [each.accessibleName() for each in shown(table, NumberField)]

    assert has_difficulty()
    bar = typed(d20_window, "oru stealth vs imre", enter=False)
    assert bar.reading.text() == "Oru · Stealth · against Imre Sol" and not has_difficulty()
    press(bar, Qt.Key.Key_Return)
    assert reads(table.rolls).count("Stealth") == 1
    click(table, "Easy")
    assert has_difficulty()


def test_free_dice_lead_with_the_games_own(d20_window):
    table = d20_window.go(TABLE)
    click(table, "Free dice")
    names = [each.accessibleName() for each in shown(table.panels, NumberField)]
    assert names[:8] == ["d4", "d6", "d8", "d10", "d12", "d20", "d100", "Bonus"]
    typed(d20_window, "2d4+1")
    assert str(last(d20_window).record.rolls[0].pool) == "2d4+1"


def test_a_stimpack_that_nobody_carries_is_remarked_on(window):
    who = fighter(window.campaign, "Loner", kind=Kind.RIVAL, wounds=6)
    window.go(TABLE).open_health_panel(who)
    assert "none carried" in find(popover(), "Stimpack heals").text()
    click(popover(), "Stimpack heals")
    assert current_message(popover()) == "Loner carries no stimpack, so none was used up."
    assert character(window.campaign, who).wounds == 1
