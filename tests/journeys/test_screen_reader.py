"""The window as a screen reader finds it."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleActionInterface, QAccessibleAnnouncementEvent

from rimward.operations.log import add_note
from rimward.rules.characters.bubbles import Ranks
from rimward.ui.kit.tray.tray import Tray
from rimward.ui.kit.widgets import access
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.messages import current_message
from rimward.ui.kit.widgets.meter import Meter
from rimward.ui.kit.widgets.runs import quiet
from rimward.ui.parts.bubbles import Bubbles
from rimward.ui.parts.track import LaneView, Track
from rimward.ui.parts.trees.grid import CellButton, TreeGrid
from rimward.ui.shell.screens import CONTEST, RACE, TABLE
from tests.helpers.driving import click, find, open_sheet, popover, press, settle, shown, type_into

Role, Text = QAccessible.Role, QAccessible.Text
ask = QAccessible.queryAccessibleInterface


def told(widget):
    return ask(widget).role(), ask(widget).text(Text.Name), ask(widget).text(Text.Value)


def press_action(widget):
    ask(widget).actionInterface().doAction(QAccessibleActionInterface.pressAction())
    settle()


@pytest.fixture
def heard(monkeypatch):
    """What is announced. Qt has no screen reader off screen, so this one stands at its door."""
    messages = []

    class Listening(QAccessible):
        @staticmethod
        def isActive():
            return True

        @staticmethod
        def updateAccessibility(event):
            if isinstance(event, QAccessibleAnnouncementEvent):
                messages.append(event.message())

    monkeypatch.setattr(access, "QAccessible", Listening)
    return messages


def test_bubbles_are_a_slider_that_asks_for_a_change(qtbot, settings):
    asked = []
    qtbot.addWidget(bubbles := Bubbles("Cool", 15, asked.append))
    bubbles.set_value(Ranks(1, 2, (1, 1, 5, 9), gated=True))
    value = ask(bubbles).valueInterface()
    assert (*told(bubbles)[:2], value.currentValue()) == (Role.Slider, "Cool bubbles", 1)
    assert (value.minimumValue(), value.maximumValue()) == (0, 4)
    value.setCurrentValue(2)
    value.setCurrentValue(3)
    assert (asked, value.currentValue(), current_message(bubbles)) == ([2], 1, "Opens at level 5.")


@pytest.mark.parametrize(("value", "limit"), [(0, 12), (3, 12), (14, 12), (-2, 12), (0, 0)])
def test_a_meter_has_its_value_even_past_its_ends(qtbot, settings, value, limit):
    qtbot.addWidget(meter := Meter("bad", "Wounds"))
    meter.set_value(value, limit)
    assert told(meter) == (Role.ProgressBar, "Wounds", str(value))
    assert ask(meter).text(Text.Description) == f"{value} of {limit}"


def test_every_meter_on_a_sheet_has_a_name(window):
    open_sheet(window, "Kessa")
    assert [told(each)[1] for each in shown(window, Meter)] == ["Wounds meter", "Strain meter"]


def test_a_line_is_text_with_its_dice_in_words(qtbot, settings):
    qtbot.addWidget(line := Line(quiet("Remove [SE] from checks")))
    assert told(line)[:2] == (Role.StaticText, "Remove Setback from checks")


def test_a_result_is_kept_back_until_the_dice_land(window, heard):
    window.settings.change(animate=True)
    window.campaign.random.load("gr", "ss d")
    type_into(window, "Command bar", "gr")
    (tray,) = shown(window.go(TABLE), Tray)
    assert (told(tray), heard) == ((Role.Graphic, "Dice tray", "Rolling"), [])
    tray.skip()
    assert told(tray)[2] == "Ability: 2 Success; Challenge: 1 Despair"
    assert len(heard) == 1
    assert heard[0].endswith("Success. 1 Success, 1 Despair.")
    add_note(window.campaign, "Not a result")
    assert len(heard) == 1


def test_a_d20_is_announced_with_its_total(d20_window, heard):
    type_into(d20_window, "Command bar", "d20+3")
    assert f"{d20_window.go(TABLE).rolls.headline.text()}." in heard[0]


def test_a_contest_is_announced_with_everybody_in_it(window, heard):
    click(window.go(CONTEST), "Roll all")
    (words,) = heard
    assert all(f"{name}: " in words for name in ("Brakka", "Kessa Varn"))


def test_a_refusal_is_announced(window, heard):
    window.go(RACE).setFocus()
    press(window, Qt.Key.Key_R, Qt.KeyboardModifier.ControlModifier)
    assert heard == [current_message(window)] != [""]


def test_the_track_lists_its_lanes_with_their_scores(window):
    click(window.go(RACE), "Start the race")
    (track,) = shown(window, Track)
    lane = shown(track, LaneView)[0]
    role, name, value = told(lane)
    assert (told(track)[:2], ask(track).childCount()) == ((Role.List, "Track"), 6)
    assert (role, name) == (Role.ListItem, f"Lane of {lane.lane.name}")
    assert f"Score {lane.lane.score}" in value
    press_action(lane)
    assert popover()


def test_a_tree_tells_of_each_cell_and_its_links(window):
    open_sheet(window, "Kessa", "Talents")
    click(next(each for each in shown(window, Chip) if each.accessibleName().startswith("Tree of")))
    (grid,) = shown(window, TreeGrid)
    cells = shown(grid, CellButton)
    owned = sum(each.look.state.is_had for each in cells)
    assert told(grid)[0] == Role.Tree
    assert told(grid)[2].endswith(f"{owned} of {len(cells)} owned")
    role, name, value = told(cells[-1])
    assert (role, name) == (Role.TreeItem, f"{cells[-1].look.name}, row 5, column 4")
    assert value.startswith("closed, 25 XP, linked ")
    press_action(cells[-1])
    assert cells[-1].look.is_chosen


def test_toggling_a_chip_does_what_a_click_does(window):
    tab = find(window, "Contest")
    ask(tab).actionInterface().doAction(QAccessibleActionInterface.toggleAction())
    assert shown(window, Tray)
    assert tab.isChecked()
    assert not find(window, "Table").isChecked()
