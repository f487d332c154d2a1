from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from rimward.operations.characters import delete_character, edit_character
from rimward.operations.encounter_ships import add_ship
from rimward.operations.encounters import add_copy, add_encounter
from rimward.operations.fights import end_encounter, start_encounter
from rimward.operations.vehicles import edit_vehicle
from rimward.queries.characters import everyone, party
from rimward.queries.encounters import acting
from rimward.queries.log import latest
from rimward.queries.vehicles import vehicles, vehicles_in_play
from rimward.rules.characters.weapon import QualityKey
from rimward.rules.rolling.dice import Die
from rimward.rules.vehicles.crew import crew
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.shell.screens import CHARACTERS, CONTEST, ENCOUNTER, TABLE, VEHICLES
from tests.helpers.driving import (
    click,
    click_row,
    find,
    menu,
    pick,
    popover,
    press,
    reads,
    shortcut,
    shown,
    type_into,
)
from tests.helpers.fighting import fight_of

pytestmark = pytest.mark.opens_blank


def ship(window, name):
    return next(each for each in vehicles_in_play(window.campaign) if each.name == name)


def person(window, name):
    return next(each.id for each in everyone(window.campaign) if each.name.startswith(name))


def sheet(window, name):
    screen = window.go(VEHICLES)
    reads(screen)
    click_row(screen.list, name)
    return screen


def pool(draft):
    return str(draft.check.pools[0].pool)


def last_roll(window):
    return next(each.record for each in latest(window.campaign, 9) if each.record)


def enter(window, root, symbols):
    click(root, "Real dice")
    field = popover().focusWidget()
    type_into(popover(), field.accessibleName(), symbols)


def test_a_vehicle_is_made_armed_crewed_and_deleted(window):
    menu(window, "New vehicle")
    screen = window.go(VEHICLES)
    type_into(screen, "Name", "<b>Skiff")
    # A click on a number readies it to be typed over.
    click(silhouette := find(screen, "Silhouette", QLineEdit))
    QTest.keyClicks(silhouette, "5\r")
    click(screen, "Raise Port defence")
    type_into(screen, "Present speed", "9")
    assert "from 0 to 3" in reads(window)
    click(screen, "+ Weapon")
    type_into(popover(), "Qualities", "Linked 2")
    click(popover(), "Done")
    click(screen, "Fire Laser cannon")
    assert "Choose a gunner or a pilot first." in reads(window)
    pick(screen, "Gunner of Laser cannon", "Ysel")
    made = ship(window, "<b>Skiff")
    assert (made.defence["port"], made.mounts[0].weapon.rating(QualityKey.LINKED)) == (1, 2)
    assert (made.silhouette, made.mounts[0].gunner) == (5, person(window, "Ysel"))
    click(screen, "Duplicate")
    assert ship(window, "<b>Skiff 2").mounts[0].gunner is None
    click(screen, "Delete")
    shortcut(window, "Ctrl+Z")
    assert screen.sheet.vehicle.name == "<b>Skiff 2"
    type_into(screen, "Search", "freighter")
    assert [each.name for each in screen.list.values] == [screen.sheet.vehicle.name] == ["Second Notice"]


def test_critical_hits_are_picked_rolled_and_repaired(window, dice):
    screen = sheet(window, "A-wing")
    pick(screen, "Pick a critical hit", "Engine Damaged")
    assert "TOP SPEED now 5" in reads(screen)
    dice.waiting.append(0)
    click(screen, "Roll a critical hit")
    assert [each.text[:27] for each in latest(window.campaign, 2)] == [
        "1 strain",
        "Rolled 1 + 10 = 11. Jostled",
    ]
    click(screen, "Repair Engine Damaged")
    assert [each.total for each in ship(window, "A-wing").criticals] == [11]


def test_a_deleted_pilot_leaves_an_empty_seat(window):
    screen = sheet(window, "Second Notice")
    for name in ("Tolo", "Brakka"):
        delete_character(window.campaign, person(window, name))
    click(screen, "Pilot")
    assert "Choose a pilot first." in reads(window)
    shortcut(window, "Ctrl+Z")
    shortcut(window, "Ctrl+Z")
    assert find(screen, "Piloted by").text().startswith("Tolo-9")


def by_the_vehicle(window):
    click(sheet(window, "A-wing"), "Pilot")
    shortcut(window, "Ctrl+R")


