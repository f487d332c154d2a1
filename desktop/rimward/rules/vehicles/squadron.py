"""A minion group of pilots, each in a ship of one kind. The vehicle's hull is that of the next to go."""

from dataclasses import replace

from rimward.rules.characters import totals
from rimward.rules.characters.character import Character, Kind
from rimward.rules.characters.stats import Stat
from rimward.rules.text import counted
from rimward.rules.vehicles.vehicle import Vehicle


def is_a_squadron(pilots: Character | None) -> bool:
    return pilots is not None and pilots.kind is Kind.MINION


def settled(ship: Vehicle, pilots: Character) -> tuple[Vehicle, Character]:
    """Counts system strain as hull trauma, and takes a ship for each threshold and each critical hit."""
    trauma, flying = ship.hull_trauma + ship.system_strain, totals.standing(pilots)
    by_damage = max(trauma - 1, 0) // max(ship.hull_threshold, 1)
    lost = min(by_damage + len(ship.criticals), flying)
    left = trauma - by_damage * ship.hull_threshold if lost < flying else max(trauma, ship.hull_threshold + 1)
    if lost:
        each = totals.stat(pilots, Stat.WOUND_THRESHOLD).value
        pilots = replace(pilots, wounds=(pilots.group_size - flying + lost) * each + 1)
    return replace(ship, hull_trauma=left, system_strain=0, criticals=()), pilots


def loss_words(before: Character, after: Character) -> str:
    lost = totals.standing(before) - totals.standing(after)
    if not lost:
        return ""
    if totals.standing(after):
        return f"{counted(lost, 'ship')} destroyed"
    return "the last ship is destroyed" if lost == 1 else f"the last {lost} ships are destroyed"
