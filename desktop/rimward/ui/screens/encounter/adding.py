"""Choosing who joins an encounter."""

from collections.abc import Callable
from functools import partial
from operator import call

from PySide6.QtWidgets import QWidget

from rimward.operations.encounter_ships import add_ship, board, give_ship
from rimward.operations.encounters import add_copy, add_in_person
from rimward.queries.characters import cast, cast_cards, find_character
from rimward.queries.encounters import fighters
from rimward.queries.ground import ships_in
from rimward.queries.vehicles import crewed_by, fleet, vehicle, vehicles
from rimward.rules.bestiary.card import vehicle_card
from rimward.rules.characters.character import Kind
from rimward.rules.combat.encounter import Encounter
from rimward.rules.text import listed
from rimward.rules.vehicles.crew import crew
from rimward.ui.kit.widgets.picker import Option, OptionList
from rimward.ui.kit.widgets.runs import BREAK, Run, quiet
from rimward.ui.parts.bestiary.options import figure_words, options_with_figures, stock_vehicle_options
from rimward.ui.parts.context import Context

Action = Option[Callable[[], object]]
# A stat block is that of one minion, so the GM is asked. The usual size comes first.
_GROUP_SIZES = (3, 2, 4, 5, 6)


def pick_combatant(context: Context, anchor: QWidget, fight: Encounter, *, hidden: bool = False) -> None:
    """Offers all who can join the encounter, each once: the cast, its vehicles, and then the bestiary.

    PCs are offered only to a running fight, as the party joins when it starts.
    """
    campaign = context.campaign
    here, copies = {e.id for e in fighters(campaign, fight)}, {e.id for e in fight.combatants if e.is_copy}
    cards, options = cast_cards(campaign), []
    for each in cast(campaign):
        is_pc, card = each.kind is Kind.PC, cards[each.id]
        is_free = each.id not in here and (not is_pc or (fight.running and not hidden))
        if is_free or not (is_pc or each.id in copies):
            figures = "Player character" if is_pc else figure_words(card, context.book)
            options.append(Option(each.name, each.id, _detail(each.subtitle, figures), card.words))
    taking_part = ships_in(campaign, fight)
    options += [
        Option(each.name, each.id, _detail("a vehicle, with its crew", vehicle_card(each).figures))
        for each in fleet(campaign)
        if each not in taking_part and (not each.owner or fight.part(each.owner))
    ]
    OptionList(
        anchor, options + options_with_figures(context), partial(_join, context, anchor, fight, hidden)
    )


def _detail(about: str, figures: str) -> list[Run]:
    return [quiet(about, 11), BREAK, quiet(figures, 12)]


def _join(context: Context, anchor: QWidget, fight: Encounter, hidden: bool, who: str) -> None:
    """Adds whoever was picked. For one of the cast who can come in several ways, it asks which."""
    campaign = context.campaign
    if not (sheet := find_character(campaign, who)):
        add_ship(campaign, fight.id, who, hidden=hidden)
        return
    part, ways = fight.part(who), []
    if not (sheet.is_pc or any(each.id == who and each.is_copy for each in fight.combatants)):
        copy = partial(add_copy, campaign, fight.id, who, hidden=hidden)
        if sheet.stock and sheet.kind is Kind.MINION and sheet.group_size == 1:
            ways += [Action(f"A group of {n}", partial(copy, size=n)) for n in _GROUP_SIZES]
            ways.append(Action("One alone", copy))
        else:
            ways.append(Action("A copy", copy, [quiet("unhurt, and for this encounter only", 12)]))
        if ships := listed([each.name for each in crewed_by(campaign, [who]) if not each.owner]):
            ways.append(Action(f"A copy in {ships}", partial(copy, aboard=True)))
    if not sheet.stock and (not part or part.has_left):
        join = partial(add_in_person, campaign, fight.id, who, hidden=hidden)
        # A nemesis of the cast is one person, and seldom wanted twice.
        at = 0 if sheet.kind is Kind.NEMESIS else len(ways)
        ways.insert(at, Action("In person", join, [quiet("with their own wounds", 12)]))
    if len(ways) == 1:
        ways[0].value()
    else:
        OptionList(anchor, ways, call)


def pick_ship(context: Context, anchor: QWidget, fight: Encounter, who: str) -> None:
    """Offers a seat in the encounter's vehicles, or a new one like any of ours or the bestiary's."""
    campaign = context.campaign
    seats = [
        Option[str | Callable[[], object]](
            each.name, partial(board, campaign, fight.id, who, each.id), [quiet("go aboard", 12)]
        )
        for each in ships_in(campaign, fight)
        if who not in crew(each)
    ]
    models = [Option(each.name, each.id, [quiet("one like it", 12)]) for each in vehicles(campaign)]

    def take(picked: str | Callable[[], object]) -> None:
        if isinstance(picked, str):
            give_ship(campaign, fight.id, who, vehicle(campaign, picked))
        else:
            picked()

    OptionList(anchor, [*seats, *models, *stock_vehicle_options(context)], take)
