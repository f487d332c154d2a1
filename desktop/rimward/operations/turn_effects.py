"""What effects and talents do by themselves as the turns and rounds of a fight go by."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import product

from rimward.operations.characters import edit_character
from rimward.operations.damage import change_health, change_health_by
from rimward.operations.effects import expire_effects
from rimward.operations.log import write_entry
from rimward.operations.vehicles import edit_vehicle, record_harm
from rimward.queries.characters import character
from rimward.rules.characters.character import Character
from rimward.rules.characters.effect import Effect
from rimward.rules.combat.conditions import after_turn
from rimward.rules.combat.health import with_forced_strain
from rimward.rules.combat.manoeuvres import ASSISTED, has, without
from rimward.rules.definitions.stock import stock_conditions
from rimward.rules.log import Entry, EntryKind
from rimward.rules.mechanisms.applying import applied, renewed
from rimward.rules.mechanisms.cost import Uses
from rimward.rules.mechanisms.occasion import NO_CHECK
from rimward.rules.mechanisms.offers import Measures, gather
from rimward.rules.mechanisms.rule import Until
from rimward.rules.mechanisms.when import Moment
from rimward.rules.text import listed
from rimward.rules.vehicles.crew import crew
from rimward.rules.vehicles.critical_hits import round_strain, why_out
from rimward.rules.vehicles.flying import counted_down
from rimward.rules.vehicles.shocks import after_a_round
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.campaign import Campaign


def start_turn(campaign: Campaign, who: str, everybody: Iterable[Character]) -> None:
    """Ends the stances that a combatant took in their last turn, and lets what burns do its damage."""
    for sheet in everybody:
        is_over = partial(_ends_now, who, sheet.id)
        if any(map(is_over, sheet.effects)):
            expire_effects(campaign, sheet.id, is_over)
    for result in gather(Measures(character(campaign, who)), Moment.TURN, NO_CHECK).counted:
        change_health_by(campaign, who, result.holder.name, partial(applied, results=[result], giver=who))


def _ends_now(acting: str, holder: str, effect: Effect) -> bool:
    return effect.until is Until.NEXT_TURN and (effect.giver or holder) == acting


def end_turn(campaign: Campaign, sheet: Character) -> None:
    """Counts a combatant's rounds down, and says which conditions are over. Unused help is lost."""
    if not any(each.until is Until.ROUNDS_PASS or each.key == ASSISTED for each in sheet.effects):
        return
    left = edit_character(campaign, sheet.id, "effects", lambda old: after_turn(without(old, ASSISTED)))
    if over := [
        e.name.lower() for e in sheet.effects if e.key in stock_conditions() and not has(left, e.key)
    ]:
        line = Entry(
            EntryKind.DAMAGE, campaign.clock(), f"{sheet.name} · Condition", f"No longer {listed(over)}"
        )
        write_entry(campaign, replace(line, about=(sheet.id,)))


def count_down(campaign: Campaign, ships: Iterable[Vehicle], giver: str = "") -> None:
    """Counts down what holds for vehicles, as the turn of a `giver` ends, or without one a round."""
    for ship in (each for each in ships if each.effects):
        edit_vehicle(campaign, ship.id, "state", partial(counted_down, giver=giver))


def end_round(campaign: Campaign, sheet: Character) -> None:
    if any(each.used for each in sheet.learned):
        edit_character(campaign, sheet.id, "talents", partial(renewed, up_to=Uses.ROUND))


def wear_ships(campaign: Campaign, ships: Iterable[Vehicle]) -> None:
    """Applies the critical hits that act as a round ends: fire, lost air, and breaking up."""
    for ship in (each for each in ships if each.criticals and not why_out(each)):
        for (cause, strain), who in product(round_strain(ship).items(), crew(ship)):
            change_health(campaign, who, cause, partial(with_forced_strain, strain=strain))
        if why_out(after := after_a_round(ship)):
            record_harm(campaign, after, "Breaking Up", "It is destroyed.", None)
        elif after != ship:
            edit_vehicle(campaign, ship.id, "state", after_a_round)
