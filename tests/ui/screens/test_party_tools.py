from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from rimward.queries.characters import party, scene
from rimward.queries.log import latest_roll
from rimward.queries.party import best_leaders, best_pairs
from rimward.rules.checks.modifier import BY_HAND, Change
from rimward.rules.log import EntryKind
from rimward.ui.screens.table.party_tools.rows import CandidateChip
from rimward.ui.screens.table.screen import TableScreen
from rimward.ui.shell.screens import TABLE
from tests.helpers.driving import click, menu, pick, popover, press, reads, settle, shortcut, shown


@pytest.fixture(params=["window", "d20_window"])
def either(request):
    return request.getfixturevalue(request.param)


def rolled(window):
    return latest_roll(window.campaign, EntryKind.ROLL)


def test_three_clicks_roll_a_hard_astrogation_check(window):
    pc = party(window.campaign)[1]
    click(window, f"Quick roll for {pc.name}")
    click(popover(), "Hard")
    click(popover(), "Astrogation")
    assert (rolled(window).title, rolled(window).record.against) == (f"{pc.name} · Astrogation", "Hard")
    assert QApplication.activePopupWidget() is None


def test_the_board_shows_every_skill_and_rolls_by_keys(either):
    shortcut(either, "Ctrl+T")
    board = popover()
    chips = shown(board, CandidateChip)
    assert len(chips) == len(either.context.book.skills)
    assert all(chip.visibleRegion().boundingRect() == chip.rect() for chip in chips)
    for key in (Qt.Key.Key_2, Qt.Key.Key_Right, Qt.Key.Key_P):
        press(board.focusWidget(), key)
    press(board.focusWidget(), Qt.Key.Key_Return)
    assert " · P" in rolled(either).title
    assert rolled(either).record.against.startswith("Easy")


def test_a_ranked_pair_loads_with_its_way_of_helping(window):
    shortcut(window, "Ctrl+Shift+B")
    click(window, "Who should try?")
    pick(popover(), "Skill", "mech")
    click(popover(), "Hard")
    click(next(chip for chip in shown(popover(), CandidateChip) if " with " in chip.accessibleName()))
    plan = window.go(TABLE).check.draft.plan
    assert (plan.approach.skill, plan.difficulty, plan.by_hand(Change.SETBACK)) == ("MECH", 3, 1)
    assert plan == best_pairs(window.campaign, plan)[0].check.plan


def test_a_cell_of_the_grid_loads_its_check_by_click_or_key(either):
    shortcut(either, "Ctrl+G")
    table = popover().table
    cells, draft = table.cells, either.go(TABLE).check.draft
    QTest.mouseClick(
        table.viewport(), Qt.MouseButton.LeftButton, pos=table.visualItemRect(table.item(3, 2)).center()
    )
    settle()
    assert draft.plan.approach == cells[3][2].approach
    click(either, "Party grid")
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Right, Qt.Key.Key_Return):
        press(popover().table, key)
    assert draft.plan.approach == cells[1][1].approach


def test_everyone_rolls_on_enter(either):
    shortcut(either, "Ctrl+Shift+E")
    press(popover().focusWidget(), Qt.Key.Key_Return)
    assert [each.name for each in rolled(either).record.attempts] == [
        pc.name for pc in party(either.campaign)
    ]


def test_everyone_rolls_with_real_dice(d20_window):
    click(d20_window, "Everyone roll")
    click(popover(), "Real dice")
    QTest.keyClicks(shown(popover(), QLineEdit)[0], "17")
    click(popover(), "Record")
    assert list(rolled(d20_window).record.attempts[0].roll.showing) == [17]
    assert QApplication.activePopupWidget() is None


@pytest.mark.parametrize("keys", ["Ctrl+T", "Ctrl+Shift+T", "Ctrl+Shift+E"])
@pytest.mark.parametrize("show_odds", [True, False])
def test_percentages_follow_the_setting(window, keys, show_odds):
    window.settings.change(show_odds=show_odds)
    shortcut(window, keys)
    assert ("%" in reads(popover())) == show_odds


def test_the_ranking_works_by_keys_alone(either):
    shortcut(either, "Ctrl+Shift+T")
    press(popover().focusWidget(), Qt.Key.Key_Down)
    press(popover().focusWidget(), Qt.Key.Key_Return)
    plan = either.go(TABLE).check.draft.plan
    assert plan == best_leaders(either.campaign, plan)[1].check.plan


def test_a_scene_card_rolls_without_the_modifiers_of_the_last_roll(window):
    shortcut(window, "Ctrl+B")
    shortcut(window, "Ctrl+R")
    npc = scene(window.campaign)[0]
    click(window, f"Quick roll for {npc.name}")
    click(popover(), "Vigilance")
    assert rolled(window).title == f"{npc.name} · Vigilance"
    assert BY_HAND.label not in rolled(window).record.attempts[0].sources


def test_everyone_meets_the_difficulty_where_the_opponent_would_roll(d20_window):
    draft = d20_window.go(TABLE).check.draft
    draft.change(opponent=replace(draft.plan.approach, who=scene(d20_window.campaign)[0].id))
    click(d20_window, "Everyone roll")
    click(popover(), "Roll")
    assert rolled(d20_window).record.against == "Moderate (14)"


@pytest.mark.parametrize("tool", ["Who should try?", "Party grid", "Everyone roll"])
def test_without_a_party_the_tools_say_what_to_do(show, campaign, tool):
    table = show(TableScreen, campaign)
    click(table, tool)
    assert "There are no player characters yet" in reads(table.window())


def test_what_was_set_for_everyone_does_not_slip_into_a_quick_roll(window):
    for keys in ("Ctrl+B", "Ctrl+Shift+E"):
        shortcut(window, keys)
    click(popover(), "Roll")
    assert rolled(window).record.attempts[0].sources.count(BY_HAND.label) == 1
    menu(window, "Quick roll")
    click(popover(), "Astrogation")
    assert BY_HAND.label not in rolled(window).record.attempts[0].sources


def test_each_d20_tray_of_a_group_shows_its_total(d20_window):
    click(d20_window, "Everyone roll")
    click(popover(), "Roll")
    for each in rolled(d20_window).record.attempts:
        assert f"{each.name} {each.roll.tally.total} · " in reads(d20_window.go(TABLE).rolls.stage)
