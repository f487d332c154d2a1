from dataclasses import replace

from rimward.operations.vehicles import add_vehicle
from rimward.queries.vehicles import vehicle
from rimward.rules.characters import totals
from rimward.rules.characters.character import Kind
from rimward.rules.characters.item import Item, ItemKind, Repair, armour_rules
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.weapon import Quality, Weapon
from rimward.rules.mechanisms.rule import raises
from rimward.rules.vehicles.vehicle import Mount, Vehicle
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.messages import current_message
from rimward.ui.screens.vehicles.screen import VehiclesScreen
from tests.helpers.driving import click, find, pick, popover, reads, shown, type_into
from tests.helpers.editing import sheet_of
from tests.helpers.printable import CARBINE, KNIGHT


def test_an_attachment_and_its_mod_change_the_figures_that_are_shown_and_not_those_stored(show, campaign):
    screen, ana = sheet_of(show, campaign, "Gear", items=(replace(CARBINE, hard_points=1),))
    click(screen, "Edit Carbine")
    click(screen, "Add an attachment")
    type_into(screen, "Its name", "Long barrel")
    click(screen, "Raise Takes hard points")
    pick(screen, "Add a rule", "weapon's damage")
    click(screen, "Add a mod")
    pick(screen, "Add a rule", "quality")
    type_into(popover(), "Type to search", "pierce")
    click(screen, "Raise Times installed")
    click(screen, "Back to Long barrel")
    click(screen, "Back to Carbine")
    assert "Damage 10 · Critical 3 · Medium · Pierce 4 · With Long barrel" in reads(screen)
    assert "2 of 1 hard point used, 1 too many." in reads(screen)
    click(screen, "Equip Carbine")
    assert ana().items[0].weapon == CARBINE.weapon

    click(screen, "Open Long barrel")
    click(screen, "Remove")
    assert "Damage 9" in reads(screen) and "0 of 1 hard point used, 1 free." in reads(screen)


def test_a_stat_block_shows_a_fitted_weapon_and_its_qualities_texts(show, campaign):
    screen, _ = sheet_of(show, campaign, "Stat block", kind=Kind.RIVAL, items=KNIGHT.items)
    (line,) = (each for each in shown(screen, Line) if "With Long barrel" in each.text())
    assert all(each in line.text() for each in ("Damage 10", "2 shots left, 1 reload", "Minor damage"))
    assert "Pierce 2: Ignores that much soak." in line.accessibleDescription()


def test_superior_changes_armour_only_as_it_is_gained_or_lost(show, campaign):
    coat = Item("Coat", ItemKind.ARMOUR, encumbrance=3, rules=armour_rules(1))
    screen, ana = sheet_of(show, campaign, "Gear", items=(coat,))
    click(screen, "Edit Coat")
    seen = []
    for typed in ("Superior", "Superior, Cortosis", "Cortosis"):
        type_into(screen, "Qualities", typed)
        seen.append((totals.stat(ana(), Stat.SOAK).value, ana().items[0].encumbrance))
    assert seen == [(4, 2), (4, 2), (3, 3)]
    click(screen, "About Cortosis")
    assert "ignores Pierce" in current_message(screen)


def test_superior_adds_to_a_vehicles_weapon(show, campaign):
    ship = add_vehicle(campaign, Vehicle("Kite", mounts=(Mount("Cannon", Weapon("GUNN", 5)),)))
    screen = show(VehiclesScreen, campaign)
    click(screen, "Edit Cannon")
    type_into(popover(), "Qualities", "Superior")
    assert vehicle(campaign, ship.id).mounts[0].weapon.damage == 6


def test_ammunition_is_counted_and_reloaded_and_damage_is_marked(show, campaign):
    screen, ana = sheet_of(show, campaign, "Gear", items=(CARBINE,))
    click(screen, "Edit Carbine")
    type_into(screen, "Qualities", "Limited Ammo 2")
    click(screen, "Count reloads")
    type_into(screen, "Shots left", "0")
    assert "0 shots left, 1 reload" in reads(screen)
    click(screen, "Reload Carbine")
    click(screen, "Lower Shots left")
    click(screen, "Reload Carbine")
    assert "no reload left" in current_message(screen)
    pick(screen, "State of repair", "minor")
    assert (ana().items[0].shots_left, ana().items[0].repair) == (1, Repair.MINOR)
    assert "Setback" in find(screen, "Attack with").text()


def test_gear_with_a_quality_can_be_put_away(show, campaign):
    items = (Item("Shield", qualities=(Quality("Defensive", 1),)), Item("Rope"))
    screen, ana = sheet_of(show, campaign, "Gear", items=items)
    assert totals.stat(ana(), Stat.MELEE_DEFENCE).value == 1
    click(screen, "Equip")
    assert totals.stat(ana(), Stat.MELEE_DEFENCE).value == 0


def test_a_defence_explains_what_it_leaves_out(show, campaign):
    items = (
        Item("Coat", ItemKind.ARMOUR, rules=armour_rules(melee=1)),
        Item("Field", rules=armour_rules(melee=2)),
        Item("Staff", rules=(raises(Stat.MELEE_DEFENCE, 3),)),
    )
    screen, _ = sheet_of(show, campaign, "Gear", items=items)
    click(screen, "Sources of Melee defence")
    expected = (
        "Field +2\nStaff +3",
        "only the best counts",
        "Not counted: Coat.",
        "The sum of 5 stops at 4.",
    )
    assert [each for each in expected if each not in reads(popover())] == []
