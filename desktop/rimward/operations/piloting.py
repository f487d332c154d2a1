"""A vehicle's manoeuvres in a fight, and its crew's actions."""

from dataclasses import replace
from functools import partial

from rimward.errors import Refusal
from rimward.operations.consequences import following, mark_applied
from rimward.operations.effects import add_effect
from rimward.operations.encounter_rows import change_part, running, store_encounter
from rimward.operations.log import write_entry
from rimward.operations.manoeuvres import tell_of
from rimward.operations.rolls import roll_check
from rimward.operations.turn_counts import count_manoeuvres
from rimward.operations.vehicles import edit_vehicle, record_harm
from rimward.queries.encounters import acting, hidden_ids
from rimward.queries.turn import as_it_stands, duty_done
from rimward.queries.vehicles import find_vehicle, vehicle
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.limits import MAX_NUMBER
from rimward.rules.log import Entry, EntryKind
from rimward.rules.rolling.throwing import BY_APP, Throwing
from rimward.rules.vehicles import flying
from rimward.rules.vehicles.crew import crew, speed_now
from rimward.rules.vehicles.duties import CrewAction, Duty
from rimward.rules.vehicles.flying import Flying
from rimward.rules.vehicles.piloting import damaged
from rimward.rules.vehicles.vehicle import Vehicle, Zone
from rimward.storage.campaign import Campaign


def count_piloting(campaign: Campaign, ship_id: str, count: int = 1, *, moves: bool = False) -> None:
    """Counts manoeuvres that only the pilot can make. The second in a turn strains the vehicle."""
    ship, now = vehicle(campaign, ship_id), acting(campaign)
    if not now or now.id != ship.pilot:
        return
    before = now.part.turn.piloting
    with campaign.step(step := f"Fly {ship.name}"):
        at_rest = now.part.turn.flew_at_rest or (moves and not speed_now(ship))
        turn = replace(now.part.turn, piloting=min(before + count, MAX_NUMBER), flew_at_rest=at_rest)
        change_part(campaign, step, now.id, turn=turn)
        count_manoeuvres(campaign, now.id, count)
        if before < 2 <= before + count and not now.part.turn.spares_the_ship:
            strain = flying.STRAIN_FOR_A_SECOND
            record_harm(
                campaign, damaged(ship, strain=strain), "Another manoeuvre", f"{strain} system strain", None
            )


def fly(campaign: Campaign, ship_id: str, manoeuvre: Flying) -> None:
    running(campaign)
    with campaign.step(manoeuvre):
        ship = edit_vehicle(campaign, ship_id, "flight", partial(flying.flown, manoeuvre=manoeuvre))
        if pilot := vehicle(campaign, ship_id).pilot:
            speed = "" if manoeuvre.stance else f", to speed {speed_now(ship)}"
            tell_of(campaign, pilot, f"{ship.name}: {manoeuvre}{speed}.")
        count_piloting(campaign, ship_id)


def angle_shields(campaign: Campaign, ship_id: str, source: Zone, to: Zone, who: str | None = None) -> None:
    """Shifts a point of defence. With `who`, it is their manoeuvre."""
    with campaign.step("Angle the shields"):
        edit_vehicle(campaign, ship_id, "shields", partial(flying.angled, source=source, to=to))
        if who:
            tell_of(campaign, who, "Angles the shields.")
            count_manoeuvres(campaign, who)


def roll_duty(campaign: Campaign, plan: CheckPlan, duty: Duty, throwing: Throwing = BY_APP) -> Entry:
    """Rolls a crew's action, whose result then waits to be applied."""
    with campaign.step(duty.action) as session:
        rolled = roll_check(campaign, plan, throwing)
        store_encounter(session, replace(running(campaign), duty=replace(duty, entry=rolled.id)))
        return write_entry(campaign, replace(rolled, title=f"{rolled.title} · {duty.action}"))


def apply_duty(campaign: Campaign) -> None:
    duty = running(campaign).duty
    if not (duty and (done := duty_done(campaign, duty)) and (rolled := as_it_stands(campaign, duty.entry))):
        raise Refusal("No action of a crew waits to be applied.")
    ship, foe = vehicle(campaign, duty.ship), find_vehicle(campaign, duty.foe)
    gunners = tuple(dict.fromkeys(filter(None, (each.gunner or ship.pilot for each in ship.mounts))))
    holders = gunners if duty.action is CrewAction.FIRE_DISCIPLINE else tuple(filter(None, [ship.pilot]))
    # What a scan finds is for the players to read, unless they are not to know of that vehicle at all.
    theirs = crew(foe) if foe else ()
    about = (*crew(ship), *(set(theirs) & hidden_ids(campaign) if duty.action is CrewAction.SCAN else theirs))
    with following(campaign, duty.action, rolled.id, 0, [ship.id, duty.foe, *crew(ship)]):
        mark_applied(campaign, rolled.id, ship.id)
        for each in done.ships:
            edit_vehicle(campaign, each.id, "state", partial(_in_place_of, each))
        if done.effect:
            effect = replace(done.effect, name=str(duty.action), shared_by=holders if holders[1:] else ())
            for who in holders:
                add_effect(campaign, who, effect)
        title = f"{ship.name} · {duty.action}"
        write_entry(
            campaign,
            Entry(EntryKind.DAMAGE, campaign.clock(), title, done.words, about=about, parent_id=rolled.id),
        )


def _in_place_of(new: Vehicle, _: Vehicle) -> Vehicle:
    return new
