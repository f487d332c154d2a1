"""The copies that play in the place of the bestiary's originals."""

import re
from collections.abc import Callable
from dataclasses import replace

from rimward.rules.characters.character import Character
from rimward.rules.checks.plan import Approach, CheckPlan, Taken
from rimward.rules.combat.encounter import unhurt
from rimward.rules.limits import new_id
from rimward.rules.vehicles.vehicle import Vehicle


def copy_named(original: Character, name: str, size: int | None = None) -> Character:
    """An unhurt copy for the cast, which no import will update. `size` is that of a minion group."""
    return replace(
        unhurt(original),
        id=new_id(),
        name=name,
        group_size=size or original.group_size,
        source_key="",
        stock=False,
        copy_of="",
    )


def stands_in_for(copy: Character | Vehicle, original: Character | Vehicle) -> bool:
    """Whether this is a copy of that entry, with no name of its own but a number."""
    return copy.copy_of == original.id and _unnumbered(copy.name) == _unnumbered(original.name)


def _unnumbered(name: str) -> str:
    return re.sub(r" \d+$", "", name)


def recast(plan: CheckPlan, other: Callable[[str], str]) -> CheckPlan:
    """The plan with everybody in it, and its target, replaced by whom `other` gives for their ids."""
    named = dict.fromkeys(filter(None, (*plan.cast, plan.target)))
    ids = {old: new for old in named if (new := other(old)) != old}
    if not ids:
        return plan

    def by(approach: Approach) -> Approach:
        who = approach.who
        return replace(approach, who=ids.get(who, who)) if isinstance(who, str) else approach

    def offer(taken: Taken) -> Taken:
        # An offer's id has its owner's in it.
        return replace(taken, offer=re.sub("|".join(map(re.escape, ids)), lambda at: ids[at[0]], taken.offer))

    return replace(
        plan,
        approach=by(plan.approach),
        opponent=plan.opponent and by(plan.opponent),
        helpers=tuple(dict.fromkeys(ids.get(each, each) for each in plan.helpers)),
        target=plan.target and ids.get(plan.target, plan.target),
        taken=tuple(map(offer, plan.taken)),
    )
