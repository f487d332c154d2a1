"""The moves that are open to one on the ground."""

from collections.abc import Callable
from functools import partial

from rimward.operations.ground import engage, move
from rimward.queries.ground import manoeuvres_to_reach, tokens
from rimward.queries.vehicles import find_vehicle
from rimward.rules.combat.encounter import Encounter
from rimward.rules.text import counted
from rimward.rules.vehicles.crew import speed_now
from rimward.storage.campaign import Campaign
from rimward.ui.kit.widgets.runs import Words, quiet
from rimward.ui.screens.encounter.adding import Action


def moves_of(campaign: Campaign, fight: Encounter, who: str) -> list[Action]:
    """Whom somebody can engage and where they can go, the nearest first."""
    everybody = tokens(campaign, fight)
    mover = next(each for each in everybody if each.id == who)
    moves: list[tuple[int, str, Callable[[], object]]] = []
    for each in everybody if not mover.is_a_vehicle else ():
        if each.is_up and not each.is_a_vehicle and each.id not in (who, *fight.ground.engaged_with(who)):
            cost = manoeuvres_to_reach(campaign, fight, who, each.place.spot, each.id)
            moves.append((cost, f"Engage {each.name}", partial(engage, campaign, fight.id, who, each.id)))
    for at, name in enumerate(fight.ground.names):
        steps = at - mover.place.spot
        if steps or (fight.ground.engaged_with(who) and not mover.is_a_vehicle):
            way = f"{counted(abs(steps), 'spot')} {'right' if steps > 0 else 'left'}"
            foes = (e for e in everybody if e.place.spot == at and e.is_up and e.with_pcs != mover.with_pcs)
            # One on foot has a move of its own for each foe.
            there = name or (next((each.name for each in foes), "") if mover.is_a_vehicle else "")
            label = "Disengage" if not steps else f"To {there}, {way}" if there else way
            moves.append(
                (
                    manoeuvres_to_reach(campaign, fight, who, at),
                    label,
                    partial(move, campaign, fight.id, who, at),
                )
            )
    # Of moves that cost the same, a step to nowhere in particular comes last.
    moves.sort(key=lambda each: (each[0], each[1][0].isdigit()))
    ship = find_vehicle(campaign, who)
    warning = Words("it is standing still" if ship and not speed_now(ship) else "", "bad", size=11)
    return [Action(label, go, [quiet(counted(n, "manoeuvre"), 11), warning]) for n, label, go in moves]
