"""The actions of a vehicle's crew: the check for each, and what its successes do."""

from dataclasses import replace
from enum import StrEnum

from rimward.frozen import frozen
from rimward.rules.characters.effect import Effect
from rimward.rules.checks.modifier import Change, Modifier
from rimward.rules.mechanisms.rule import Until, on_checks
from rimward.rules.text import counted
from rimward.rules.vehicles.crew import GUNNERY, PILOTING, piloting_skill, speed_now
from rimward.rules.vehicles.critical_hits import current, why_out
from rimward.rules.vehicles.flying import NIMBLE, with_effect
from rimward.rules.vehicles.gunnery import state_words
from rimward.rules.vehicles.piloting import damaged
from rimward.rules.vehicles.vehicle import Affects, Part, ShipEffect, Vehicle, Zone

_SPEED_FOR_THE_ADVANTAGE = 4


class CrewAction(StrEnum):
    ADVANTAGE = "Gain the Advantage"
    MEND_SYSTEMS = "Damage Control: systems"
    MEND_HULL = "Damage Control: hull"
    MANUAL_REPAIRS = "Manual Repairs"
    PLOT_COURSE = "Plot Course"
    COPILOT = "Copilot"
    BOOST_SHIELDS = "Boost Shields"
    FIRE_DISCIPLINE = "Fire Discipline"
    SCAN = "Scan"
    SLICE = "Slice"
    JAM = "Jam"
    SPOOF = "Spoof"

    @property
    def needs_a_foe(self) -> bool:
        return self in (CrewAction.ADVANTAGE, CrewAction.SCAN, CrewAction.SLICE, CrewAction.JAM)

    @property
    def needs_a_zone(self) -> bool:
        return self in (CrewAction.BOOST_SHIELDS, CrewAction.SLICE)


@frozen
class Duty:
    """A crew's action for one `ship`, perhaps against a `foe`. Once it is rolled, it has that `entry`."""

    action: CrewAction
    ship: str
    foe: str = ""
    zone: Zone = Zone.FORE
    entry: str = ""


# The skills that can do each, with their difficulties.
_CHECKS = {
    CrewAction.MANUAL_REPAIRS: {"ATHL": 3},
    CrewAction.PLOT_COURSE: {"ASTRO": 2, "PERC": 3},
    CrewAction.BOOST_SHIELDS: {"MECH": 3},
    CrewAction.FIRE_DISCIPLINE: {"LEAD": 3, "DISC": 3},
    CrewAction.SCAN: {"PERC": 3},
    CrewAction.SLICE: {"COMP": 3},
    CrewAction.JAM: {"COMP": 2},
    CrewAction.SPOOF: {"COMP": 2, "VIGIL": 3},
}
_NEEDS = {
    CrewAction.BOOST_SHIELDS: Part.SHIELDS,
    **dict.fromkeys((CrewAction.SCAN, CrewAction.PLOT_COURSE), Part.SENSORS),
    **dict.fromkeys((CrewAction.SLICE, CrewAction.JAM, CrewAction.SPOOF), Part.COMMS),
}


def _gains(ship: Vehicle, foe: Vehicle) -> int:
    """How often either has gained the advantage over the other."""
    both = ((one, other) for one, other in ((ship, foe), (foe, ship)))
    return max(
        (e.amount for one, other in both for e in one.affected(Affects.ADVANTAGE) if e.other == other.id),
        default=0,
    )


def _to_mend(damage: int, threshold: int) -> int:
    return 3 if damage > threshold else 2 if 2 * damage >= threshold else 1


def checks(action: CrewAction, ship: Vehicle, foe: Vehicle | None = None) -> dict[str, int]:
    """The difficulty with each skill that can do it."""
    now = current(ship)
    match action:
        case CrewAction.ADVANTAGE if foe:
            slower = min(max(speed_now(foe) - speed_now(ship), -1), 2)
            return {piloting_skill(ship): 2 + slower + _gains(ship, foe)}
        case CrewAction.ADVANTAGE | CrewAction.COPILOT:
            return {piloting_skill(ship): 2}
        case CrewAction.MEND_SYSTEMS:
            return {"MECH": _to_mend(now.system_strain, now.strain_threshold)}
        case CrewAction.MEND_HULL:
            return {"MECH": _to_mend(now.hull_trauma, now.hull_threshold)}
    return _CHECKS[action]


