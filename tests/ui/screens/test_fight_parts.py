"""Small jobs around a fight: seating a crew, and healing in a friend's turn."""

from rimward.operations.damage import hurt
from rimward.operations.vehicles import add_vehicle
from rimward.queries.characters import character
from rimward.queries.encounters import acting
from rimward.queries.vehicles import vehicle
from rimward.rules.characters.character import Kind
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.ui.screens.encounter.screen import EncounterScreen
from rimward.ui.screens.vehicles.screen import VehiclesScreen
from tests.helpers.driving import click, find, pick, popover
from tests.helpers.fighting import fight_of, fighter


def test_other_crew_are_seated_and_unseated_on_the_sheet(show, campaign):
    ana, ship = fighter(campaign, "Ana"), add_vehicle(campaign, Vehicle("Kite")).id
    screen = show(VehiclesScreen, campaign)
    pick(screen, "Other crew", "ana")
    assert vehicle(campaign, ship).hands == (ana,)
    pick(screen, "Other crew", "leaves")
    assert vehicle(campaign, ship).hands == ()


def test_the_friend_who_has_the_turn_gives_the_stimpack_and_the_treatment(show, campaign):
    fighter(campaign, "Ana")
    fighter(campaign, "Bo", ranks={"MED": 3})
    cy = fighter(campaign, "Cy")
    fight_of(campaign, fighter(campaign, "Pell", kind=Kind.RIVAL))
    hurt(campaign, cy, 7)
    click(show(EncounterScreen, campaign), "Care for Cy")
    click(popover(), "Stimpack from Ana")
    assert (character(campaign, cy).wounds, acting(campaign).part.turn.manoeuvres) == (2, 1)
    click(popover(), "Treat")
    assert "Ana" in find(popover(), "Healer").text()
