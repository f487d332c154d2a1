"""What the spends of a roll in space do to a vehicle."""

from dataclasses import replace
from functools import partial

from rimward.operations.vehicles import collide, edit_vehicle
from rimward.rules.checks.record import Attempt
from rimward.rules.checks.spends import COLLISION, GUN_OFFLINE, SLOWER, Spend
from rimward.rules.vehicles.components import switched
from rimward.rules.vehicles.crew import mount_of, speed_now
from rimward.rules.vehicles.piloting import damaged
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.storage.campaign import Campaign


def suffer_spend(campaign: Campaign, ship: Vehicle, spend: Spend, roller: Attempt, entry_id: str) -> None:
    """The gun that goes offline is the one that was fired, or else the first that works."""
    if spend.system_strain:
        edit_vehicle(campaign, ship.id, "system strain", partial(damaged, strain=spend.system_strain))
    if spend.key == SLOWER:
        edit_vehicle(
            campaign, ship.id, "speed", lambda old: replace(old, present_speed=max(speed_now(old) - 1, 0))
        )
    elif spend.key == COLLISION:
        collide(campaign, ship.id, major=roller.roll.tally.success < 1, parent_id=entry_id)
    elif spend.key == GUN_OFFLINE:
        fired = mount_of(ship, roller.occasion.weapon) if roller.occasion else None
        if gun := next((e for e in (fired, *ship.mounts) if e and not ship.is_offline(e.id)), None):
            edit_vehicle(campaign, ship.id, "components", partial(switched, part=gun.id, rounds=0))
