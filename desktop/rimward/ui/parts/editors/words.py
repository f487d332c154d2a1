"""How talents, items and effects read in a list."""

from rimward.rules.characters.effect import Effect, Until
from rimward.rules.characters.item import Item, ItemKind, Weapon
from rimward.rules.characters.talent import Talent, Uses
from rimward.rules.rulebook import Rulebook

USES = {
    Uses.ANY: "Any number of times",
    Uses.ONCE_AN_ENCOUNTER: "Once an encounter",
    Uses.ONCE_A_SESSION: "Once a session",
}
UNTIL = {
    Until.NEXT_CHECK: "For the next check",
    Until.ENCOUNTER_ENDS: "Until the encounter ends",
    Until.SESSION_ENDS: "Until the session ends",
    Until.REMOVED: "Until removed",
}
KINDS = {ItemKind.WEAPON: "Weapons", ItemKind.ARMOUR: "Armour", ItemKind.GEAR: "Gear"}


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def summary(entry: Talent | Item | Effect, book: Rulebook, brawn: int | None = None) -> str:
    """An entry's figures and what it grants, as one line.

    With the owner's `brawn`, a "+N" weapon's damage is added up.
    """
    if isinstance(entry, Talent):
        cost = f"{entry.strain_cost} strain" if entry.strain_cost else ""
        uses = "" if entry.uses is Uses.ANY else USES[entry.uses]
        return dotted(entry.grants.words(book, entry.ranks), cost, uses)
    if isinstance(entry, Effect):
        return dotted(entry.grants.words(book), "" if entry.until is Until.REMOVED else UNTIL[entry.until])
    return dotted(_weapon(entry.weapon, book, brawn) if entry.weapon else "", entry.grants.words(book))


def _weapon(weapon: Weapon, book: Rulebook, brawn: int | None) -> str:
    skill = book.skill[weapon.skill].name if weapon.skill in book.skill else ""
    if not book.game.has_combat_rules:
        return skill
    damage = str(weapon.damage)
    if weapon.adds_brawn:
        damage = f"+{damage}" if brawn is None else f"{brawn + weapon.damage} (Brawn +{damage})"
    critical = f"Critical {weapon.critical}" if weapon.critical else ""
    qualities = ", ".join(map(str, weapon.qualities))
    return dotted(skill, f"Damage {damage}", critical, weapon.range.capitalize(), qualities)
