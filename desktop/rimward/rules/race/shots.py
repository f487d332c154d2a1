"""The sore loser's attacks."""

from functools import reduce
from typing import NamedTuple

from rimward.rules.characters.weapon import QualityKey
from rimward.rules.combat.aiming import weapon_record
from rimward.rules.combat.harm import struck
from rimward.rules.combat.hit import critical_additions, weapon_hit
from rimward.rules.race import troubles
from rimward.rules.race.run import Run
from rimward.rules.race.scenario import Action
from rimward.rules.race.state import Job, Task
from rimward.rules.rolling.tally import Tally
from rimward.rules.text import counted, listed
from rimward.rules.vehicles import gunnery, piloting
from rimward.rules.vehicles.vehicle import Vehicle

_LINKED_COST = 2
_MOST_TRIGGERS = 4


class Spending(NamedTuple):
    linked: int = 0
    criticals: int = 0

    def __str__(self) -> str:
        critical = "a critical hit" + (f" at +{10 * (self.criticals - 1)}" if self.criticals > 1 else "")
        parts = [counted(self.linked, "Linked hit")] * bool(self.linked) + [critical] * bool(self.criticals)
        return f"Buy {listed(parts)}" if parts else "Spend nothing"


def coming_shots(run: Run) -> list[Task]:
    """The sore loser's shots, if this stage has any: one at each ship ahead, nearest first."""
    if all(rule.action is not Action.FIRE for rule in run.scenario.rules_of(run.stage)):
        return []
    return [
        Task(Job.SHOOT, who, other)
        for place, who in enumerate(run.order)
        if run.scenario.field[who].sore_loser and troubles.flying(run, who).mounts
        for other in reversed(run.order[:place])
    ]


def open_fire(run: Run, _: Task) -> None:
    if shots := coming_shots(run):
        run.tell(lambda: f"{run.name(shots[0].who)} will not be beaten, and opens fire.")
        run.do_next(*shots)


def fired(run: Run, task: Task, tally: Tally) -> None:
    result = "hits" if tally.success > 0 else "misses"
    run.tell(lambda: f"{run.name(task.who)} fires at {run.name(task.other)} and {result}.", tally)
    if tally.success > 0:
        run.do_next(Task(Job.SPEND, task.who, task.other, tally))


def spendings(run: Run, task: Task) -> list[Spending]:
    """The ways to spend a hit's symbols, the usual one first.

    An NPC leaves whatever is bought, so then there is nothing to choose.
    """
    assert task.tally
    target = run.ship(task.other)
    weapon = weapon_record(run.weapon(task.who), target.massive)
    advantage, triumphs, most = (
        max(task.tally.advantage, 0),
        task.tally.triumph,
        weapon.rating(QualityKey.LINKED),
    )
    options = [Spending(min(advantage // _LINKED_COST, most))]
    if not run.scenario.field[task.other].is_pc:
        return options
    hurts = (
        weapon.critical and struck(target, weapon_hit(weapon, weapon.damage + task.tally.success)) != target
    )
    for criticals in range(_MOST_TRIGGERS + 1 if hurts else 1):
        # A Triumph pays for either, so try each share of them.
        linked = [
            (advantage - cost) // _LINKED_COST + triumphs - paid
            for paid in range(min(criticals, triumphs) + 1)
            if (cost := (criticals - paid) * weapon.critical) <= advantage
        ]
        options += [Spending(min(max(linked), most), criticals)] if linked else []
    return list(dict.fromkeys([*options, Spending()]))


def spending_words(run: Run, task: Task, spending: Spending) -> str:
    """A way to spend, with what the hits then do to the ship."""
    return f"{spending}: {gunnery.harm_words(run.ship(task.other), _after_hits(run, task, spending.linked))}"


def _after_hits(run: Run, task: Task, linked: int) -> Vehicle:
    assert task.tally
    weapon = weapon_record(run.weapon(task.who))
    hit = weapon_hit(weapon, weapon.damage + task.tally.success)
    return reduce(struck, [hit] * (1 + linked), run.ship(task.other))


def deal_hit(run: Run, task: Task, option: int) -> None:
    """Deals the hit, with whatever the chosen option buys."""
    linked, criticals = spendings(run, task)[option]
    weapon, target = weapon_record(run.weapon(task.who)), run.ship(task.other)
    after = _after_hits(run, task, linked)
    run.tell(lambda: _hits_told(run.name(task.other), target, after, 1 + linked))
    run.refit(task.other, after)
    if not run.scenario.field[task.other].is_pc:
        run.retire(task.other, f"hit by {run.name(task.who)}")
    if criticals:
        bonus = sum(critical_additions(weapon, criticals, at_vehicle=True).values())
        run.do_next(Task(Job.CRITICAL, task.other, zone=piloting.best_zone(target), bonus=bonus))


def _hits_told(name: str, before: Vehicle, after: Vehicle, hits: int) -> str:
    return f"{name} takes {gunnery.damage_words(before, after)} from {counted(hits, 'hit')}."
