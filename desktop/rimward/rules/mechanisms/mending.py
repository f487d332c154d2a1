"""Keeps a rule workable as it is edited: what no longer fits goes, and what it needs is filled in."""

from collections.abc import Sequence, Set
from dataclasses import replace
from typing import TypeVar

from rimward.rules.mechanisms.choices import OF_AN_ATTACK, PURPOSES, Choices, Need, has_lead
from rimward.rules.mechanisms.cost import FREE
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.offers import LIMITED
from rimward.rules.mechanisms.place import Place
from rimward.rules.mechanisms.rule import ONE, Amount, Lasting, Per, Rule, Until, Whom
from rimward.rules.mechanisms.when import ALWAYS, Fact, Moment, When

T = TypeVar("T")

# No two of a group can hold at once.
_RIVALS: tuple[Set[Fact], ...] = (
    {Fact.MELEE, Fact.RANGED},
    {Fact.PERSONAL, Fact.MOUNTED},
    {Fact.SUCCESS, Fact.FAILURE},
    {Fact.THIS_WEAPON, Fact.JOINED},
    *({Fact.AT_VEHICLE, each} for each in (Fact.AT_PERSON, Fact.AT_DROID, Fact.AT_DISORIENTED)),
    *({*PURPOSES, each} for each in (*OF_AN_ATTACK, Fact.HURT, Fact.THIS_WEAPON)),
    *({Fact.RACE, each} for each in PURPOSES if each is not Fact.CHASE),
)


def edited(place: Place, old: Rule, new: Rule) -> Rule:
    """The rule after an edit. At another moment it lasts only if it has to."""
    if new.when.moment is not old.when.moment:
        # Used from the sheet, "a Boost on Stealth" is still for Stealth.
        moves = old.when.moment is Moment.OWN and new.when.moment is Moment.USE and new.acts
        kept = Lasting(when=replace(old.when, situation="", chosen=False))
        new = replace(new, lasts=kept if moves else None)
    if new.when.skills != old.when.skills and _misses_its_weapon(place, new.when):
        # A fearsome gun helps with Coercion, which is not rolled with it.
        needs = tuple(each for each in new.when.needs if each is not Fact.THIS_WEAPON)
        new = replace(new, when=replace(new.when, needs=needs))
    return mended(place, new)


def _misses_its_weapon(place: Place, when: When) -> bool:
    is_for_others = bool(place.skill and when.skills) and place.skill not in when.skills
    return Fact.THIS_WEAPON in when.needs and is_for_others and not when.characteristics


def mended(place: Place, rule: Rule) -> Rule:
    """The nearest rule of which every part is among its `Choices`."""
    # Each part limits the choices of others, so a second round settles what the first has upset.
    once = _round(place, rule)
    return once if once == rule else _round(place, once)


def _round(place: Place, rule: Rule) -> Rule:
    for step in (_moment, _whom, _cost, _when, _lasting, _amounts):
        rule = step(Choices(place, rule))
    return rule


def _among(value: T, choices: Sequence[T]) -> T:
    return value if value in choices else choices[0]


def _moment(choices: Choices) -> Rule:
    rule = choices.rule
    return replace(rule, when=replace(rule.when, moment=_among(rule.when.moment, choices.moments)))


def _whom(choices: Choices) -> Rule:
    whom = _among(choices.rule.whom, choices.whoms)
    return replace(choices.rule, whom=whom, people=None if whom is Whom.OWNER else choices.rule.people)


def _cost(choices: Choices) -> Rule:
    rule, cost = choices.rule, choices.rule.cost
    if not choices.can_be_chosen:
        return replace(rule, cost=FREE, when=replace(rule.when, situation=""))
    cost = replace(cost, symbols=_among(cost.symbols[:1], choices.symbols) * max(len(cost.symbols), 1))
    choices = replace(choices, rule=replace(rule, cost=cost))
    cost = replace(cost, uses=_among(cost.uses, choices.uses), each=cost.each and choices.can_repeat)
    return replace(rule, cost=cost)


