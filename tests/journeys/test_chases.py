import pytest
from PySide6.QtWidgets import QLineEdit

from rimward.queries.chases import chase
from rimward.queries.log import latest
from rimward.ui.shell.screens import CONTEST
from tests.helpers.driving import click, find, menu, pick, popover, reads, shortcut, shown, type_into

pytestmark = pytest.mark.opens_blank


def real_round(window, pursuer, quarry):
    shortcut(window, "Ctrl+Shift+R")
    first, second = (each.accessibleName() for each in shown(popover(), QLineEdit))
    type_into(popover(), first, pursuer, enter=False)
    type_into(popover(), second, quarry)
    return latest(window.campaign, 1)[0].text


def test_a_chase_on_foot_is_rolled_undone_and_resumed(window, open_window):
    shortcut(window, "Ctrl+Shift+C")
    pick(window, "Pursuer", "Harrow")
    pick(window, "Quarry", "Kessa")
    click(window, "Long")
    assert (
        real_round(window, "2s", "2s") == "Neither gained: Harrow Tace stayed at long range from Kessa Varn."
    )
    assert real_round(window, "2s", "1s") == "Harrow Tace closed the gap by 1 band, to medium range."
    assert real_round(window, "1s", "3s") == "Kessa Varn opened the gap by 1 band, to long range."
    shortcut(window, "Ctrl+Z")
    assert find(window, "Medium").isChecked()

    path = window.campaign.path
    window.close()
    window = open_window(path)
    assert "Round 3." in reads(window.go(CONTEST))
    click(window, "Raise Pursuer's speed")
    assert real_round(window, "1s", "1f") == "Harrow Tace closed in on Kessa Varn, and the chase is over."
    click(window, "Roll the round")
    assert "This chase is over." in reads(window)
    click(window, "New chase")
    assert (chase(window.campaign).gap, chase(window.campaign).rounds) == (2, ())


def test_each_vehicle_has_its_own_terrain_and_speed(window):
    menu(window, "Chase")
    pick(window, "Pursuer", "Harrow")
    pick(window, "Quarry", "Kessa")
    click(window, "In vehicles")
    click(window, "Terrain")
    sides = window.go(CONTEST).chase.sides

    def pools():
        return [str(side.card.draft.check.pools[0].pool).lstrip("yg") for side in sides]

    assert pools() == ["bbrrpp", "bbbrrpppp"]
    click(window, "Lower Quarry's speed")
    click(sides[0], "Modify")
    click(popover(), "Raise Setback")
    popover().close()
    assert pools() == ["bbrrppk", "bbbrrppp"]
    assert real_round(window, "1f", "1s") == "Kessa Varn opened the gap by 2 bands, to extreme range."
    assert real_round(window, "1f", "1s") == "Kessa Varn got away from Harrow Tace, and the chase is over."


def test_nobody_helps_both_sides(window):
    menu(window, "Chase")
    pick(window, "Quarry", "Kessa")
    pursuer = window.go(CONTEST).chase.sides[0]
    pick(pursuer, "Add a helper", "Kessa")
    assert "only one side of a chase" in reads(window)
    assert pursuer.card.draft.plan.helpers == ()


def test_a_changed_die_moves_the_gap(window):
    menu(window, "Chase")
    real_round(window, "2s", "1s")
    assert find(window, "Short").isChecked()
    pick(window.go(CONTEST).chase, "Change a die", latest(window.campaign, 1)[0].record.attempts[1].name)
    click(popover(), "Enter the whole roll again")
    type_into(popover(), "What came up", "3s")
    assert find(window, "Long").isChecked()
