"""How talents, items and effects read in a list."""

from rimward.rules.characters.effect import Effect
from rimward.rules.characters.item import Item, ItemKind
from rimward.rules.characters.talent import Talent
from rimward.rules.characters.weapon import Weapon
from rimward.rules.mechanisms import words as rule_words
from rimward.rules.mechanisms.rule import Until
from rimward.rules.rulebook import Rulebook

UNTIL = {until: words.capitalize() for until, words in rule_words.UNTIL.items()}
KINDS = {ItemKind.WEAPON: "Weapons", ItemKind.ARMOUR: "Armour", ItemKind.GEAR: "Gear"}


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def summary(entry: Talent | Item | Effect, book: Rulebook, brawn: int | None = None) -> str:
    """An entry's figures and what it grants, as one line.

    With the owner's `brawn`, a "+N" weapon's damage is added up.
    """
    if isinstance(entry, Talent):
        return rule_words.rules_words(entry.rules, book, entry.ranks, entry.choice)
    if isinstance(entry, Effect):
        return dotted(
            rule_words.rules_words(entry.rules, book),
            "" if entry.until is Until.REMOVED else UNTIL[entry.until],
        )
    return dotted(
        _weapon(entry.weapon, book, brawn) if entry.weapon else "", rule_words.rules_words(entry.rules, book)
    )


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
