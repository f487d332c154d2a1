import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QScrollArea, QToolTip

from rimward.queries.characters import character
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.games import GameKey
from rimward.storage.stock import stock_rulebook
from rimward.ui.kit.widgets.messages import current_message
from rimward.ui.parts.sheet.skills import in_columns
from rimward.ui.screens.characters.screen import CharactersScreen
from tests.helpers.driving import click, find, pick, popover, press, reads, settle, shown, type_into
from tests.helpers.fixtures import add


@pytest.fixture
def screen(show, make_campaign):
    campaign = make_campaign(gated=True)
    add(campaign, "Kessa", level=2, ranks={"ASTRO": 3}, INT=2, CUN=4)
    return show(CharactersScreen, campaign)


def stored(screen):
    return character(screen.campaign, screen.current)


def click_bubble(screen, skill, rank):
    bubbles = find(screen, f"{skill} bubbles")
    QTest.mouseClick(bubbles, Qt.MouseButton.LeftButton, pos=bubbles.place(rank).center().toPoint())
    settle()


def dice(screen, skill):
    return "".join(run.mark for run in find(screen, f"Roll {skill}").runs)


def test_bubbles_fill_from_the_left_and_the_pool_follows(screen):
    click_bubble(screen, "Computers", 2)
    assert dice(screen, "Computers") == "yy"
    click_bubble(screen, "Computers", 2)
    assert dice(screen, "Computers") == "yg"
    assert screen.campaign.undo_name == "Change Kessa's Computers"


def test_a_locked_bubble_says_when_it_opens_and_a_level_opens_it(screen):
    click_bubble(screen, "Astrogation", 4)
    assert (current_message(screen), stored(screen).ranks) == ("Opens at level 3.", {"ASTRO": 3})
    bubbles = find(screen, "Astrogation bubbles")
    point = bubbles.place(5).center().toPoint()
    QApplication.sendEvent(bubbles, QHelpEvent(QEvent.Type.ToolTip, point, bubbles.mapToGlobal(point)))
    assert "Opens at level 4" in QToolTip.text()
    QToolTip.hideText()
    click(screen, "Raise Level")
    click_bubble(screen, "Astrogation", 4)
    assert dice(screen, "Astrogation") == "yygg"


def test_bubbles_by_keyboard(screen, qtbot):
    bubbles = find(screen, "Astrogation bubbles")
    assert "Bubble 4 opens at level 3" in bubbles.accessibleDescription()
    press(bubbles, Qt.Key.Key_Right)
    assert current_message(screen) == "Opens at level 3."
    press(bubbles, Qt.Key.Key_Left)
    press(bubbles, Qt.Key.Key_Down)
    press(QApplication.focusWidget(), Qt.Key.Key_1)
    assert stored(screen).ranks == {"ASTRO": 2, "ATHL": 1}
    with qtbot.waitSignal(screen.context.check_wanted) as wanted:
        press(QApplication.focusWidget(), Qt.Key.Key_Return)
    assert wanted.args[0].approach.skill == "ATHL"


def test_tab_runs_through_the_sheet_in_reading_order(screen):
    find(screen, "Name", QLineEdit).setFocus()
    names = []
    for _ in range(56):
        press(QApplication.focusWidget(), Qt.Key.Key_Tab)
        names.append(QApplication.focusWidget().accessibleName())
    stops = ["Level", "Kind", "Delete", "Concept", "Species", "Skills", "Notes", "Brawn", "Roll Brawn"]
    stops += ["Wounds", "Sources of Soak", "Link Astrogation", "Astrogation bubbles", "Roll Astrogation"]
    assert [each for each in names if each in stops] == stops


def test_without_the_gate_there_is_no_level_and_ranks_reach_ten(show, campaign):
    add(campaign, "Kessa")
    screen = show(CharactersScreen, campaign)
    assert "Level" not in reads(screen)
    for rank in range(5, 11):
        click_bubble(screen, "Cool", rank)
    press(find(screen, "Cool bubbles"), Qt.Key.Key_Right)
    assert stored(screen).ranks == {"COOL": 10}
    assert find(screen, "Roll Cool").text() == "2 Proficiency 8 Ability"
    assert current_message(screen) == "Cool must be from 0 to 10, not 11."


def test_lowering_a_level_names_the_bubbles_asks_and_is_one_step(screen):
    click(screen, "Lower Level")
    assert "Astrogation: the bubble numbered 2" in reads(popover())
    click(popover(), "Cancel")
    assert stored(screen).level == 2
    type_into(screen, "Level", "1")
    click(popover(), "Lower and empty them")
    assert (stored(screen).level, stored(screen).ranks) == (1, {"ASTRO": 2})
    screen.campaign.undo()
    assert (stored(screen).level, stored(screen).ranks) == (2, {"ASTRO": 3})


@pytest.mark.parametrize(("name", "parts"), [("Astrogation", ("ASTRO",)), ("Brawn", (None, "BR"))])
def test_a_click_on_the_dice_starts_the_check(screen, qtbot, name, parts):
    with qtbot.waitSignal(screen.context.check_wanted) as wanted:
        click(screen, f"Roll {name}")
    assert wanted.args == [CheckPlan(Approach(screen.current, *parts), 2)]


def test_characteristics_and_links_change_the_pool(screen):
    click(screen, "Raise Intellect")
    assert dice(screen, "Astrogation") == "yyy"
    type_into(screen, "Intellect", "11")
    assert current_message(screen) == "Intellect must be from 0 to 10, not 11."
    pick(screen, "Link Astrogation", "cun")
    assert dice(screen, "Astrogation") == "yyyg"


def test_the_d20_sheet_shows_bonuses_and_counts_picks(show, make_campaign):
    campaign = make_campaign(GameKey.D20)
    add(campaign, "Imre", ranks={"NAV": 1}, INT=4)
    screen = show(CharactersScreen, campaign)
    assert find(screen, "Roll Navigation").text() == "d20+5"
    assert "1 expertise pick left" in reads(screen)
    click_bubble(screen, "Hacking", 1)
    assert "No expertise picks left" in reads(screen)
    click_bubble(screen, "Medicine", 1)
    assert "1 expertise pick over" in reads(screen)
    type_into(screen, "Intelligence", "-3")
    assert find(screen, "Roll Navigation").text() == "d20−2"


def test_all_narrative_skills_fit_without_scrolling(screen):
    (area,) = shown(screen, QScrollArea)
    assert area.verticalScrollBar().maximum() == 0


def test_columns_lose_no_skill_and_break_between_groups():
    skills = stock_rulebook(GameKey.NARRATIVE).skills
    assert [len(each) for each in in_columns(skills, 3)] == [11, 11, 13]
    for count in range(1, len(skills)):
        assert tuple(skill for each in in_columns(skills[:count], 3) for skill in each) == skills[:count]
