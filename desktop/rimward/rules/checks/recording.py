"""What the log keeps of a check that is about to be rolled."""

from dataclasses import replace

from rimward.rules.characters.figures import Figure, changed_weapon
from rimward.rules.checks.check import BuiltPool, Ratings
from rimward.rules.checks.plan import Approach
from rimward.rules.checks.ready import ReadyCheck
from rimward.rules.checks.record import Attempt, Bonus, TreatmentRecord
from rimward.rules.combat.aiming import weapon_record
from rimward.rules.combat.attack_record import AttackRecord
from rimward.rules.combat.in_hand import ON_A_HIT
from rimward.rules.mechanisms.cost_words import cost_words
from rimward.rules.mechanisms.does import TO_FIGURES, TO_THE_RESULT, Does
from rimward.rules.mechanisms.offers import Result
from rimward.rules.mechanisms.rule import Per
from rimward.rules.mechanisms.when import Moment
from rimward.rules.rolling.roll import unrecorded


def skill_name(ratings: Ratings) -> str:
    return ratings.skill_name or ratings.characteristic_name


def bonus(result: Result) -> Bonus:
    return Bonus(
        result.holder.name, Does(result.does), result.amount, result.rule.amount.per is Per.LIGHT_PIP
    )


def attempts(check: ReadyCheck) -> list[Attempt]:
    """Those who roll in a check, with their dice not yet thrown."""

    def attempt(approach: Approach, ratings: Ratings, built: BuiltPool) -> Attempt:
        who = approach.who if isinstance(approach.who, str) else None
        return Attempt(ratings.name, unrecorded(built.pool), who, skill_name(ratings), sources=built.sources)

    plan = check.plan
    opponent = plan.opponent and plan.opponent.who
    # What the target has against a hit is read from its sheet when the hit is dealt.
    results = [each for each in check.brought.in_force if each.rule.when.moment is not Moment.HIT]
    leader = replace(
        attempt(plan.approach, check.leader, check.pools[0]),
        helpers=check.helped_by,
        helper_ids=plan.helpers,
        opponent_id=opponent if isinstance(opponent, str) else None,
        attack=_attack_record(check, results),
        treatment=TreatmentRecord(plan.treatment.patient, plan.treatment.injury) if plan.treatment else None,
        occasion=replace(check.brought.occasion, unknown=()) if check.pools[0].pool.has_symbols else None,
        bonuses=tuple(bonus(each) for each in results if each.does in TO_THE_RESULT),
        paid=tuple(f"{offer.label}: {cost_words(offer.cost, n)}" for offer, n in check.taken if offer.cost),
    )
    if len(check.pools) == 2 and plan.opponent and check.opponent:
        return [leader, attempt(plan.opponent, check.opponent, check.pools[1])]
    return [leader]


def _attack_record(check: ReadyCheck, results: list[Result]) -> AttackRecord | None:
    """The attack with its first weapon's figures as talents make them, less unticked qualities."""
    attack, target = check.plan.attack, check.plan.target or ""
    if not attack:
        return None
    first, *second = attack.weapons
    kept = tuple(
        each
        for each in first.stats.qualities
        if each.key not in ON_A_HIT or each.key not in check.plan.unticked
    )
    changes = [Figure(Does(each.does), each.amount, each.what) for each in results if each.does in TO_FIGURES]
    first = replace(first, stats=changed_weapon(replace(first.stats, qualities=kept), changes))
    weapons = tuple(weapon_record(each, attack.massive) for each in (first, *second))
    return AttackRecord(
        target,
        weapons,
        attack.autofire,
        attack.stun,
        attack.ally,
        attack.zone,
        silhouette=check.sights.target,
    )
