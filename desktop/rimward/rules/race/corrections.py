"""The GM's hand on a race. Each correction is told in the story."""

from collections.abc import Collection
from dataclasses import replace

from rimward.errors import Refusal
from rimward.rules.limits import checked
from rimward.rules.race import troubles
from rimward.rules.race.engine import RaceUpdate, updated
from rimward.rules.race.run import Run
from rimward.rules.race.state import Job, Race, wreck
from rimward.rules.text import within
from rimward.rules.vehicles.gunnery import state_words
from rimward.rules.vehicles.vehicle import Vehicle

MAX_SCORE = 9999


def correct_score(race: Race, who: int, score: int) -> RaceUpdate:
    """Sets a racer's score.

    The racer moves at once or, while the stage's checks are being rolled, when it is scored.
    """
    run = Run(race)
    run.change(who, score=within(score, 0, MAX_SCORE, "A score"))
    run.tell(lambda: f"The GM sets the score of {run.name(who)} to {score}.")
    rolling = run.grid and any(task.job is Job.SCORE for task in run.agenda)
    if who in run.order and score != race.lanes[who].score and not rolling:
        run.order.remove(who)
        _rejoin(run, who)
    return updated(race, run)


def correct_ship(race: Race, who: int, vehicle: Vehicle, handling: int | None = None) -> RaceUpdate:
    """Replaces a racer's ship with a corrected one.

    `handling` is what the race has added. A wreck that is mended is back from the next line-up.
    """
    run = Run(race)
    if not race.scenario.vehicles:
        raise Refusal("This scenario has no vehicles.")
    if not vehicle.mounts and any(
        each.who == who and each.job in (Job.SHOOT, Job.SPEND) for each in run.agenda
    ):
        raise Refusal(f"{run.name(who)} is in the middle of firing, and needs a weapon for that.")
    run.tell(lambda: f"The ship of {run.name(who)} has changed: {state_words(vehicle)}.")
    if handling is not None:
        run.change(who, handling=within(handling, -20, 20, "The change in handling"))
    if wreck(run.ship(who)) and not wreck(vehicle):
        run.change(who, out="")
        run.agenda = [task for task in run.agenda if who not in (task.who, task.other)]
        _rejoin(run, who)
        run.tell(lambda: f"{run.name(who)} is back in the race.")
    troubles.refit(run, who, checked(vehicle))
    return updated(race, run)


def withdraw(race: Race, who: int, why: str = "withdrawn") -> RaceUpdate:
    run = Run(race)
    run.retire(who, why)
    return updated(race, run)


def _rejoin(run: Run, who: int) -> None:
    marks = [(lane.score, lane.tiebreak) for lane in run.lanes]
    worse = (place for place, other in enumerate(run.order) if marks[other] < marks[who])
    run.order.insert(next(worse, len(run.order)), who)


def without_sources(race: Race, unticked: Collection[str]) -> Race:
    """The race as if no pilot had the talents with these ids, for one check."""
    field = tuple(
        replace(
            racer,
            modifiers={
                skill: tuple(each for each in own if each.source.id not in unticked)
                for skill, own in racer.modifiers.items()
            },
        )
        for racer in race.scenario.field
    )
    return replace(race, scenario=replace(race.scenario, field=field))
