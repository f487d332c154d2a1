"""What an offer that is taken does to its owner, and to those whom it falls on."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from rimward.rules.characters.character import Character, with_learned
from rimward.rules.characters.effect import Effect
from rimward.rules.characters.talent import Learned
from rimward.rules.checks.modifier import Change, modifier_of
from rimward.rules.combat import harm
from rimward.rules.combat.conditions import condition, with_condition
from rimward.rules.combat.health import healed, with_forced_strain, with_strain
from rimward.rules.combat.hit import Hit
from rimward.rules.definitions.keys import Defined
from rimward.rules.mechanisms.cost import Uses
from rimward.rules.mechanisms.does import AT_ONCE, TO_A_VEHICLE, TO_THE_SHEET, Does
from rimward.rules.mechanisms.offers import LIMITED, Offer, Result
from rimward.rules.mechanisms.rule import Amount, Lasting, Per, Rule, Until
from rimward.rules.mechanisms.table import stock_name
from rimward.rules.mechanisms.when import ALWAYS, Fact, Moment
from rimward.rules.text import shortened
from rimward.rules.vehicles.vehicle import Vehicle


def paid(owner: Character, offer: Offer, times: int, *, in_a_fight: bool) -> Character:
    """The owner with an offer's strain paid and its use marked. Only a fight has rounds to count in."""
    cost = offer.cost
    if cost.uses in LIMITED and (in_a_fight or cost.uses is not Uses.ROUND):
        owner = with_learned(
            owner, lambda each: replace(each, used=each.used + 1) if each.id == offer.holder.id else each
        )
    return with_strain(owner, cost.strain * times)


def limit_of(entry: Learned) -> Uses:
    """The longest time in which one of its rules can be used only once."""
    return max((each.cost.uses for each in entry.rules), key=list(Uses).index, default=Uses.ANY)


def renewed(character: Character, up_to: Uses) -> Character:
    """Makes ready again what can be used once in this time, or in a shorter one."""
    if not any(each.used for each in character.learned):
        return character
    over = list(Uses)[: list(Uses).index(up_to) + 1]
    return with_learned(character, lambda each: replace(each, used=0) if limit_of(each) in over else each)


def falls_on_somebody(result: Result) -> bool:
    stays = result.rule.lasts is not None and result.does is not Does.TOP_SPEED
    return stays or result.does in AT_ONCE - TO_A_VEHICLE


def as_used(result: Result) -> Result:
    """A result as it works when it is used from the sheet: what has no check to join waits for one."""
    rule = result.rule
    if (
        rule.lasts
        or rule.does in AT_ONCE
        or not rule.acts
        or rule.when.moment not in (Moment.OWN, Moment.USE)
    ):
        return result
    until = Until.ENCOUNTER_ENDS if rule.does in TO_THE_SHEET else Until.NEXT_CHECK
    return replace(result, rule=replace(rule, lasts=Lasting(until)))


def applied(sheet: Character, results: Iterable[Result], giver: str) -> Character:
    """The sheet of somebody on whom these results fall. `giver` is the id of the rules' owner."""
    lasting: dict[tuple[Until, int], list[Result]] = {}
    for each in results:
        if each.does in AT_ONCE:
            sheet = _at_once(sheet, each)
        elif each.rule.lasts:
            lasting.setdefault((each.rule.lasts.until, each.rounds), []).append(each)
    for (until, rounds), alike in lasting.items():
        holder = alike[0].holder
        effect = Effect(
            shortened(holder.name),
            until,
            tuple(map(_left_behind, alike)),
            key=holder.key,
            rounds=rounds if until is Until.ROUNDS_PASS else 0,
            giver=giver if until is Until.NEXT_TURN else "",
        )
        # What waits for one check, or is bought with symbols, adds up. Anything else starts afresh.
        adds_up = until is Until.NEXT_CHECK or alike[0].rule.cost.symbols
        kept = (each for each in sheet.effects if adds_up or each.is_injury or each.key != effect.key)
        sheet = replace(sheet, effects=(*kept, effect))
    return sheet


def _left_behind(result: Result) -> Rule:
    """The rule of the effect that a lasting result leaves: it is free, and its amount is fixed."""
    rule = result.rule
    assert rule.lasts
    when = rule.lasts.when or ALWAYS
    if not rule.lasts.when and rule.when.moment in (Moment.OWN, Moment.AGAINST):
        needs = tuple(each for each in rule.when.needs if each not in (Fact.COMMITTED, Fact.THIS_WEAPON))
        when = replace(rule.when, needs=needs, chosen=False, situation="")
    amount = modifier_of(rule.does, result.amount).amount if isinstance(rule.does, Change) else result.amount
    return Rule(rule.does, Amount(amount, Per.ONCE), result.what, when)


def _at_once(sheet: Character, result: Result) -> Character:
    match result.does:
        case Does.HEAL:
            return healed(sheet, wounds=result.amount)
        case Does.RECOVER:
            return healed(sheet, strain=result.amount)
        case Does.STRAIN:
            return with_forced_strain(sheet, result.amount)
        case Does.HURT:
            return harm.struck(sheet, harm.defended(sheet, Hit(result.amount)))
        case Does.CONDITION if result.what:
            name = stock_name(Defined.CONDITIONS, result.what) or shortened(result.what)
            is_timed = result.rule.lasts and result.rule.lasts.until is Until.ROUNDS_PASS
            return with_condition(sheet, condition(name, result.rounds if is_timed else 0, result.amount))
        case Does.ENDS_CONDITION:
            kept = (each for each in sheet.effects if each.is_injury or each.key != result.what)
            return replace(sheet, effects=tuple(kept))
    return sheet


def mended(ship: Vehicle, results: Collection[Result]) -> Vehicle:
    hull, systems = (
        sum(each.amount for each in results if each.does is does)
        for does in (Does.REPAIR_HULL, Does.REPAIR_SYSTEMS)
    )
    return replace(
        ship, hull_trauma=max(ship.hull_trauma - hull, 0), system_strain=max(ship.system_strain - systems, 0)
    )
