import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from rimward.operations.characters import set_in_scene
from rimward.rules.characters.character import Kind
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.shell.screens import ENCOUNTER
from tests.helpers.driving import click, find, pick_combatant, press, shortcut
from tests.helpers.fighting import fighter, weapon

TAB, ENTER = Qt.Key.Key_Tab, Qt.Key.Key_Return


def after(*keys):
    """The name of what has the focus after these keys."""
    for key in keys:
        press(QApplication.focusWidget(), key)
    assert QApplication.focusWidget().isVisible()
    return QApplication.focusWidget().accessibleName()


@pytest.fixture
def hit(campaign, open_window):
    """Ana has hit in the first of two PC slots, with enough Advantage for a critical injury."""
    fighter(campaign, "Ana", weapon())
    fighter(campaign, "Bo", weapon())
    fighter(campaign, "Cy", weapon())
    set_in_scene(campaign, fighter(campaign, "Boss", kind=Kind.NEMESIS), True)
    campaign.close()
    window = open_window(campaign.path)
    shortcut(window, "Ctrl+E")
    window.campaign.random.load("gggggg", "ss ss ss ss ss ss")
    shortcut(window, "Ctrl+R")
    after("1")
    strike(window)
    return window


def strike(window):
    window.campaign.random.load("gggp", "ss aa aa -")
    shortcut(window, "Ctrl+R")


def test_tab_leads_from_a_hit_to_its_critical_injury(hit):
    assert after() == "Apply"
    assert after(ENTER, TAB).startswith("Critical injury")


def test_the_focus_stays_in_the_attack_as_its_offer_goes_and_comes_back(hit):
    assert after(ENTER, ENTER) == "Roll"
    find(hit, "Last hit").setFocus()
    assert after(ENTER) == "Next attack"


def test_the_next_turns_hit_has_the_focus_too(hit):
    after(ENTER, "n", "1")
    strike(hit)
    assert after() == "Apply"


def test_tab_leads_from_adding_a_combatant_to_their_row(window):
    screen = window.go(ENCOUNTER)
    click(screen, "New encounter")
    pick_combatant(screen, "Add a combatant", "dock")
    find(screen, "Add a combatant").setFocus()
    assert after(TAB) == "Minions"


@pytest.mark.parametrize(("values", "current"), [([], -1), (["One"], 0), (["One"], -1)])
def test_a_list_shows_that_tab_has_reached_it(show, campaign, values, current):
    listing = show(lambda _: RunList("Things", lambda each: [each]), campaign)
    listing.set_values(values, current)
    listing.window().setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
    listing.clearFocus()
    without = listing.viewport().grab().toImage()
    listing.setFocus()
    listing.set_values(values, current)
    assert listing.viewport().grab().toImage() != without
