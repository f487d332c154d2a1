"""Choosing who joins an encounter."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from rimward.operations.encounters import add_copy, add_in_person
from rimward.queries.characters import everyone
from rimward.queries.encounters import fighters
from rimward.rules.characters.character import Kind
from rimward.rules.combat.encounter import Encounter
from rimward.ui.kit.widgets.picker import Option, OptionList
from rimward.ui.kit.widgets.runs import quiet
from rimward.ui.parts.context import Context

Action = Option[Callable[[], object]]


def pick_combatant(context: Context, anchor: QWidget, fight: Encounter, *, hidden: bool = False) -> None:
    """Offers the characters who can join the encounter, as a copy or in person.

    Copies come first. PCs are offered only to a running fight, as the party joins when it starts.
    """
    campaign, here = context.campaign, {each.id for each in fighters(context.campaign, fight)}
    own = {each.id for each in fight.combatants if each.is_copy}
    copies, in_person = [], []
    for each in everyone(campaign):
        is_pc = each.kind is Kind.PC
        if not is_pc and each.id not in own:
            copy = partial(add_copy, campaign, fight.id, each.id, hidden=hidden)
            copies.append(Action(each.name, copy, [quiet("a copy", 12)]))
        if each.id not in here and (not is_pc or (fight.running and not hidden)):
            join = partial(add_in_person, campaign, fight.id, each.id, hidden=hidden)
            in_person.append(Action(f"{each.name}, in person", join))
    OptionList(anchor, copies + in_person, lambda action: action())
