"""Adding and changing vehicles."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from sqlmodel import Session

from rimward.errors import Refusal
from rimward.operations.characters import edit_character, unused_name
from rimward.operations.damage import change_health
from rimward.operations.log import write_entry
from rimward.operations.stand_ins import in_play
from rimward.operations.vehicle_rows import store_vehicle
from rimward.queries.characters import character, find_character
from rimward.queries.combat import squadron_of
from rimward.queries.encounters import running_encounter
from rimward.queries.races import race_is_on
from rimward.queries.vehicles import crewed_by, fleet
from rimward.queries.vehicles import vehicle as stored_vehicle
from rimward.rules.combat.injuries import sum_words
from rimward.rules.combat.short_names import numbered
from rimward.rules.combat.sights import protection
from rimward.rules.limits import checked
from rimward.rules.log import Entry, EntryKind
from rimward.rules.mechanisms.does import Does
from rimward.rules.text import MAX_NAME, shortened, within
from rimward.rules.vehicles.components import A_ROUND
from rimward.rules.vehicles.crew import crew, reseated, sister_ship, undamaged
from rimward.rules.vehicles.critical_hits import (
    collision_bonus,
    critical_bonus,
    current,
    damage_of,
    take_critical,
    why_out,
)
from rimward.rules.vehicles.flying import with_effect
from rimward.rules.vehicles.shocks import shaken
from rimward.rules.vehicles.squadron import loss_words, settled
from rimward.rules.vehicles.vehicle import Affects, ShipEffect, Vehicle, Zone
from rimward.storage.bin import move_to_bin
from rimward.storage.campaign import Campaign
from rimward.storage.notice import Topic


def unused_vehicle_name(campaign: Campaign, name: str, first: int = 2) -> str:
    return unused_name(campaign, name, also=[each.name for each in fleet(campaign)], first=first)


def name_for_a_sister_ship(campaign: Campaign, model: Vehicle, pilot: str) -> str:
    """With the number of a `pilot` who has one, so that the two are seen to belong together."""
    (stem, _), (_, number) = numbered(model.name), numbered(character(campaign, pilot).name)
    name = f"{shortened(stem, MAX_NAME - len(number) - 1)} {number}" if number else model.name
    return unused_vehicle_name(campaign, name, first=1)


def add_vehicle(campaign: Campaign, new: Vehicle) -> Vehicle:
    with campaign.step(f"Add {new.name}") as session:
        return store_vehicle(session, replace(new, name=unused_vehicle_name(campaign, new.name)))


def edit_vehicle(
    campaign: Campaign,
    vehicle_id: str,
    what: str,
    change: Callable[[Vehicle], Vehicle],
    *,
    merge: bool = False,
) -> Vehicle:
    old = stored_vehicle(campaign, vehicle_id)
    with campaign.step(f"Change {old.name}'s {what}", f"{what} {old.id}" if merge else None) as session:
        new = change(old)
        # Late, as the Table starts without the search that it needs.
        from rimward.operations.pages import keep_links

        keep_links(campaign, old.name, new.name)
        seats = {who: in_play(campaign, who) for who in crew(new)}
        return _store_changed(campaign, session, reseated(new, seats))


def _store_changed(campaign: Campaign, session: Session, new: Vehicle) -> Vehicle:
    if new.stock and (crew(new) or undamaged(new) != new):
        raise Refusal(f"{new.name} is the bestiary's original. Add a copy to the hangar to play with.")
    if pilots := squadron_of(campaign, new):
        new, left = settled(new, pilots)
        edit_character(campaign, pilots.id, "health", lambda old: replace(old, wounds=left.wounds))
    if race_is_on(campaign):
        # Late, as only a race needs its engine.
        from rimward.operations.races import follow_ship

        follow_ship(campaign, stored_vehicle(campaign, new.id), checked(new))
    return store_vehicle(session, new)


def set_speed(campaign: Campaign, vehicle_id: str, speed: int) -> None:
    within(speed, 0, current(stored_vehicle(campaign, vehicle_id)).speed, "Its present speed")
    edit_vehicle(campaign, vehicle_id, "speed", lambda old: replace(old, present_speed=speed), merge=True)


def duplicate_vehicle(campaign: Campaign, vehicle_id: str) -> Vehicle:
    """Adds a copy of a vehicle, undamaged and without a crew."""
    original = stored_vehicle(campaign, vehicle_id)
    return add_vehicle(campaign, sister_ship(original, original.name, {}))


def copy_vehicles(campaign: Campaign, original_id: str, copy_id: str) -> None:
    """Gives a copy of an adversary vehicles of its own, in which it has the original's seats."""
    with campaign.step("Copy vehicles") as session:
        for each in crewed_by(campaign, [original_id]):
            ship = sister_ship(each, name_for_a_sister_ship(campaign, each, copy_id), {original_id: copy_id})
            store_vehicle(session, replace(ship, owner=copy_id))


