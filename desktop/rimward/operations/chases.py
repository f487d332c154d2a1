"""Setting a chase up, and rolling its rounds."""

from dataclasses import replace

from rimward.errors import Refusal
from rimward.operations.log import write_entry
from rimward.operations.rolls import roll_against_each_other
from rimward.operations.turn_effects import count_down
from rimward.operations.vehicles import edit_vehicle
from rimward.queries.campaigns import rulebook
from rimward.queries.chases import chase, piloting_plan, running_skill
from rimward.queries.checks import ready_check
from rimward.queries.encounters import running_encounter
from rimward.rules.checks.contest import judge
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.log import Entry, EntryKind
from rimward.rules.players.milestones import Happened, Milestone
from rimward.rules.rolling.throwing import BY_APP, Throwing
from rimward.rules.text import within
from rimward.rules.vehicles.chase import CAUGHT, ESCAPED, Chase, Runner, gap_after, round_words
from rimward.rules.vehicles.critical_hits import extra_speed, unpushed
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.campaign import Campaign
from rimward.storage.tables.contests import ChaseRow


def set_chase(campaign: Campaign, new: Chase, step: str = "Change the chase") -> None:
    within(new.gap, CAUGHT, ESCAPED, "The gap")
    pursuer, quarry = (ready_check(campaign, plan) for plan in new.plans)
    if set(pursuer.plan.cast) & set(quarry.plan.cast):
        raise Refusal("A character can be on only one side of a chase.")
    with campaign.step(step) as session:
        session.merge(ChaseRow(id="chase", chase=new))


def set_in_vehicles(campaign: Campaign, in_vehicles: bool) -> None:
    """Puts both sides at the helm, or on their feet."""
    new = chase(campaign)
    for role, who in enumerate([plan.approach.who for plan in new.plans]):
        on_foot = CheckPlan(Approach(who, running_skill(campaign)))
        new = new.with_runner(role, Runner(piloting_plan(campaign, who) if in_vehicles else on_foot))
    set_chase(campaign, new)


def start_afresh(campaign: Campaign) -> None:
    old = chase(campaign)
    set_chase(campaign, Chase(old.runners, old.difficulty), "Start a new chase")


def roll_round(campaign: Campaign, throwing: Throwing = BY_APP) -> Entry:
    old = chase(campaign)
    if old.is_over:
        raise Refusal("This chase is over. Start a new one, or choose a range band to go on.")
    if throwing.unrecorded:
        raise Refusal("The gap needs the results. Enter what came up.")
    checks = [ready_check(campaign, plan) for plan in old.plans]
    if checks[0].vehicle and checks[0].vehicle == checks[1].vehicle:
        raise Refusal(f"{checks[0].vehicle.name} cannot chase itself. Choose another vehicle.")
    title = f"Chase, round {len(old.rounds) + 1}"
    with campaign.step(f"Roll {title}"):
        rolled = roll_against_each_other(campaign, title, old.plans, throwing)
        assert rolled.record
        speeds = tuple(old.speeds(checks))
        gap = gap_after(old.gap, speeds, judge(rulebook(campaign).game, rolled.record.rolls).winner)
        new = replace(old, gap=gap, gap_before=old.gap, speeds_before=speeds, rounds=(*old.rounds, rolled.id))
        for role, each in enumerate(old.runners):
            new = new.with_runner(role, replace(each, plan=each.plan.after_roll))
        set_chase(campaign, new)
        _count_down(campaign, [each.vehicle for each in checks if each.vehicle], is_over=new.is_over)
        names = [check.leader.name for check in checks]
        text = f"{round_words(names, old.gap, gap)} {rolled.text}".strip()
        told = (*rolled.milestones, *_ending(names, gap))
        return write_entry(campaign, replace(rolled, kind=EntryKind.CHASE, text=text, milestones=told))


def _count_down(campaign: Campaign, ships: list[Vehicle], *, is_over: bool) -> None:
    """A round is each pilot's turn, unless a fight counts theirs. Extra speed ends with the chase."""
    if running_encounter(campaign):
        return
    for ship in ships:
        if is_over and extra_speed(ship):
            edit_vehicle(campaign, ship.id, "top speed", unpushed)
        else:
            count_down(campaign, [ship], ship.pilot or "")


def _ending(names: list[str], gap: int) -> tuple[Milestone, ...]:
    pursuer, quarry = names
    if gap == CAUGHT:
        return (Milestone(Happened.CAUGHT, pursuer, (quarry,)),)
    return (Milestone(Happened.ESCAPED, quarry, (pursuer,)),) if gap == ESCAPED else ()


def follow_round(campaign: Campaign, before: Entry, after: Entry) -> Entry:
    """Moves the gap if the latest round has another winner now. Gives the changed roll with its words."""
    assert before.record
    assert after.record
    old, game = chase(campaign), rulebook(campaign).game
    if old.rounds[-1:] != (before.id,):
        raise Refusal("Only the latest round of a chase can be changed.")
    winner, gap = judge(game, after.record.rolls).winner, old.gap
    if winner != judge(game, before.record.rolls).winner:
        speeds = old.speeds_before or old.speeds([ready_check(campaign, plan) for plan in old.plans])
        gap = gap_after(old.gap_before, speeds, winner)
    set_chase(campaign, replace(old, gap=gap, rounds=(*old.rounds[:-1], after.id)))
    names = [each.name for each in after.record.attempts]
    told = (*(each for each in after.milestones if each.what is Happened.MET), *_ending(names, gap))
    words = round_words(names, old.gap_before, gap)
    return write_entry(campaign, replace(after, text=words, milestones=told))
