"""The manoeuvres of somebody on foot. Each is one step, with its line in the log and any strain."""

from functools import partial

from rimward.errors import Refusal
from rimward.operations.belongings import reload
from rimward.operations.characters import edit_character
from rimward.operations.encounter_rows import change_part, running
from rimward.operations.log import write_entry
from rimward.operations.turn_counts import count_manoeuvres
from rimward.operations.vehicles import edit_vehicle
from rimward.queries.characters import character
from rimward.queries.combat import weapons_at_hand
from rimward.queries.encounters import fighter
from rimward.queries.vehicles import find_vehicle
from rimward.rules.combat import manoeuvres
from rimward.rules.combat.attack import AttackWeapon
from rimward.rules.combat.manoeuvres import Manoeuvre
from rimward.rules.log import Entry, EntryKind
from rimward.rules.vehicles.crew import mount_of, with_shots_fired
from rimward.storage.campaign import Campaign


def tell_of(campaign: Campaign, who: str, text: str, *others: str) -> Entry:
    """Logs what a combatant does. It is for the GM if it concerns anybody hidden."""
    name = character(campaign, who).name
    return write_entry(
        campaign, Entry(EntryKind.ENCOUNTER, campaign.clock(), name, text, about=(who, *others))
    )


def make_manoeuvre(campaign: Campaign, who: str, manoeuvre: Manoeuvre) -> None:
    fighter(campaign, running(campaign), who)
    with campaign.step(manoeuvre):
        tell_of(campaign, who, manoeuvre.told)
        edit_character(campaign, who, "effects", partial(manoeuvres.after, manoeuvre=manoeuvre))
        count_manoeuvres(campaign, who, is_aiming=True)


def set_cover(campaign: Campaign, who: str, has_it: bool) -> None:
    """Puts somebody in cover or out of it, at no cost."""
    change = manoeuvres.in_cover if has_it else lambda old: manoeuvres.without(old, manoeuvres.COVER)
    edit_character(campaign, who, "cover", change)


def assist(campaign: Campaign, who: str, ally: str) -> None:
    helped = fighter(campaign, running(campaign), ally).sheet
    if who == ally:
        raise Refusal(f"{helped.name} needs somebody else to assist.")
    with campaign.step(f"Assist {helped.name}"):
        tell_of(campaign, who, f"Assists {helped.name}.", ally)
        edit_character(campaign, ally, "effects", manoeuvres.assisted)
        count_manoeuvres(campaign, who)


def _at_hand(campaign: Campaign, who: str, weapon_id: str) -> AttackWeapon:
    if found := next((each for each in weapons_at_hand(campaign, who) if each.id == weapon_id), None):
        return found
    raise Refusal("That weapon is no longer at hand.")


def reload_weapon(campaign: Campaign, who: str, weapon_id: str) -> None:
    weapon = _at_hand(campaign, who, weapon_id)
    with campaign.step(f"Reload {weapon.name}"):
        tell_of(campaign, who, "Reloads.")
        if (ship := find_vehicle(campaign, weapon.vehicle)) and (mount := mount_of(ship, weapon.id)):
            edit_vehicle(campaign, ship.id, "ammunition", partial(with_shots_fired, mount=mount, fired=0))
        else:
            reload(campaign, who, weapon.id)
        count_manoeuvres(campaign, who)


def prepare_weapon(campaign: Campaign, who: str, weapon_id: str) -> None:
    weapon, prepared = (
        _at_hand(campaign, who, weapon_id),
        fighter(campaign, running(campaign), who).part.prepared,
    )
    with campaign.step(step := f"Prepare {weapon.name}"):
        tell_of(campaign, who, "Prepares a weapon.")
        change_part(campaign, step, who, prepared=prepared | {weapon.id: prepared.get(weapon.id, 0) + 1})
        count_manoeuvres(campaign, who)