def by_the_table(window):
    table = window.go(TABLE)
    click(table.party, "Kessa")
    pick(table, "Skill", "Piloting (Space)")
    shortcut(window, "Ctrl+R")


def by_the_command_bar(window):
    shortcut(window, "Ctrl+K")
    type_into(window, window.go(TABLE).bar.focusWidget().accessibleName(), "kessa piloting space terrain")
    assert last_roll(window).against == "Terrain"


def by_the_sheet(window):
    window.context.sheet_wanted.emit(person(window, "Kessa"))
    click(window.go(CHARACTERS), "Roll Piloting (Space)")
    shortcut(window, "Ctrl+R")


def by_quick_roll(window):
    click(window.go(TABLE).party, "Kessa")
    menu(window, "Quick roll")
    click(popover(), "Terrain")
    click(popover(), "Piloting (Space)")
    assert last_roll(window).against == "Terrain"


def by_a_contest(window):
    pick(window.go(CONTEST), "Skill for all", "Piloting (Space)")
    shortcut(window, "Ctrl+R")


def by_a_chase(window):
    menu(window, "Chase")
    pick(window, "Quarry", "Kessa")
    click(window, "New chase")
    click(window, "In vehicles")
    shortcut(window, "Ctrl+R")


def by_an_encounter(window):
    menu(window, "Start a fight")
    pick(window, "Add a latecomer", "a-wing")
    click(window, "Roll initiative")
    pick(window, "More for Kessa", "Act out of turn")
    click(window, "Pilot or other check")
    shortcut(window, "Ctrl+R")


@pytest.mark.parametrize(
    "route",
    [
        by_the_vehicle,
        by_the_table,
        by_the_command_bar,
        by_the_sheet,
        by_quick_roll,
        by_a_contest,
        by_a_chase,
        by_an_encounter,
    ],
)
def test_handling_joins_the_pool_by_every_route(window, route):
    # Skilled Jockey would take the Setback away again.
    kessa = person(window, "Kessa")
    edit_character(window.campaign, kessa, "talents", lambda old: replace(old, talents=(), trees=()))
    for handling, expected in (("2", (2, 0)), ("-1", (0, 1))):
        type_into(sheet(window, "A-wing"), "Handling", handling)
        if route is by_an_encounter and handling == "-1":
            end_encounter(window.campaign)
        route(window)
        (dice,) = (each.roll.pool.dice for each in last_roll(window).attempts if each.character_id == kessa)
        assert (dice.count(Die.BOOST), dice.count(Die.SETBACK)) == expected


def test_terrain_follows_speed_and_the_vehicle_can_be_changed(window):
    click(sheet(window, "A-wing"), "Pilot")
    table = window.go(TABLE)
    click(table.check, "Terrain")
    assert pool(table.check.draft) == "yyggbbbrrpppp"
    type_into(table, "Speed", "4")
    click(table, "Handling +3")
    assert pool(table.check.draft) == "yyggrrpp"
    pick(table, "Vehicle", "Final Demand")
    assert pool(table.check.draft) == "yyggbbrrpp"
    pick(table, "Vehicle", "No vehicle")
    assert pool(table.check.draft) == "yyggpp"


def test_gunnery_from_the_sheet_to_a_wreck(window):
    click(sheet(window, "A-wing"), "Fire Laser cannons")
    table = window.go(TABLE)
    pick(table, "Target", "Final Demand")
    pick(table, "Their stance", "Evasive")
    pick(table, "Own stance", "Stay on Target")
    assert str(find(table, "The pool").pools[0].pool) == "yyygrpk"
    pick(table, "Zone", "Aft")
    assert str(find(table, "The pool").pools[0].pool) == "yyygrp"
    enter(window, table, "5s5a")
    assert "Apply: 7 hull trauma" in reads(table)
    click(table, "Apply")
    click(table, "Critical hit")
    type_into(table, "Real d100", "5")
    click(table, "Apply")
    click(table, "Linked hit")
    click(table, "Apply")
    wreck = ship(window, "Final Demand")
    assert (wreck.hull_trauma, wreck.system_strain, wreck.criticals[0].zone) == (14, 1, "aft")
    assert latest(window.campaign, 1)[0].text == "7 hull trauma, out of action"


