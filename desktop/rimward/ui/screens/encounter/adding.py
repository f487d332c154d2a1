"""Choosing who joins an encounter."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from rimward.operations.encounter_ships import add_ship, board, give_ship
from rimward.operations.encounters import add_copy, add_in_person
from rimward.queries.characters import everyone
from rimward.queries.encounters import fighters
from rimward.queries.game_data import game_data
from rimward.queries.ground import ships_in
from rimward.queries.vehicles import crewed_by, fleet, vehicles
from rimward.rules.characters.character import Kind
from rimward.rules.combat.encounter import Encounter
from rimward.rules.text import listed
from rimward.rules.vehicles.crew import crew
from rimward.ui.kit.widgets.picker import Option, OptionList
from rimward.ui.kit.widgets.runs import quiet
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
    taking_part = ships_in(campaign, fight)
    offered = [
        Action(
            each.name,
            partial(add_ship, campaign, fight.id, each.id, hidden=hidden),
            [quiet("a vehicle, with its crew", 12)],
        )
        for each in fleet(campaign)
        if each not in taking_part and (not each.owner or fight.part(each.owner))
    ]
    OptionList(anchor, copies + in_person + offered, lambda action: action())


def pick_ship(context: Context, anchor: QWidget, fight: Encounter, who: str) -> None:
    """Offers a seat in the encounter's vehicles, or a new one like any that is known."""
    campaign, data = context.campaign, game_data()
    seats = [
        Action(f"Aboard {each.name}", partial(board, campaign, fight.id, who, each.id))
        for each in ships_in(campaign, fight)
        if who not in crew(each)
    ]
    models = [
        Action(each.name, partial(give_ship, campaign, fight.id, who, each), [quiet("one like it", 12)])
        for each in (*vehicles(campaign), *(data.vehicles if data else ()))
    ]
    OptionList(anchor, seats + models, lambda action: action())
