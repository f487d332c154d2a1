"""Who collides with whom, what it costs them, and critical hits."""

from itertools import pairwise

from rimward.rules.mechanisms.does import Does
from rimward.rules.race import troubles
from rimward.rules.race.run import Run
from rimward.rules.race.state import Impact, Job, Task
from rimward.rules.rolling.tally import Tally
from rimward.rules.vehicles.critical_hits import collision_bonus, critical_bonus, damage_of, take_critical
from rimward.rules.vehicles.vehicle import Zone


def pair_with_nearest(run: Run, task: Task) -> None:
    score = [lane.score for lane in run.lanes]
    pairs = [pair for pair in pairwise(run.order) if task.who in pair]
    # On a tie `min` keeps the first, which is the pair with the ship ahead.
    pair = min(pairs, key=lambda each: abs(score[each[0]] - score[each[1]]), default=None)
    if pair and pair not in run.pairs:
        run.pairs.append(pair)


def forceable(run: Run, who: int) -> list[tuple[int, int]]:
    return [pair for pair in pairwise(run.order) if who not in pair and pair not in run.pairs]


def force(run: Run, task: Task, option: int) -> None:
    """Puts the chosen pair on a collision course. Option 0 is to let them be."""
    if option:
        front, rear = pair = forceable(run, task.who)[option - 1]
        run.pairs.append(pair)
        run.tell(lambda: f"{run.name(task.who)} forces {run.name(front)} and {run.name(rear)} together.")


def settle(run: Run, _: Task) -> None:
    """Queues a collision for each pair that is still racing, from the front back."""
    # A set for each pair, since a correction by hand may have turned one round.
    pairs = {frozenset(pair) for pair in run.pairs if set(pair) <= set(run.order)}
    places = sorted(sorted(map(run.order.index, pair)) for pair in pairs)
    run.do_next(*(Task(Job.COLLIDE, run.order[front], run.order[rear]) for front, rear in places))
    run.pairs = []


def collide(run: Run, task: Task) -> None:
    front, rear = sorted((task.who, task.other), key=run.order.index)
    run.tell(lambda: f"{run.name(front)} and {run.name(rear)} are on a collision course.")
    run.do_next(Task(Job.AVOID, front, rear))


def apply_avoiding_roll(run: Run, task: Task, tally: Tally) -> None:
    """Takes one pilot's roll to avoid a collision, and settles it once both have rolled.

    The pilot in front rolls first, and the other's task carries that roll.
    """
    run.tell(
        lambda: f"{run.name(task.who)} {'swerves' if tally.success > 0 else 'fails to swerve'} in time.",
        tally,
    )
    if task.tally is None:
        run.do_next(Task(Job.AVOID, task.other, task.who, tally))
        return
    front, rear = sorted((task.who, task.other), key=run.order.index)
    success = {task.who: tally.success, task.other: task.tally.success}
    failed = [who for who in (rear, front) if success[who] < 1]
    if not failed:
        run.tell(lambda: f"{run.name(front)} and {run.name(rear)} miss each other.")
        return
    impact = Impact.MAJOR if len(failed) == 2 else Impact.MINOR
    other = front if failed[0] == rear else rear
    run.tell(lambda: f"{run.name(failed[0])} runs into {run.name(other)}: a {impact}.")
    for who in failed:
        _lose_place(run, who, failed)
    run.do_next(
        Task(Job.CRITICAL, front, impact=impact, zone=Zone.AFT), Task(Job.CRITICAL, rear, impact=impact)
    )


def _lose_place(run: Run, who: int, failed: list[int]) -> None:
    place = run.order.index(who)
    if place + 1 == len(run.order) or (behind := run.order[place + 1]) in failed:
        return
    run.order[place : place + 2] = behind, who
    run.change(who, score=min(run.lanes[who].score, run.lanes[behind].score), dropped_in=run.stage)
    run.tell(lambda: f"{run.name(who)} loses a place to {run.name(behind)}, and has {run.lanes[who].score}.")


def d100_bonus(run: Run, task: Task) -> int:
    if task.impact is Impact.SHOT:
        return critical_bonus(run.ship(task.who)) + task.bonus
    by_pilot = sum(e.amount for e in run.scenario.field[task.who].defences if e.does is Does.TARGET_DEFENCE)
    ship = troubles.flying(run, task.who)
    return collision_bonus(ship, task.zone, major=task.impact is Impact.MAJOR, by_pilot=by_pilot)


def apply_critical(run: Run, task: Task, tally: Tally) -> None:
    """Applies the critical hit that a d100 gives."""
    before, name = run.ship(task.who), run.name(task.who)
    after = take_critical(before, tally.total, task.zone, minor=task.impact is Impact.MINOR)
    if after is before:
        run.tell(lambda: f"The shields of {name} take the blow.")
        return
    hit = after.criticals[-1]
    row, strain = damage_of(hit), after.system_strain - before.system_strain
    effect = row.text
    if hit.unshielded and row.unshielded_strain:
        effect = f"With no defence to lose, it takes {strain} system strain."
    elif hit.unshielded and row.unshielded_armour:
        effect = f"With no defence to lose, it loses 1 armour and takes {strain} system strain."
    run.tell(lambda: f"{name} takes a critical hit {task.zone}, {row.name} ({hit.total}). {effect}")
    troubles.strain_crew(run, task.who, row.crew_strain)
    troubles.refit(run, task.who, after)
