"""Whatever the built-in tables say, the editor can say too."""

import os

import pytest

from rimward.operations.characters import add_character
from rimward.queries.campaigns import rulebook
from rimward.rules.characters.character import Character
from rimward.rules.characters.item import Attachment, Item, ItemKind, Mod
from rimward.rules.characters.talent import ForcePower, Talent, Upgrade
from rimward.rules.characters.weapon import Weapon
from rimward.rules.definitions.keys import Defined, rows
from rimward.rules.mechanisms.place import Bearer
from rimward.rules.mechanisms.table import stock_rules
from rimward.rules.mechanisms.words import rule_words
from rimward.ui.parts.editors.rule_row import RuleRow
from tests.helpers.driving import click, reads, shown
from tests.helpers.editing import build, on_tab
from tests.helpers.stock_rules import RULED, gist, place_of

# Between them these use every field of a rule. With RIMWARD_EVERY_RULE set, all the rows are built.
_SAMPLE = (
    *("BOD", "GREASE", "DEDI", "DEADACC", "PARRYIMP", "INSPRHETIMP", "HERO", "POINTBL", "HARDHDIMP"),
    *("SHROUD", "SENSEDURATION", "BURN"),
)
BUILT = [each for each in RULED if each[1] in _SAMPLE or os.environ.get("RIMWARD_EVERY_RULE")]


def opened(show, campaign, table, key, rules=()):
    """A sheet with the editor open on something that has these rules, and that could have those of `key`."""
    bearer = place_of(rulebook(campaign), table, key).bearer
    power = rows(table)[key]["name"].partition(": ")[0]
    part = Attachment("Part", mods=(Mod("Blank", rules=rules),))
    owned, path = {
        Bearer.TALENT: ({"talents": (Talent("Blank", own_rules=rules),)}, ["Talents", "Edit Blank"]),
        Bearer.POWER: ({"powers": (ForcePower("Blank", own_rules=rules),)}, ["Force", "Edit Blank"]),
        Bearer.UPGRADE: (
            {"powers": (ForcePower(power, upgrades=(Upgrade("Blank", own_rules=rules),)),)},
            ["Force", "Edit Blank"],
        ),
        Bearer.MOD: (
            {"items": (Item("Gun", ItemKind.WEAPON, weapon=Weapon("GUNN"), attachments=(part,)),)},
            ["Gear", "Edit Gun", "Open Part", "Open Blank"],
        ),
    }[bearer]
    add_character(campaign, Character("Ana", **owned))
    screen = show(on_tab(path[0]), campaign)
    for name in path:
        click(screen, name)
    return screen


@pytest.mark.parametrize(("table", "key"), BUILT)
def test_a_built_in_row_is_built_by_clicks(show, campaign, table, key):
    screen, place = opened(show, campaign, table, key), place_of(rulebook(campaign), table, key)
    for rule in place.rules:
        assert gist(place, build(screen, place, rule)) == gist(place, rule)


@pytest.mark.parametrize(
    ("table", "key"),
    [(Defined.TALENTS, "GRIT"), (Defined.POWERS, "SENSEDURATION"), (Defined.QUALITIES, "BURN")],
)
def test_every_rule_of_a_table_is_shown_within_the_pane(show, campaign, table, key):
    rules = tuple(rule for kind, each in RULED if kind is table for rule in stock_rules(kind, each))
    screen, seen = opened(show, campaign, table, key, rules), []
    while True:
        for row in shown(screen, RuleRow):
            assert rule_words(row.value, rulebook(campaign)) in reads(row)
            assert row.width() <= 420 and row.childrenRect().right() < row.width()
            seen.append(row.value)
        if len(seen) == len(rules):
            break
        click(screen, "Later rules")
    assert tuple(seen) == rules
