"""Choosing who joins an encounter."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from rimward.operations.encounters import add_copy, add_in_person, add_ship, set_alias
from rimward.queries.characters import everyone
from rimward.queries.encounters import Fighter, fighters
from rimward.queries.vehicles import crewed_by, vehicles
from rimward.rules.characters.character import Kind
from rimward.rules.combat.encounter import Encounter
from rimward.rules.text import listed
from rimward.rules.vehicles.crew import crew
from rimward.ui.kit.widgets.fields import LineField
from rimward.ui.kit.widgets.layout import column
from rimward.ui.kit.widgets.picker import Option, OptionList
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.runs import quiet
from rimward.ui.kit.widgets.text import heading
from rimward.ui.parts.context import Context

Action = Option[Callable[[], object]]


def pick_combatant(context: Context, anchor: QWidget, fight: Encounter, *, hidden: bool = False) -> None:
    """Offers the characters who can join the encounter, as a copy or in person, and the vehicles.

    Copies come first. PCs are offered only to a running fight, as the party joins when it starts.
    """
    campaign, here = context.campaign, {each.id for each in fighters(context.campaign, fight)}
    own = {each.id for each in fight.combatants if each.is_copy}
    copies, in_person, crews = [], [], {who for each in vehicles(campaign) for who in crew(each)}
    for each in everyone(campaign):
        is_pc = each.kind is Kind.PC
        if not is_pc and each.id not in own:
            copy = partial(add_copy, campaign, fight.id, each.id, hidden=hidden)
            copies.append(Action(each.name, copy, [quiet("a copy", 12)]))
            if each.id in crews:
                ships = listed([ship.name for ship in crewed_by(campaign, [each.id])])
                copies.append(
                    Action(f"{each.name} in {ships}", partial(copy, aboard=True), [quiet("copies", 12)])
                )
        if each.id not in here and (not is_pc or (fight.running and not hidden)):
            join = partial(add_in_person, campaign, fight.id, each.id, hidden=hidden)
            in_person.append(Action(f"{each.name}, in person", join))
    fleet = [
        Action(
            each.name,
            partial(add_ship, campaign, fight.id, each.id, hidden=hidden),
            [quiet("a vehicle, with its crew", 12)],
        )
        for each in vehicles(campaign)
        if each.id not in fight.vehicles
    ]
    OptionList(anchor, copies + in_person + fleet, lambda action: action())


def ask_alias(context: Context, anchor: QWidget, fight: Encounter, who: Fighter) -> None:
    popover = Popover(anchor)
    name = LineField(
        "Name for the players",
        partial(set_alias, context.campaign, fight.id, who.id),
        placeholder=who.sheet.name,
    )
    name.set_value(who.part.alias)
    name.returnPressed.connect(popover.close)
    popover.open(column(heading("What the players see"), name), width=320, focus=name)