def _when(choices: Choices) -> Rule:
    """Of facts that exclude each other, the latest stays."""
    rule, known = choices.rule, choices.facts
    wanted = [each for each in dict.fromkeys((*rule.when.needs, *choices.required_facts)) if each in known]
    needs = tuple(
        fact
        for at, fact in enumerate(wanted)
        if not any({fact, later} <= group for later in wanted[at + 1 :] for group in _RIVALS)
    )
    when = replace(rule.when, needs=needs)
    choices = replace(choices, rule=replace(rule, when=when))
    when = replace(
        when,
        skills=when.skills if choices.has_skills else (),
        characteristics=when.characteristics if choices.is_about_a_check else (),
        chosen=when.chosen and choices.has_chosen_skill,
        ranges=when.ranges if choices.has_ranges else (),
    )
    return replace(rule, when=when)


def _lasting(choices: Choices) -> Rule:
    rule = choices.rule
    if choices.lasts is Need.NEVER or (choices.lasts is Need.MAY and not rule.lasts):
        return replace(rule, lasts=None)
    lasts = rule.lasts or Lasting()
    lasts = replace(lasts, when=_left_when(replace(choices, rule=replace(rule, lasts=lasts)).left))
    until = _among(lasts.until, replace(choices, rule=replace(rule, lasts=lasts)).untils)
    rounds = lasts.rounds if until is Until.ROUNDS_PASS else ONE
    return replace(rule, lasts=replace(lasts, until=until, rounds=rounds))


def _left_when(left: Choices | None) -> When | None:
    if not left:
        return None
    for step in (_moment, _cost, _when):
        left = replace(left, rule=step(left))
    return None if left.rule.when == ALWAYS else left.rule.when


def _amounts(choices: Choices) -> Rule:
    rule, others = choices.rule, choices.pers(of_what_it_does=False)

    def fit(amount: Amount, pers: list[Per]) -> Amount:
        # What has no ranks has one, so its rules may as well go by them.
        per = (
            amount.per if amount.per is Per.RANK and not choices.place.has_ranks else _among(amount.per, pers)
        )
        return replace(amount, per=per, of=_among(amount.of, choices.measures(per) or [""]))

    return replace(
        rule,
        amount=fit(rule.amount, choices.pers()) if choices.has_amount else _unmeasured(rule.amount),
        people=rule.people and fit(rule.people, others),
        lasts=rule.lasts and replace(rule.lasts, rounds=fit(rule.lasts.rounds, others)),
        limit=rule.limit if choices.has_limit else 0,
    )


def _unmeasured(amount: Amount) -> Amount:
    return amount if amount.per in (Per.RANK, Per.ONCE) else ONE


def why_idle(place: Place, rule: Rule) -> str:
    """Why a rule does nothing, where its choices could not prevent that: an amount of 0, a lost lead."""
    choices, when = Choices(place, rule), rule.when
    is_a_number = rule.does in (Does.CHECK, Does.SETS_DAMAGE, Does.SETS_CRITICAL, Does.SETS_QUALITY)
    if choices.has_amount and not (rule.amount.n or rule.amount.plus or is_a_number):
        return "With an amount of 0 it does nothing."
    if (
        rule.lasts
        and rule.lasts.until is Until.ROUNDS_PASS
        and not (rule.lasts.rounds.n or rule.lasts.rounds.plus)
    ):
        return "It lasts for no rounds."
    if Fact.JOINED in when.needs and not has_lead(place, rule, when.moment):
        lead = "a reaction to a hit" if when.moment is Moment.HIT else "a part in the roll"
        return f"It follows {lead}, which no other rule here has."
    is_limited = rule.extends or any(each.cost.uses in LIMITED for each in place.rules)
    if rule.does is Does.MORE_USES and not is_limited:
        return "No other rule here has a limit on its uses."
    if Fact.THIS_WEAPON in when.needs and not place.is_weapon:
        return "It is for a weapon, and this is none."
    if _misses_its_weapon(place, when):
        return "It is for this weapon, which is used with another skill."
    return ""
