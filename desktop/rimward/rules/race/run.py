"""A race while it is being changed. The engine thaws one for a step, a simulation for a whole race."""

from collections.abc import Callable
from typing import Any

from rimward.rules.checks.modifier import Modifier
from rimward.rules.combat.attack import AttackWeapon
from rimward.rules.race.scenario import Purpose
from rimward.rules.race.state import Lane, Line, Race, Task, wreck
from rimward.rules.rolling.tally import Tally
from rimward.rules.vehicles.vehicle import Vehicle


class Run:
    """A mutable copy of a `Race`. Without `telling` it adds nothing to the story."""

    def __init__(self, race: Race, *, telling: bool = True) -> None:
        self.scenario = race.scenario
        self.lanes = list(race.lanes)
        self.order = list(race.order)
        self.stage = race.stage
        self.grid = race.grid
        self.declared = list(race.declared)
        self.pairs = list(race.pairs)
        self.agenda = list(race.agenda)
        self.story = list(race.story)
        self.telling = telling

    def frozen(self) -> Race:
        return Race(
            self.scenario,
            tuple(self.lanes),
            tuple(self.order),
            self.stage,
            self.grid,
            tuple(self.declared),
            tuple(self.pairs),
            tuple(self.agenda),
            tuple(self.story),
        )

    def name(self, who: int) -> str:
        return self.scenario.field[who].name

    def ship(self, who: int) -> Vehicle:
        vehicle = self.lanes[who].vehicle
        assert vehicle, "a valid scenario has rules for vehicles only if every racer has one"
        return vehicle

    def weapon(self, who: int) -> AttackWeapon:
        """The weapon that a racer fires: the ship's first."""
        ship = self.ship(who)
        mount = ship.mounts[0]
        return AttackWeapon(mount.id, mount.name, mount.weapon, ship.id)

    def waiting(self, who: int, purpose: Purpose) -> tuple[Modifier, ...]:
        waiting = self.lanes[who].waiting
        return tuple(
            [each.modifier for each in waiting if each.stage == self.stage and each.applies is purpose]
        )

    def tell(self, words: Callable[[], str], tally: Tally | None = None) -> None:
        """Adds a line to the story. Sentences are made only when somebody will read them."""
        if self.telling:
            self.story.append(Line(self.stage, words(), tally.symbols if tally else "", tally is not None))

    def do_next(self, *tasks: Task) -> None:
        self.agenda[:0] = tasks

    def change(self, who: int, **changes: Any) -> None:
        # This is `dataclasses.replace` without its checks, which would take half of a simulation's time.
        lane = object.__new__(Lane)
        lane.__dict__.update(self.lanes[who].__dict__, **changes)
        self.lanes[who] = lane

    def refit(self, who: int, vehicle: Vehicle) -> None:
        """Replaces a racer's vehicle. A wreck leaves the order at once."""
        self.change(who, vehicle=vehicle)
        if why := wreck(vehicle):
            self.retire(who, why)

    def retire(self, who: int, why: str) -> None:
        if who in self.order:
            self.order.remove(who)
            self.change(who, out=why, waiting=(), troubles=())
            self.tell(lambda: f"{self.name(who)} is out of the race: {why}.")
