from dataclasses import replace

import pytest
from PySide6.QtWidgets import QWidget

from rimward.operations.characters import edit_character
from rimward.rules.characters.character import ObligationOrDuty
from rimward.rules.characters.effect import Effect
from rimward.rules.characters.item import Attachment, Item
from rimward.rules.characters.talent import ForcePower, Talent
from tests.helpers.driving import click, open_sheet, reads, type_into

pytestmark = pytest.mark.opens_blank


def fill(window, sheet, field, make, count):
    entries = tuple(make(f"Thing {n}") for n in range(count))
    edit_character(window.campaign, sheet().id, field, lambda old: replace(old, trees=(), **{field: entries}))


@pytest.mark.parametrize(
    ("tab", "field", "make"),
    [
        ("Gear", "items", Item),
        ("Talents", "talents", Talent),
        ("Injuries", "effects", Effect),
        ("Force", "powers", ForcePower),
        ("Story", "obligations", ObligationOrDuty),
    ],
)
def test_a_longer_list_takes_no_more_widgets(window, tab, field, make):
    kessa, widgets = open_sheet(window, "Kessa", tab), []
    for count in (50, 500):
        fill(window, kessa, field, make, count)
        assert f"1–40 of {count}" in reads(window)
        widgets.append(len(window.findChildren(QWidget)))
    assert widgets[0] == widgets[1]


def test_any_item_of_a_long_list_is_reached_by_page_or_by_name_and_a_new_one_is_shown(window):
    kessa = open_sheet(window, "Kessa", "Gear")
    fill(window, kessa, "items", Item, 100)
    click(window, "Later entries")
    click(window, "Edit Thing 41")
    type_into(window, "Find in this list", "thing 97")
    assert "Thing 96" not in reads(window)
    click(window, "Edit Thing 97")
    type_into(window, "Count", "7")
    assert kessa().items[97].count == 7
    click(window, "+ Gear")
    assert "81–101 of 101" in reads(window)


def test_an_obligation_on_a_later_page_is_the_one_removed(window):
    kessa = open_sheet(window, "Kessa", "Story")
    fill(window, kessa, "obligations", ObligationOrDuty, 41)
    click(window, "Later entries of Obligation")
    click(window, "Remove this Obligation")
    assert [each.name for each in kessa().obligations] == [f"Thing {n}" for n in range(40)]


def test_a_long_list_of_attachments_has_pages(window):
    kessa = open_sheet(window, "Kessa", "Gear")
    parts = tuple(Attachment(f"Part {n}") for n in range(90))
    fill(window, kessa, "items", lambda name: Item(name, attachments=parts), 1)
    click(window, "Edit Thing 0")
    click(window, "Later attachments")
    click(window, "Open Part 41")
    click(window, "Remove")
    assert kessa().items[0].attachments == parts[:41] + parts[42:]