def why_not(action: CrewAction, ship: Vehicle) -> str:
    """Why the rules would not allow it. The GM can always go on."""
    if action is CrewAction.ADVANTAGE and why_out(ship):
        return "it is out of action"
    if action is CrewAction.ADVANTAGE and (
        ship.silhouette > NIMBLE or speed_now(ship) < _SPEED_FOR_THE_ADVANTAGE
    ):
        return f"needs silhouette {NIMBLE} or less, and speed {_SPEED_FOR_THE_ADVANTAGE}"
    if action in (CrewAction.MEND_HULL, CrewAction.MANUAL_REPAIRS) and ship.affected(Affects.PATCHED):
        return "the hull has been patched in this fight"
    if action in _NEEDS and ship.is_offline(_NEEDS[action]):
        return f"the {_NEEDS[action].label.lower()} are off"
    return ""


@frozen
class Done:
    """What comes of a duty: the vehicles as it leaves them, and an effect for a pilot or a gunner."""

    words: str
    ships: tuple[Vehicle, ...] = ()
    effect: Effect | None = None


def done(duty: Duty, ship: Vehicle, foe: Vehicle | None, who: str, successes: int) -> Done:
    """What so many successes do, when `who` has rolled them."""
    action, lasts = duty.action, counted(successes, "round")
    # The turn in which it is done counts one down too.
    timed = ShipEffect(Affects.SHIELDS, successes + 1, who, duty.zone)
    if action.needs_a_foe:
        return _against(action, ship, foe, timed) if foe else Done("The other vehicle is gone.")
    match action:
        case CrewAction.MEND_SYSTEMS:
            mended = min(successes, ship.system_strain)
            return Done(f"{mended} less system strain", (damaged(ship, strain=-mended),))
        case CrewAction.MEND_HULL | CrewAction.MANUAL_REPAIRS:
            mended = min(
                successes if action is CrewAction.MEND_HULL else (successes + 1) // 2, ship.hull_trauma
            )
            return Done(
                f"{mended} less hull trauma",
                (with_effect(damaged(ship, -mended), ShipEffect(Affects.PATCHED)),),
            )
        case CrewAction.BOOST_SHIELDS:
            boosted = with_effect(damaged(ship, strain=1), replace(timed, amount=1))
            return Done(f"{duty.zone.capitalize()} defence +1 for {lasts}, at 1 system strain", (boosted,))
        case CrewAction.SPOOF:
            return Done(
                "Guided weapons are spoofed for a round",
                (with_effect(ship, ShipEffect(Affects.SPOOFING, 2, who)),),
            )
        case CrewAction.FIRE_DISCIPLINE:
            return Done(
                "A Boost for the next gunner",
                effect=Effect(action, Until.NEXT_CHECK, (on_checks(Change.BOOST, 1, (GUNNERY,)),)),
            )
    change = Change.REMOVE_SETBACK if action is CrewAction.PLOT_COURSE else Change.DOWNGRADE_DIFFICULTY
    help_ = Effect(action, Until.NEXT_CHECK, (on_checks(change, successes, PILOTING),))
    return Done(f"{Modifier(change, successes)} for the pilot's next check", effect=help_)


def _against(action: CrewAction, ship: Vehicle, foe: Vehicle, timed: ShipEffect) -> Done:
    match action:
        case CrewAction.ADVANTAGE:
            gained = ShipEffect(Affects.ADVANTAGE, 2, amount=min(_gains(ship, foe) + 1, 99), other=foe.id)
            ships = with_effect(_without_advantage(ship, foe), gained), _without_advantage(foe, ship)
            return Done(f"The advantage over {foe.name}, through the next round", ships)
        case CrewAction.SLICE:
            words = f"{foe.name}'s {timed.zone} defence −1 for {counted(timed.rounds - 1, 'round')}"
            return Done(words, (with_effect(foe, replace(timed, amount=-1)),))
        case CrewAction.JAM:
            return Done(
                f"{foe.name} needs Average Computers to use its comms",
                (with_effect(foe, ShipEffect(Affects.JAMMED)),),
            )
    arms = ", ".join(each.name for each in foe.mounts) or "no weapons"
    return Done(f"{foe.name}: {state_words(foe)} · {arms}")


def _without_advantage(ship: Vehicle, over: Vehicle) -> Vehicle:
    kept = (each for each in ship.effects if (each.affects, each.other) != (Affects.ADVANTAGE, over.id))
    return replace(ship, effects=tuple(kept))
