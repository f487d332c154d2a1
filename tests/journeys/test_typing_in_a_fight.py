import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from rimward.operations.encounters import add_copy, add_encounter
from rimward.operations.fights import roll_initiative, start_encounter
from rimward.queries.characters import character, party
from rimward.queries.log import latest
from rimward.rules.characters.character import Kind
from rimward.ui.kit.widgets.messages import current_message
from rimward.ui.shell.screens import ENCOUNTER, TABLE
from tests.helpers.driving import click, popover, press, reads, shortcut, type_into
from tests.helpers.fighting import fighter

pytestmark = pytest.mark.opens_blank


@pytest.fixture
def thugs(window):
    """The ids of the original and of its two copies, which are in the fight on view."""
    campaign = window.campaign
    original, fight = fighter(campaign, "Thug", kind=Kind.RIVAL), add_encounter(campaign, "Alley").id
    copies = [add_copy(campaign, fight, original) for _ in range(2)]
    start_encounter(campaign, fight)
    roll_initiative(campaign)
    window.go(ENCOUNTER)
    return original, *copies


def typed(window, line, *, enter=True):
    shortcut(window, "Ctrl+K")
    return type_into(popover(), "Command bar", line, enter=enter)


def wounds(window, ids):
    return [character(window.campaign, each).wounds for each in ids]


def test_damage_is_previewed_dealt_through_soak_and_undone_without_leaving(window, thugs):
    screen = window.go(ENCOUNTER)
    bar = typed(window, "thug 2 7 damage", enter=False)
    assert bar.reading.text() == "Thug 2 · 7 damage − soak 3 → 4 wounds"
    assert wounds(window, thugs) == [0, 0, 0]
    press(bar, Qt.Key.Key_Return)
    assert wounds(window, thugs) == [0, 0, 4]
    assert screen.isVisible() and not QApplication.activePopupWidget()
    assert "4 wounds" in current_message(window)
    shortcut(window, "Ctrl+Z")
    assert wounds(window, thugs) == [0, 0, 0]


def test_an_adversarys_name_offers_its_copies_and_never_the_original(window, thugs):
    bar = typed(window, "thug 7 damage")
    assert [each.name for each in bar.choices.terms] == ["Thug 1", "Thug 2"]
    assert popover().rect().contains(bar.choices.geometry())
    press(bar, Qt.Key.Key_Tab)
    press(bar, Qt.Key.Key_Return)
    assert wounds(window, thugs) == [0, 4, 0]


def test_a_condition_comes_and_goes(window, thugs):
    typed(window, "thug 1 disoriented 2 rounds")
    assert [(each.name, each.rounds) for each in character(window.campaign, thugs[1]).effects] == [
        ("Disoriented", 2)
    ]
    typed(window, "thug 1 not disoriented")
    assert character(window.campaign, thugs[1]).effects == ()
    bar = typed(window, "thug 1 not prone")
    assert bar.reading.text() == "Thug 1 is not Prone."
    press(bar, Qt.Key.Key_Escape)
    assert not QApplication.activePopupWidget()


def test_checks_and_attacks_roll_in_the_fight(window, thugs):
    screen = window.go(ENCOUNTER)
    bar = typed(window, "kes cool hard", enter=False)
    assert "to succeed" in reads(popover())
    press(bar, Qt.Key.Key_Return)
    assert screen.isVisible() and "Kessa Varn · Cool · Hard" in reads(screen)
    typed(window, "kes attack thug 2 = 2s")
    click(screen, "Apply")
    assert [each > 0 for each in wounds(window, thugs)] == [False, False, True]


def test_shift_enter_asks_for_the_check_to_be_set_up(window, thugs, qtbot):
    before, bar = latest(window.campaign, 1), typed(window, "thug 1 cool hard", enter=False)
    with qtbot.waitSignal(window.context.check_wanted) as wanted:
        press(bar, Qt.Key.Key_Return, Qt.KeyboardModifier.ShiftModifier)
    assert (wanted.args[0].approach.who, wanted.args[0].difficulty) == (thugs[1], 3)
    assert latest(window.campaign, 1) == before


def test_a_menu_action_closes_the_bar_and_runs(window, thugs):
    typed(window, "thug 1 3 wounds")
    typed(window, "undo")
    assert wounds(window, thugs) == [0, 0, 0]


def test_without_a_fight_the_key_goes_to_the_table(window):
    table = window.go(TABLE)
    window.go(ENCOUNTER)
    shortcut(window, "Ctrl+K")
    assert table.bar.hasFocus()


def test_on_the_table_the_party_rests_in_one_step_and_the_check_stays(window):
    before, plan = party(window.campaign), window.go(TABLE).check.draft.plan
    type_into(window, "Command bar", "tolo 2 strain")
    type_into(window, "Command bar", "party rests")
    assert {each.strain for each in party(window.campaign)} == {0}
    assert window.go(TABLE).check.draft.plan == plan
    for _ in range(2):
        shortcut(window, "Ctrl+Z")
    assert party(window.campaign) == before
