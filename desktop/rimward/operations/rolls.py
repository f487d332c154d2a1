"""Rolling: checks, contests and loose dice. A roll is stored before anybody sees it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rimward.errors import Refusal
from rimward.operations.destiny import spend_destiny
from rimward.operations.effects import expire_effects
from rimward.operations.gathering import gather_rolls, rolled_ahead
from rimward.operations.log import write_entry
from rimward.operations.paying import pay_for_check
from rimward.operations.stand_ins import with_stand_ins
from rimward.operations.turn_counts import count_action
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import character, find_character
from rimward.queries.checks import ready_check
from rimward.queries.encounters import running_encounter
from rimward.rules.characters.character import Kind
from rimward.rules.characters.effect import Effect
from rimward.rules.checks import recording
from rimward.rules.checks.builder import TERRAIN
from rimward.rules.checks.contest import check_contestant_count
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.checks.ready import ReadyCheck
from rimward.rules.checks.record import Attempt, RollKind, RollRecord
from rimward.rules.combat.encounter import initiative_record
from rimward.rules.log import Entry, EntryKind
from rimward.rules.mechanisms.rule import Until
from rimward.rules.mechanisms.when import Fact, Moment
from rimward.rules.players.milestones import Happened, Milestone
from rimward.rules.rolling.pool import Pool
from rimward.rules.rolling.throwing import BY_APP, Throwing
from rimward.rules.text import clean_name
from rimward.storage.campaign import Campaign


def roll_check(campaign: Campaign, plan: CheckPlan, throwing: Throwing = BY_APP) -> Entry:
    check = ready_check(campaign, plan)
    with campaign.step(f"Roll {_title(check)}"):
        if (played := with_stand_ins(campaign, plan)) != plan:
            return roll_check(campaign, played, throwing)
        rolled = _roll_alone(campaign, check, throwing)
        count_action(campaign, plan.approach.who)
        return rolled


def roll_ahead(campaign: Campaign, plan: CheckPlan, throwing: Throwing = BY_APP) -> Entry:
    """Rolls one character's part of a group's roll, a contest or initiative, which later gathers it."""
    check = ready_check(campaign, plan)
    with campaign.step(f"Roll {_title(check)}"):
        rolled = _roll_alone(campaign, check, throwing)
        if rolled.record and Fact.INITIATIVE in plan.facts:
            return write_entry(
                campaign, replace(rolled, record=replace(initiative_record(rolled.record), is_ahead=True))
            )
        return rolled


def _title(check: ReadyCheck) -> str:
    return f"{check.leader.name} · {recording.skill_name(check.leader)}"


def _roll_alone(campaign: Campaign, check: ReadyCheck, throwing: Throwing) -> Entry:
    kind = RollKind.OPPOSED if len(check.pools) == 2 else RollKind.CHECK
    return _roll(campaign, kind, _title(check), [check], throwing)


def roll_group(campaign: Campaign, plans: Sequence[CheckPlan], throwing: Throwing = BY_APP) -> Entry:
    """Rolls the same check for everyone, each for themselves."""
    if not plans:
        raise Refusal("There is nobody in the party to roll.")
    checks = [ready_check(campaign, plan) for plan in plans]
    if any(len(check.pools) > 1 for check in checks):
        raise Refusal("Everyone rolls against a difficulty, not against an opponent.")
    return _roll(
        campaign, RollKind.GROUP, f"Everyone · {recording.skill_name(checks[0].leader)}", checks, throwing
    )


def roll_against_each_other(
    campaign: Campaign,
    title: str,
    plans: Sequence[CheckPlan],
    throwing: Throwing = BY_APP,
    *,
    parent_id: str | None = None,
) -> Entry:
    """Rolls a competitive check, for a contest or for a round of a chase."""
    check_contestant_count(len(plans))
    contestants = [plan.approach.who for plan in plans if isinstance(plan.approach.who, str)]
    if len(set(contestants)) < len(contestants):
        raise Refusal("A character can enter a contest only once.")
    difficulties = {plan.difficulty for plan in plans} - {TERRAIN}
    if len(difficulties) > 1 or any(plan.opponent for plan in plans):
        raise Refusal("All contestants roll against one difficulty.")
    title = clean_name(title, "A contest's name", optional=True) or "Contest"
    with campaign.step(f"Roll {title}"):
        checks = [ready_check(campaign, with_stand_ins(campaign, plan)) for plan in plans]
        return _roll(campaign, RollKind.CONTEST, title, checks, throwing, parent_id)


def roll_free(campaign: Campaign, pool: Pool, throwing: Throwing = BY_APP) -> Entry:
    if not pool.dice:
        raise Refusal("Add a die to the pool first.")
    (roll,) = throwing.rolls([pool], campaign.random)
    record = RollRecord(RollKind.FREE, (Attempt("", roll),))
    with campaign.step(f"Roll {pool}"):
        return write_entry(campaign, Entry(EntryKind.ROLL, campaign.clock(), "Free roll", record=record))


def _roll(
    campaign: Campaign,
    kind: RollKind,
    title: str,
    checks: Sequence[ReadyCheck],
    throwing: Throwing,
    parent_id: str | None = None,
) -> Entry:
    ahead = rolled_ahead(campaign, throwing.earlier, [check.plan.approach.who for check in checks])
    checks = _sharing_once(campaign, checks)
    paying = [check for check in checks if check.plan.approach.who not in ahead]
    rollers = [roller for check in checks for roller in recording.attempts(check)]
    rolls = throwing.rolls([roller.roll.pool for roller in rollers], campaign.random)
    attempts = tuple(replace(roller, roll=roll) for roller, roll in zip(rollers, rolls, strict=True))
    attempts = tuple(ahead[e.character_id].attempt if e.character_id in ahead else e for e in attempts)
    first = checks[0]
    if first.opponent:
        against = f"against {first.opponent.name}'s {recording.skill_name(first.opponent)}"
    else:
        against = rulebook(campaign).game.difficulty_name(first.plan.difficulty)
    spent = [side for check in paying for side in sorted(check.plan.destiny)]
    entry = Entry(
        EntryKind.CONTEST if kind is RollKind.CONTEST else EntryKind.ROLL,
        campaign.clock(),
        title,
        text=" ".join(f"A {side} Destiny point is spent." for side in spent),
        record=RollRecord(kind, attempts, against),
        about=tuple(dict.fromkeys(who for check in checks for who in check.plan.cast)),
        parent_id=parent_id,
        milestones=_met(campaign, checks) if kind is not RollKind.GROUP else (),
    )
    with campaign.step(f"Roll {title}"):
        spend_destiny(campaign, *spent)
        entry = write_entry(campaign, entry)
        entry = gather_rolls(campaign, entry, ahead.values())
        for check in paying:
            use_up_effects(campaign, check)
            pay_for_check(campaign, check, entry.id)
        return entry


def _met(campaign: Campaign, checks: Sequence[ReadyCheck]) -> tuple[Milestone, ...]:
    """The NPCs who roll or oppose. Minions are nobody in particular, and a fight tells of its own."""
    fight = running_encounter(campaign)
    sides = (side.who for each in checks for side in (each.plan.approach, each.plan.opponent) if side)
    sheets = (character(campaign, e) for e in sides if isinstance(e, str) and not (fight and fight.part(e)))
    names = tuple(each.name for each in sheets if each.kind not in (Kind.PC, Kind.MINION))
    return (Milestone(Happened.MET, words=names),) if names else ()


def _sharing_once(campaign: Campaign, checks: Sequence[ReadyCheck]) -> list[ReadyCheck]:
    """Gives a Boost for the next ally to only the first, when allies roll together."""
    taken: set[str] = set()
    once = []
    for check in checks:
        shared = [each for _, each in _joining_effects(campaign, check) if each.shared_by]
        gone = {each.id for each in shared if each.id in taken}
        taken |= {each.id for each in shared}
        plan = replace(check.plan, unticked=check.plan.unticked | gone)
        once.append(replace(ready_check(campaign, plan), plan=check.plan) if gone else check)
    return once


def use_up_effects(campaign: Campaign, check: ReadyCheck) -> None:
    """Ends the waiting effects that have joined this check. One that was unticked waits on."""
    for who, effect in _joining_effects(campaign, check):
        for holder in {who, *effect.shared_by}:
            if find_character(campaign, holder):
                expire_effects(campaign, holder, partial(_is_same, effect))


def _is_same(one: Effect, other: Effect) -> bool:
    return one.id == other.id


def _joining_effects(campaign: Campaign, check: ReadyCheck) -> list[tuple[str, Effect]]:
    """The waiting effects that join this check, each with its holder."""
    rollers = [check.plan.approach, check.plan.opponent][: len(check.pools)]
    joined = {each.source.id for each in check.check.opposing}
    joined |= {each.holder.id for each in check.brought.in_force if each.rule.when.moment is Moment.OWN}
    return [
        (who, effect)
        for who in (roller.who for roller in rollers if roller and isinstance(roller.who, str))
        for effect in character(campaign, who).effects
        if effect.until is Until.NEXT_CHECK and effect.id in joined
    ]
