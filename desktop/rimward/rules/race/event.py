"""A campaign's race: how it is set up and, once it has started, how it stands."""

from dataclasses import replace

from rimward.frozen import frozen
from rimward.rules.checks.record import Attempt
from rimward.rules.limits import identity
from rimward.rules.race.scenario import Scenario
from rimward.rules.race.state import Race
from rimward.rules.vehicles.vehicle import Vehicle

_RACED = (
    *("silhouette", "speed", "handling", "defence", "armour", "mounts"),
    *("hull_threshold", "strain_threshold", "hull_trauma", "system_strain", "criticals"),
)


@frozen
class Retake:
    """What it takes to change the latest roll: the race before it, and the log entry that ends with it."""

    before: Race
    entry_id: str


@frozen
class RaceEvent:
    """A scenario as it is set up, and its race once that has started.

    `latest` is the roll in the tray. Each start has a new `id`, and so begin its entries' ids.
    """

    scenario: Scenario
    race: Race | None = None
    latest: Attempt | None = None
    id: str = identity()
    retake: Retake | None = None


def with_same_harm(ship: Vehicle, before: Vehicle, after: Vehicle) -> Vehicle:
    """Does to the campaign's `ship` what a step did to its copy in the race, and leaves the rest alone."""
    hits, new = list(ship.criticals), list(after.criticals)
    for hit in before.criticals:
        if hit in new:
            new.remove(hit)
        elif hit in hits:
            hits.remove(hit)
    return replace(
        ship,
        hull_trauma=max(ship.hull_trauma + after.hull_trauma - before.hull_trauma, 0),
        system_strain=max(ship.system_strain + after.system_strain - before.system_strain, 0),
        criticals=(*hits, *new),
    )


def with_same_changes(racing: Vehicle, before: Vehicle, after: Vehicle) -> Vehicle:
    """Does to a ship's copy in the race what was done on its sheet, as far as a race goes by it."""
    changed = (name for name in _RACED if getattr(before, name) != getattr(after, name))
    return replace(racing, **{name: getattr(after, name) for name in changed})
