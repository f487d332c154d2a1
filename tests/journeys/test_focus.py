import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit

from rimward.operations.characters import set_in_scene
from rimward.rules.characters.character import Kind
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import Repeater, boxed, column, row
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.screens.encounter.token import TokenChip
from rimward.ui.shell.screens import CHARACTERS, ENCOUNTER, SCREENS, TABLE
from tests.helpers.driving import click, find, open_sheet, pick_combatant, popover, press, settle, shortcut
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
    next(each for each in hit.findChildren(TokenChip) if each.token.name == "Boss").setFocus()
    strike(hit)
    assert after() == "Apply"
    click(hit, "Next attack")
    assert find(hit, "Hit to apply").isVisible()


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


def place_of(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def tab_through(area):
    """Each control that Tab reaches from the area itself, until it leaves."""
    area.setFocus()
    reached = []
    while area.window().focusNextChild():
        now = area.window().focusWidget()
        if now in reached or not area.isAncestorOf(now):
            break
        reached.append(now)
        yield now


def faults_of_tab(area):
    """Where Tab goes back to the left, or out of view, or to a kind of control that does not show it."""
    faults, before, kinds = [], None, set()
    for now in tab_through(area):
        name = now.accessibleName() or type(now).__name__
        if before and not before.isAncestorOf(now):
            here, there = place_of(now), place_of(before)
            if here.top() < there.bottom() - 4 and here.right() < there.left():
                faults.append(f"back to {name}")
        if now.visibleRegion().isEmpty():
            faults.append(f"{name} is out of view")
        if type(now) not in kinds and not isinstance(now, QLineEdit | QPlainTextEdit):
            kinds.add(type(now))
            focused = area.window().grab(place_of(now)).toImage()
            now.clearFocus()
            if area.window().grab(place_of(now)).toImage() == focused:
                faults.append(f"{name} does not show the focus")
            now.setFocus()
        before = now
    assert before, "Tab reached nothing"
    return faults


@pytest.mark.parametrize("screen", SCREENS, ids=lambda screen: screen.title)
@pytest.mark.opens_blank
def test_tab_follows_the_layout_and_shows(window, screen):
    view = window.go(screen)
    settle()
    assert faults_of_tab(view) == []


def test_tab_follows_the_layout_of_a_fight(hit):
    assert faults_of_tab(hit.go(ENCOUNTER)) == []


@pytest.mark.opens_blank
def test_tab_follows_the_layout_of_each_tab_of_a_sheet(window):
    for tab in ("Talents", "Gear", "Shop", "Injuries", "Story", "Advancement"):
        open_sheet(window, "Kessa", tab)
        assert (tab, faults_of_tab(window.go(CHARACTERS))) == (tab, [])


def test_tab_goes_down_the_columns_of_skills(window):
    open_sheet(window, "Kessa", "Skills")
    find(window, "Roll Astrogation").setFocus()
    assert after(TAB) == "Career skill Athletics"


def test_the_first_tab_after_a_switch_goes_into_the_new_screen(window):
    for screen in (*SCREENS[1:], TABLE):
        view = window.go(screen)
        settle()
        after(TAB)
        assert view.isAncestorOf(window.focusWidget())
        assert not window.focusWidget().visibleRegion().isEmpty()


def test_controls_that_are_made_late_take_their_places(window):
    late, opened = row(), Popover(find(window, "Roll"))
    chips = Repeater(late, lambda at: Chip(f"Late {at}"))
    opened.open(column(Chip("First"), boxed(late), Chip("Last")))
    chips.pair(range(2))
    with_focus = []
    for key in (TAB, TAB, TAB, TAB, Qt.Key.Key_Backtab):
        press(popover().focusWidget(), key)
        with_focus.append(opened.focusWidget().text())
    assert with_focus == ["Late 0", "Late 1", "Last", "First", "Last"]


def test_tab_passes_over_what_a_players_dice_cover(player):
    covered = find(player, "Roll Presence")
    assert covered in list(tab_through(player.player))
    player.player.toggle_dice()
    settle()
    reached = list(tab_through(player.player))
    assert covered not in reached
    assert find(player, "Roll Brawn") in reached


def test_a_button_that_is_given_the_focus_shows_it_before_any_tab(window):
    roll = find(window, "Roll")
    without = roll.grab().toImage()
    roll.setFocus()
    assert roll.grab().toImage() != without
