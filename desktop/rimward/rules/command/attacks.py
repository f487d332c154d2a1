"""Puts the terms of a line together as an attack: `kessa attack guard with pistol medium aim`."""

from collections.abc import Sequence
from dataclasses import replace

from rimward.errors import Refusal
from rimward.rules.checks.destiny import Side
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.combat.aiming import USUAL_RANGE, in_reach, why_out_of_reach
from rimward.rules.combat.attack import Attack
from rimward.rules.combat.ranges import Range
from rimward.rules.command.lexicon import Role, Term
from rimward.rules.command.plans import modified, only, spelled_out
from rimward.rules.command.vocabulary import Vocabulary

_NO_PART = (Role.SKILL, Role.CHARACTERISTIC, Role.DIFFICULTY, Role.EVERYONE, Role.VERSUS)


def attack_for(
    terms: Sequence[Term], vocabulary: Vocabulary, table: CheckPlan, party: Sequence[str]
) -> CheckPlan:
    """The attack that the terms describe, which is yet to be aimed.

    Without a weapon it takes the first that reaches, and without a range the nearest to short that it can.
    """
    terms = spelled_out(terms, vocabulary.book)
    if stray := next((each for each in terms if each.role in _NO_PART), None):
        raise Refusal(f"An attack goes by its weapon and range. Leave out {stray.name}.")
    who, target = (
        only(terms, Role.CHARACTER, "attacker") or table.approach.who,
        only(terms, Role.TARGET, "target"),
    )
    if not isinstance(who, str):
        raise Refusal("Name the attacker first.")
    if not target:
        raise Refusal("Name the target after attack.")
    at_hand = {each.id: each for each in vocabulary.weapons(who)}
    named = [at_hand[each.key] for each in terms if each.role is Role.WEAPON]
    if len(named) < sum(each.role is Role.WITH for each in terms):
        raise Refusal("Name the weapon after with.")
    if len(named) > 2 or not at_hand:
        raise Refusal("An attack is made with one weapon or two.")
    manners, band = [each.key for each in terms if each.role is Role.MANNER], only(terms, Role.RANGE, "range")
    attack = Attack(
        tuple(named or list(at_hand.values())[:1]),
        Range(band or USUAL_RANGE),
        cover="cover" in manners,
        aim=manners.count("aim"),
        autofire="autofire" in manners,
        stun="stun" in manners,
    )
    if band and not named:
        tried = (replace(attack, weapons=(each,)) for each in at_hand.values())
        attack = next((each for each in tried if not why_out_of_reach(each)), attack)
    plan = CheckPlan(Approach(who), target=target, attack=attack if band else in_reach(attack))
    return modified(plan, terms, Side.LIGHT if who in party else Side.DARK)