def delete_vehicle(campaign: Campaign, vehicle_id: str) -> None:
    """Moves a vehicle to the bin."""
    name = stored_vehicle(campaign, vehicle_id).name
    with campaign.step(f"Delete {name}") as session:
        move_to_bin(session, (Topic.VEHICLES, vehicle_id), name, "Vehicle", campaign.clock())


def record_harm(campaign: Campaign, harmed: Vehicle, cause: str, text: str, parent_id: str | None) -> Entry:
    """Stores the vehicle, with a line in the log."""
    title = f"{harmed.name} · {cause}"
    with campaign.step(title) as session:
        _store_changed(campaign, session, harmed)
        line = Entry(EntryKind.DAMAGE, campaign.clock(), title, text, about=crew(harmed), parent_id=parent_id)
        return write_entry(campaign, line)


def inflict_critical(
    campaign: Campaign,
    vehicle_id: str,
    zone: Zone,
    total: int,
    rolled: str = "",
    parent_id: str | None = None,
) -> Entry:
    harmed = take_critical(stored_vehicle(campaign, vehicle_id), total, zone)
    if pilots := squadron_of(campaign, harmed):
        words = loss_words(pilots, settled(harmed, pilots)[1]).capitalize()
        return record_harm(campaign, harmed, "Critical hit", words, parent_id)
    row = damage_of(harmed.criticals[-1])
    text = f"{rolled} {row.name}: {row.text}" + (" It is out of action." if why_out(harmed) else "")
    fight = running_encounter(campaign)
    if fight and row.breaks_part and row.passes:
        harmed = with_effect(harmed, ShipEffect(Affects.FAILING, A_ROUND))
    with campaign.step(f"{harmed.name} · Critical hit"):
        line = record_harm(campaign, harmed, "Critical hit", text.strip(), parent_id)
        for sheet in filter(None, (find_character(campaign, who) for who in crew(harmed))):
            shake = partial(
                shaken,
                row=row,
                is_the_pilot=sheet.id == harmed.pilot,
                in_a_fight=bool(fight and fight.part(sheet.id)),
            )
            if shake(sheet) != sheet:
                change_health(campaign, sheet.id, "Critical hit", shake, parent_id=parent_id or line.id)
        return line


def roll_critical(
    campaign: Campaign,
    vehicle_id: str,
    zone: Zone,
    bonus: int = 0,
    d100: int | None = None,
    parent_id: str | None = None,
) -> Entry:
    """Rolls a critical hit on a vehicle. Unrepaired hits add to the `bonus`. `d100` is a real roll."""
    d100 = campaign.random.randrange(100) + 1 if d100 is None else within(d100, 1, 100, "A d100")
    bonus += critical_bonus(stored_vehicle(campaign, vehicle_id))
    return inflict_critical(
        campaign, vehicle_id, zone, max(d100 + bonus, 1), sum_words(d100, bonus), parent_id
    )


def collide(campaign: Campaign, vehicle_id: str, *, major: bool, parent_id: str | None = None) -> Entry:
    """Rolls the critical hit of running into something ahead."""
    ship, d100 = stored_vehicle(campaign, vehicle_id), campaign.random.randrange(100) + 1
    pilot = find_character(campaign, ship.pilot or "")
    by_pilot = sum(e.amount for e in protection(pilot) if e.does is Does.TARGET_DEFENCE) if pilot else 0
    bonus = collision_bonus(ship, Zone.FORE, major=major, by_pilot=by_pilot)
    rolled = f"A {'major' if major else 'minor'} collision. {sum_words(d100, bonus)}"
    if d100 + bonus < 1 and not major:
        return record_harm(campaign, ship, "Collision", f"{rolled} The shields hold.", parent_id)
    return inflict_critical(campaign, vehicle_id, Zone.FORE, d100 + bonus, rolled, parent_id)
