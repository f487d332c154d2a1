"""The menu of a combatant's card."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from rimward.operations.encounters import remove_combatant, set_ally, set_hidden
from rimward.queries.encounters import fighter
from rimward.queries.ground import ship_of
from rimward.rules.combat.encounter import Encounter
from rimward.ui.parts.alias import ANOTHER_NAME, ask_alias
from rimward.ui.parts.context import Context
from rimward.ui.screens.encounter.adding import Action, pick_ship


def card_menu(
    context: Context, fight: Encounter, who: str, card: QWidget, act: Callable[[], object] | None
) -> list[Action]:
    """`act` has them act out of turn, if they can."""
    campaign, actions = context.campaign, [Action("Open the sheet", partial(context.sheet_wanted.emit, who))]
    if not fight.running:
        return actions
    chosen = fighter(campaign, fight, who)
    actions += [Action("Act out of turn", act)] if act else []
    if not chosen.sheet.is_pc:
        unseen, ally = chosen.part.is_unseen, chosen.part.is_ally
        hide = partial(set_hidden, campaign, fight.id, who, not unseen)
        actions.insert(0, Action("Reveal to the players" if unseen else "Hide from the players", hide))
        actions.append(Action(ANOTHER_NAME, partial(ask_alias, context, card, who)))
        if context.game.has_vehicles and not ship_of(campaign, fight, who):
            actions.append(Action("Into a vehicle…", partial(pick_ship, context, card, fight, who)))
        if not chosen.part.has_slot:
            switch_sides = partial(set_ally, campaign, fight.id, who, not ally)
            actions.append(Action("Fight against the party" if ally else "Fight for the party", switch_sides))
    return [*actions, Action("Leave the fight", partial(remove_combatant, campaign, fight.id, who))]
