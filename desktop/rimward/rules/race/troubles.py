"""What critical hits do to a racer's dice, declarations, components and crew. A stage counts as a round."""

from collections import Counter
from dataclasses import replace

from rimward.rules.checks.modifier import Modifier
from rimward.rules.race.run import Run
from rimward.rules.race.state import Job, Lane, Part, Task, Trouble
from rimward.rules.vehicles.critical_hits import crew_modifiers, current, damage_of, round_strain
from rimward.rules.vehicles.vehicle import CriticalHit, Vehicle

PART_WORDS = {
    Part.OTHER: "Something that a race can do without",
    Part.STEERING: "The steering: no Boost from handling",
    Part.SHIELDS: "The shields: no defence",
    Part.WEAPONS: "The weapons: no shots",
}


def refit(run: Run, who: int, ship: Vehicle) -> None:
    """Replaces a racer's ship. Its new hits begin to hamper it, and those that were repaired no longer do."""
    new = Counter(ship.criticals) - Counter(run.ship(who).criticals)
    run.change(who, troubles=tuple(each for each in run.lanes[who].troubles if each.hit in ship.criticals))
    run.refit(who, ship)
    for hit in new.elements():
        _hamper(run, who, hit)


def bring_along(run: Run) -> None:
    """Lets the lasting hits that ships have at the start hamper them. The passing ones are over by then."""
    for who in run.order:
        for hit in ship.criticals if (ship := run.lanes[who].vehicle) else ():
            if not damage_of(hit).passes:
                _hamper(run, who, hit)


def _hamper(run: Run, who: int, hit: CriticalHit) -> None:
    row = damage_of(hit)
    hampers = row.crew_setback or row.attack_setback or row.bars_manoeuvres or row.breaks_part
    if not hampers or run.lanes[who].out or not run.agenda:
        return
    # A passing hit costs one check or, if it bars manoeuvres, one declaration.
    is_yet_to_roll = not run.grid or Task(Job.CHECK, who) in run.agenda
    until = run.stage if is_yet_to_roll and not row.bars_manoeuvres else run.stage + 1
    run.change(who, troubles=(*run.lanes[who].troubles, Trouble(hit, until if row.passes else None)))
    if row.breaks_part:
        run.do_next(Task(Job.BREAK, who))


def strain_crew(run: Run, who: int, strain: int) -> None:
    run.change(who, crew_strain=run.lanes[who].crew_strain + strain)


def _unchosen(lane: Lane) -> Trouble | None:
    return next((each for each in lane.troubles if damage_of(each.hit).breaks_part and not each.part), None)


def breakable(run: Run, who: int) -> list[Part]:
    """The components that a hit can switch off: those that the ship has and that still work."""
    lane, ship = run.lanes[who], flying(run, who)
    working = {
        Part.STEERING: lane.present_handling > 0,
        Part.SHIELDS: any(current(ship).defence.values()),
        Part.WEAPONS: bool(ship.mounts),
    }
    # The hit may have been repaired while the choice waited.
    return [Part.OTHER, *(part for part, works in working.items() if works and _unchosen(lane))]


def break_part(run: Run, task: Task, option: int) -> None:
    who, lane = task.who, run.lanes[task.who]
    part, broken = breakable(run, who)[option], _unchosen(lane)
    if broken:
        chosen = (replace(each, part=part) if each is broken else each for each in lane.troubles)
        run.change(who, troubles=tuple(chosen))
    if part is not Part.OTHER:
        run.tell(lambda: f"{run.name(who)} loses its {part}.")


def flying(run: Run, who: int) -> Vehicle:
    """A racer's ship without the shields or weapons that are off. For reading, not storing."""
    lane, ship = run.lanes[who], run.ship(who)
    if lane.troubles and lane.lacks(Part.SHIELDS):
        ship = replace(ship, defence=dict.fromkeys(ship.defence, 0))
    return replace(ship, mounts=()) if lane.troubles and lane.lacks(Part.WEAPONS) else ship


def dice(lane: Lane, *, attacking: bool = False) -> tuple[Modifier, ...]:
    return crew_modifiers([each.hit for each in lane.troubles], attacking=attacking)


def held_by(lane: Lane, stage: int) -> str:
    """The hit that holds a racer to the last speed and stance in this stage, if there is one."""
    rows = (damage_of(each.hit) for each in lane.troubles if each.until == stage)
    return next((row.name for row in rows if row.bars_manoeuvres), "")


def end_stage(run: Run, who: int) -> None:
    if had := run.lanes[who].troubles:
        run.change(who, troubles=tuple(each for each in had if each.until != run.stage))


def begin_stage(run: Run, who: int) -> None:
    """Lets a ship's hits strain its crew, and hold it to its last declaration."""
    lane = run.lanes[who]
    if not (lane.vehicle and lane.vehicle.criticals):
        return
    name = run.name(who)
    if causes := round_strain(lane.vehicle):
        strain = sum(causes.values())
        strain_crew(run, who, strain)
        run.tell(lambda: f"The crew of {name} take {strain} strain ({', '.join(causes)}).")
    if hit := held_by(lane, run.stage):
        speed, stance = min(lane.speed, current(lane.vehicle).speed), run.scenario.stance_name(lane.stance)
        run.change(who, speed=speed)
        run.declared.append(who)
        run.tell(lambda: f"{hit}: {name} cannot manoeuvre, and keeps {stance} at speed {speed}.")