def test_copies_fly_ships_of_their_own_in_an_encounter(window):
    campaign = window.campaign
    dogfight = add_encounter(campaign, "Dogfight")
    for _ in range(2):
        add_copy(campaign, dogfight.id, person(window, "Harrow"), aboard=True)
    add_ship(campaign, dogfight.id, ship(window, "Second Notice").id)
    start_encounter(campaign, dogfight.id)
    screen = window.go(ENCOUNTER)
    click(screen, "Roll initiative")
    pick(screen, "More for Brakka", "Act out of turn")
    pick(screen, "Weapon", "Dorsal")
    click(screen, "Final Demand 2")
    shortcut(window, "Ctrl+B")
    assert screen.isVisible()
    assert screen.fight.attack.draft.check.pools[0].pool.dice.count(Die.BOOST) == 1
    enter(window, screen, "1s")
    click(screen, "Apply")
    assert [ship(window, f"Final Demand{n}").hull_trauma for n in ("", " 1", " 2")] == [0, 0, 4]
    assert "4/12" in reads(screen)
    assert len(vehicles(campaign)) == 3


def test_a_gunner_aims_with_one_click_and_enter_applies_a_crews_action(window):
    campaign, gunner = window.campaign, person(window, "Brakka")
    ours = ship(window, "Second Notice").id
    edit_vehicle(campaign, ours, "strain", lambda old: replace(old, system_strain=3))
    first = [each.id for each in party(campaign)].index(gunner)
    fight_of(campaign, person(window, "Harrow"), ships=(ours,), first=first)
    screen = window.go(ENCOUNTER)
    click(screen, "Aim")
    assert screen.fight.attack.draft.check.pools[0].pool.dice.count(Die.BOOST) == 1
    pick(screen, "Crew action", "systems")
    enter(window, screen, "2s")
    for _ in range(2):
        press(window.focusWidget(), Qt.Key.Key_Return)
    assert (ship(window, "Second Notice").system_strain, acting(campaign).part.turn.manoeuvres) == (1, 1)


def test_a_ships_name_boards_it(window):
    campaign = window.campaign
    dogfight = add_encounter(campaign, "Dogfight")
    add_ship(campaign, dogfight.id, ship(window, "Final Demand").id)
    add_copy(campaign, dogfight.id, person(window, "Dock"))
    screen = window.go(ENCOUNTER)
    seat = next(each for each in shown(screen, Chip) if "On foot" in each.text())
    pick(seat.parentWidget(), "Vehicle", "final")
    assert len(crew(ship(window, "Final Demand"))) == 2


def test_a_first_click_selects_a_number_and_a_second_places_the_cursor(window):
    field = type_into(sheet(window, "Second Notice"), "Hull trauma", "11")
    for selected in ("11", ""):
        QTest.mouseClick(field, Qt.MouseButton.LeftButton)
        assert field.selectedText() == selected
    assert field.cursorPosition() == 1


def test_a_popover_does_not_outlast_its_screen(window):
    click(window.go(VEHICLES), "Pick a critical hit")
    assert popover()
    window.go(CONTEST)
    assert not QApplication.activePopupWidget()


def test_the_d20_game_has_neither_vehicles_nor_chases(d20_window):
    d20_window.go(CONTEST)
    assert not {"Vehicles", "Chase", "Terrain"} & set(reads(d20_window).splitlines())
    labels = ("Vehicles", "New vehicle", "Chase")
    enabled = [item.isEnabled() for action, item in d20_window.menu_items.items() if action.label in labels]
    assert enabled == [False] * 3


def test_the_table_gets_over_vehicles_that_are_deleted(window):
    click(sheet(window, "A-wing"), "Pilot")
    table = window.go(TABLE)
    click(table, "Terrain")
    click(sheet(window, "A-wing"), "Fire Laser cannons")
    pick(table, "Target", "Final Demand")
    enter(window, table, "2s")
    for name in ("Final Demand", "A-wing"):
        click(sheet(window, name), "Delete")
    assert find(window.go(TABLE), "Weapon").text().startswith("Heavy blaster pistol")
    click(table, "Attack")
    assert pool(table.check.draft) == "yyggpp"


def test_a_hit_on_a_person_shows_the_scale(window):
    click(sheet(window, "Second Notice"), "Fire Dorsal")
    table = window.go(TABLE)
    pick(table, "Target", "Harrow")
    enter(window, table, "1s")
    assert "(Dorsal laser turret 6 + 1 success) × 10 − soak 5" in reads(table)
