"""An attack in the d20 game: a check, and on a success the weapon's dice off the target's health."""

from dataclasses import replace

from rimward.errors import Refusal
from rimward.operations.consequences import following, mark_applied
from rimward.operations.damage import hurt
from rimward.operations.encounter_rows import running, store_encounter
from rimward.operations.log import write_entry
from rimward.operations.rolls import roll_check, roll_free
from rimward.queries.characters import character
from rimward.queries.log import entry
from rimward.queries.spending import attempt
from rimward.queries.turn import as_it_stands, has_struck
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.combat.damage_dice import damage_pool
from rimward.rules.combat.encounter import Strike
from rimward.rules.limits import MAX_NUMBER
from rimward.rules.log import Entry
from rimward.rules.rolling.throwing import BY_APP, Throwing
from rimward.rules.text import shortened
from rimward.storage.campaign import Campaign


def roll_strike(
    campaign: Campaign, plan: CheckPlan, target: str, weapon_id: str, throwing: Throwing = BY_APP
) -> Entry:
    """Rolls the check, against its difficulty or its opponent. The damage then waits to be rolled."""
    victim, attacker = character(campaign, target), character(campaign, str(plan.approach.who))
    if not (weapon := next((each for each in attacker.items if each.id == weapon_id and each.weapon), None)):
        raise Refusal(f"{attacker.name} no longer has that weapon.")
    with campaign.step(f"Attack {victim.name}") as session:
        rolled = roll_check(campaign, plan, throwing)
        strike = Strike(rolled.id, target, weapon.name, weapon.weapon.dice if weapon.weapon else "")
        store_encounter(session, replace(running(campaign), strike=strike))
        assert rolled.record
        aimed = weapon.name if plan.opponent else f"{weapon.name} at {victim.name},"
        record = replace(rolled.record, against=f"{aimed} {rolled.record.against}")
        return write_entry(
            campaign, replace(rolled, record=record, about=tuple(dict.fromkeys((*rolled.about, target))))
        )


def roll_damage(campaign: Campaign, dice: str, throwing: Throwing = BY_APP) -> Entry:
    """Rolls the damage of the attack that has struck, and takes it off the target's health."""
    strike = running(campaign).strike
    with campaign.step("Roll damage"):
        rolled = roll_its_dice(campaign, dice, throwing)
        assert strike
        return deal_dice(campaign, rolled.id, strike.target)


def roll_its_dice(campaign: Campaign, dice: str, throwing: Throwing = BY_APP) -> Entry:
    """Rolls the damage of the attack that has struck, which then waits to be dealt."""
    fight = running(campaign)
    if not (strike := fight.strike) or not has_struck(campaign, strike):
        raise Refusal("No hit waits for its damage.")
    if throwing.unrecorded:
        raise Refusal("The damage needs the result. Enter what came up.")
    with campaign.step("Roll damage") as session:
        store_encounter(session, replace(fight, strike=None))
        mark_applied(
            campaign,
            (as_it_stands(campaign, strike.entry) or entry(campaign, strike.entry)).id,
            strike.target,
        )
        attack, rolled = entry(campaign, strike.entry), roll_free(campaign, damage_pool(dice), throwing)
        assert rolled.record
        title = shortened(f"{strike.weapon} · Damage")
        assert attack.record
        striker = attack.record.attempts[0].character_id
        record = rolled.record.with_attempt(0, replace(rolled.record.attempts[0], character_id=striker))
        rolled = replace(rolled, title=title, about=attack.about, record=record)
        return write_entry(campaign, rolled.narrowed_to(attack))


def deal_dice(campaign: Campaign, entry_id: str, target: str) -> Entry:
    """Takes a roll's total off somebody's health."""
    with following(campaign, "Deal damage", entry_id, 0, [target]):
        mark_applied(campaign, entry_id, target)
        hurt(campaign, target, min(max(attempt(campaign, entry_id, 0).roll.tally.total, 0), MAX_NUMBER))
    return entry(campaign, entry_id)
