from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from rimward.queries.campaigns import overview
from rimward.queries.log import latest_roll
from rimward.rules.log import EntryKind
from rimward.ui.shell.screens import CHARACTERS, TABLE
from tests.helpers.driving import press, shortcut, type_into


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
