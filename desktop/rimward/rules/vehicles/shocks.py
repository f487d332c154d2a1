"""What a critical hit does to a vehicle's crew, and to the vehicle as the rounds of a fight go by."""

from dataclasses import replace

from rimward.rules.characters.character import Character
from rimward.rules.characters.effect import Effect
from rimward.rules.checks.modifier import Change
from rimward.rules.combat.conditions import with_condition
from rimward.rules.combat.health import with_forced_strain
from rimward.rules.combat.turn import OFF_COURSE
from rimward.rules.mechanisms.rule import Amount, Per, Rule, Until, on_checks
from rimward.rules.mechanisms.when import Fact, When
from rimward.rules.vehicles.critical_hits import DAMAGES, CriticalRow, damage_of, why_out
from rimward.rules.vehicles.vehicle import Affects, CriticalHit, ShipEffect, Vehicle


def shaken(sheet: Character, row: CriticalRow, *, is_the_pilot: bool, in_a_fight: bool) -> Character:
    """One of the crew after a hit. Its dice and its lost manoeuvres last through their next turn."""
    sheet, rules = with_forced_strain(sheet, row.crew_strain), []
    if row.crew_setback:
        rules.append(on_checks(Change.SETBACK, row.crew_setback))
    if row.attack_setback:
        rules.append(
            Rule(Change.SETBACK, Amount(row.attack_setback, Per.ONCE), when=When(needs=(Fact.MOUNTED,)))
        )
    is_off_course = row.bars_manoeuvres and is_the_pilot
    if not in_a_fight or not (rules or is_off_course):
        return sheet
    effect = Effect(
        row.name, Until.ROUNDS_PASS, tuple(rules), text=row.text, key=OFF_COURSE * is_off_course, rounds=1
    )
    return with_condition(sheet, effect)


def after_a_round(ship: Vehicle) -> Vehicle:
    """A vehicle that is breaking up has the rest of that round and one more, unless the hit is repaired."""
    others = tuple(each for each in ship.effects if each.affects is not Affects.BREAKING_UP)
    if not any(damage_of(each).dooms for each in ship.criticals) or why_out(ship):
        return replace(ship, effects=others)
    if not ship.affected(Affects.BREAKING_UP):
        return replace(ship, effects=(*others, ShipEffect(Affects.BREAKING_UP)))
    return replace(ship, effects=others, criticals=(*ship.criticals, CriticalHit(DAMAGES[-1].lowest)))
